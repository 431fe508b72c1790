#pragma once

#include <span>

#include "core/match/records.h"

namespace rinse::match {

// A pair with a verdict, as a model's comparisons see it.
struct Label {
  std::vector<Agreement> agreements;
  bool same;
  // The sum of the odds of its rivals, and what their crowd adds to its own log odds.
  double rivals = 0;
};

// How unlikely the verdicts are by a model, in bits.
double surprise_at(std::span<const Label> labels, const Model& model);

// Moves a model's weights as far as the verdicts demand, and no further. Each move bears on a whole
// class of pairs: on all, or on all that differ in one comparison.
void calibrate(std::span<const Label> labels, Model& model);

}  // namespace rinse::match
