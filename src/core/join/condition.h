#pragma once

#include <limits>
#include <optional>

#include "core/similarity/measure.h"

namespace rinse::join {

// Which pairs a join gives. Inside the join a pair has a merit, of which more is better: its
// score, or its edits with a minus sign.
struct Condition {
  // Any score above 0.
  static constexpr double any_likeness = std::numeric_limits<double>::min();

  // Without a measure, pairs are within `edits`, or within what `%~` allows.
  std::optional<size_t> edits = {};
  std::optional<similarity::Measure> measure = {};
  double at_least = any_likeness;
  // Only the best ones for each value; of equals, the first in the order of bytes.
  std::optional<size_t> top = {};

  double least_merit() const {
    return measure ? at_least : -static_cast<double>(edits.value_or(similarity::no_bound));
  }
};

}  // namespace rinse::join
