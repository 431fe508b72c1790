#pragma once

#include <span>

#include "core/match/records.h"

// Between two tables, a record that can have only one partner makes rivals of its candidates.
namespace rinse::match {

inline bool first_has_one_partner(Cardinality cardinality) {
  return cardinality == Cardinality::one_to_one || cardinality == Cardinality::many_to_one;
}
inline bool second_has_one_partner(Cardinality cardinality) {
  return cardinality == Cardinality::one_to_one || cardinality == Cardinality::one_to_many;
}

// Turns the log odds that each pair has on its own into those it has among its rivals, by belief
// propagation.
void weigh_rivals(std::span<const Pair> pairs, Cardinality cardinality, std::span<float> log_odds);

// A side has many partners when its records' second choices are often as good as their first.
Cardinality infer_cardinality(std::span<const Pair> pairs, std::span<const float> log_odds);

}  // namespace rinse::match
