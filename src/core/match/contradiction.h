#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/match/model.h"
#include "core/match/records.h"

// A model says which rows are likely the same. Before one of them is removed, there is a harder
// question: could the two, just as they are written, be different things? The model's weights have
// no say in that, since they learn to forgive whatever the table's duplicates often get wrong.
namespace rinse::match {

bool share_an_identifier(const Model& model, std::span<const Agreement> agreements);

// Of what may part two rows that are one record to the model: a given name as it is written, and
// the signs in a thing's title and details.
uint64_t hash_of_unread(const Model& model, const Table& table, Row row);

// Two rows of a cluster.
struct RowPair {
  Row row;
  Row other_row;
  std::span<const Agreement> agreements;
  // Some of the cluster's rows, which may show what both are slips for.
  std::span<const Row> cluster;
};

// If they could, a clause that says why.
std::optional<std::string> contradiction_in(const Model& model, const Table& table,
                                            const Records& records, const RowPair& rows);

}  // namespace rinse::match
