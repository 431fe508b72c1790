#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/match/model.h"

// When a record was made says nothing of which thing it is about, so no model compares that; but it
// is all that tells this month's fee from the last one's.
namespace rinse::merge {

// The places of the columns in which any difference makes two events of two that match.
std::vector<size_t> uncompared_times(const match::Names& names, const semantics::TableInfo& info,
                                     const match::Model& model);

// The rows that match an earlier one.
struct Repeats {
  uint64_t count;
  uint64_t of_rows;
  // By column: those that would be removed, and differ there from the first of their cluster.
  std::span<const uint64_t> differing;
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
