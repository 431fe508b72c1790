#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/function_ref.h"
#include "core/match/model.h"
#include "core/match/table.h"

// When a record was made says nothing of which thing it is about, so no model compares that; but it
// is all that tells this month's fee from the last one's.
namespace rinse::merge {

// The places of the columns in which any difference makes two events of two that match.
std::vector<size_t> uncompared_times(const match::Names& names, const semantics::TableInfo& info,
                                     const match::Model& model);

// Whether some identifier recurs in the copies alone. One that other rows share too is an order's
// or a contract's, and two equal lines of those may both be meant. `repeats_in` counts a column's
// values that an earlier row has.
bool identifies_rows(const match::Model& model,
                     FunctionRef<uint64_t(const std::string&)> repeats_in, uint64_t copies);

// For each column, the rows that have another value there than the first of their cluster.
class DifferenceCounts {
 public:
  void add(const match::Table& table, std::span<const match::Row> cluster);
  uint64_t in(const std::string& column) const;

 private:
  std::map<std::string, uint64_t> rows_;
};

// The rows that match an earlier one.
struct Repeats {
  uint64_t count;
  uint64_t of_rows;
  // Of the clusters that would be merged.
  const DifferenceCounts& differing;
};

// The place of a time that leaves it open whether the repeats are records or events that recur.
//
// Rows that seem to be things may differ in it, unless they hold money, or repeats are the rule, as
// they are not among records, or the repeats show no sign of having been entered anew.
std::optional<size_t> time_of_recurrence(const match::Names& names,
                                         const semantics::TableInfo& info,
                                         const match::Model& model, bool seem_things,
                                         const Repeats& repeats);

}  // namespace rinse::merge
