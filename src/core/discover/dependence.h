#pragma once

#include "core/column/column.h"
#include "core/discover/partition.h"

namespace rinse::discover {

// How nearly some columns determine another, in the rows where none of them is NULL.
//
// Few exceptions prove nothing: a near-key determines everything, and everything determines a
// near-constant. So the disagreement within the determinant's groups is set against what
// shuffling the dependent would give, which is Piatetsky-Shapiro and Matheus's measure mu.
struct Dependence {
  // The rows that repeat an earlier row's determinant, and so put the dependency to a test.
  uint64_t tests = 0;
  // The rows that must go for it to hold exactly.
  uint64_t exceptions = 0;
  // Those of them that back each other up, as the rows of a second Portland do.
  uint64_t rivals = 0;
  // How many of the tests would fail by chance.
  double expected_failures = 0;
  // 1 when it is exact, 0 when it is no better than chance. Wrong values in 5% of the rows leave
  // about 0.9.
  double strength = 0;

  // Strong, and tested too often for that to be luck.
  bool holds(double min_strength = 0.8) const {
    return strength >= min_strength && expected_failures >= 5;
  }
};

Dependence dependence(const Column& determinant, const Column& dependent);
// For several determinant columns, or to group one column once for many dependents.
Dependence dependence(const Partition& determinant, const Column& dependent);

}  // namespace rinse::discover
