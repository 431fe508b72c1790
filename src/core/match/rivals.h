#pragma once

#include <span>

#include "core/match/records.h"

// A record that can have only one partner makes rivals of its candidates.
namespace rinse::match {

inline bool first_has_one_partner(Cardinality cardinality) {
  return cardinality == Cardinality::one_to_one || cardinality == Cardinality::many_to_one;
}
inline bool second_has_one_partner(Cardinality cardinality) {
  return cardinality == Cardinality::one_to_one || cardinality == Cardinality::one_to_many;
}

// Turns the log odds that each pair has on its own into those it has among its rivals, by belief
// propagation. Within one table, only one_to_one makes rivals.
void weigh_rivals(const Model& model, bool two_tables, std::span<const Pair> pairs,
                  std::span<float> log_odds);

// A side has many partners when its records often have a second choice that is nearly as good as
// their first. Within one table it is one_to_one when duplicates come in twos, and else
// many_to_many.
Cardinality infer_cardinality(bool two_tables, std::span<const Pair> pairs,
                              std::span<const float> log_odds);

// The share of the smaller table's records whose first choice stands out, less the share that
// would by chance. Second choices are no matches, so they show how often that is.
double share_standing_out(bool first_is_smaller, std::span<const Pair> pairs,
                          std::span<const float> similarities);

}  // namespace rinse::match
