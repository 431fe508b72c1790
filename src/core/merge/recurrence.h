#pragma once

#include <vector>

#include "core/match/model.h"

namespace rinse::merge {

// When a record was made says nothing of which thing it is about, so no model compares that; but it
// is all that tells this month's fee from the last one's. These are the places of the columns in
// which any difference may so make two events of two rows that match.
//
// There are none if the rows seem to be things, unless they hold money or repeats are the rule, as
// they are not among records. `repeats` counts the rows that match an earlier one.
std::vector<size_t> times_of_recurrence(const match::Names& names, const semantics::TableInfo& info,
                                        const match::Model& model, bool seem_things,
                                        uint64_t repeats, uint64_t rows);

}  // namespace rinse::merge
