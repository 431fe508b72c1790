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

// A person's name as the table has it, if it is in ideographs or syllables, which lose their
// differences in Latin letters. Otherwise empty.
std::string_view name_in_characters(const Model& model, const Table& table, Row row);

// If two rows of the table could be, a clause that says why. `agreements` are theirs.
std::optional<std::string> contradiction_in(const Model& model, const Table& table,
                                            const Records& records, Row row, Row other_row,
                                            std::span<const Agreement> agreements);

}  // namespace rinse::match
