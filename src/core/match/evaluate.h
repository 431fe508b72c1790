#pragma once

#include "core/match/matcher.h"

namespace rinse::match {

// Counts of pairs of rows.
struct Accuracy {
  double found = 0;
  double true_pairs = 0;
  double right = 0;

  // Nothing where there is no pair to judge by.
  std::optional<double> precision() const { return ratio(right, found); }
  std::optional<double> recall() const { return ratio(right, true_pairs); }
  std::optional<double> f1() const { return ratio(2 * right, found + true_pairs); }

 private:
  static std::optional<double> ratio(double part, double whole) {
    return whole > 0 ? std::optional(part / whole) : std::nullopt;
  }
};

// How well the clusters, or the links, keep to the labels. Only the labelled pairs count,
// unless they are all the matches there are.
Accuracy evaluate(const Findings& findings, bool two_tables, std::span<const Verdict> labels,
                  bool are_all_matches);

}  // namespace rinse::match
