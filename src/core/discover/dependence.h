#pragma once

#include "core/column/column.h"
#include "core/discover/partition.h"

namespace rinse::discover {

// The strengths of a dependence, for all that use one. A weak one tells only which rows are about
// one thing; beside a fair one, a second determinant would only mop up exceptions.
namespace strength {
constexpr double weak = 0.25;
constexpr double fair = 0.6;
constexpr double firm = 0.8;
}  // namespace strength

// The chance that two rows have different values.
double variety(const Dictionary& values);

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
  uint64_t runners_up = 0;
  // How many of the tests would fail by chance.
  double expected_failures = 0;
  // 1 when it is exact, 0 when it is no better than chance. Wrong values in 5% of the rows leave
  // about 0.9.
  double strength = 0;

  // Strong, and tested too often for that to be luck.
  bool holds(double min_strength = discover::strength::firm) const {
    return strength >= min_strength && expected_failures >= enough_failures;
  }
  // Of a sample: it is no use to measure all the rows.
  bool rules_out(double min_strength) const {
    return expected_failures >= 2 * enough_failures && strength < min_strength / 2;
  }
  // Whether it is put to the test by more than a corner of the table.
  bool is_tested_among(uint64_t rows) const { return tests >= rows / 10; }

 private:
  static constexpr double enough_failures = 5;
};

Dependence dependence(const Column& determinant, const Column& dependent);
// For several determinant columns, or to group one column once for many dependents.
Dependence dependence(const Partition& determinant, const Column& dependent);

}  // namespace rinse::discover
