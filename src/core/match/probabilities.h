#pragma once

#include <array>
#include <vector>

#include "core/match/priors.h"

namespace rinse::match {

// A number for each grade of a comparison: its probability, or a count of its pairs.
using Probabilities = std::vector<double>;

// Estimates how the pairs of each kind spread over the grades of one comparison: Fellegi and
// Sunter's m for the matches, u for the rest, and the like for lookalikes. The estimates keep to
// the priors' bounds, and to this: the more two values agree, the more they speak for a match,
// against every other kind.
class ProbabilityEstimator {
 public:
  ProbabilityEstimator(const Comparison& comparison, bool links);

  // By similarity, for speed. A similarity between two grades counts partly for each.
  using Tally = std::array<double, 256>;

  void fit_non_matches(const Tally& tally);
  // The fewer records are `unmatched`, the more freely the matches take their own shape.
  void fit_matches(const Tally& tally, double unmatched);
  Probabilities fit_lookalikes(const Tally& tally, Sharing sharing) const;

  const Probabilities& m() const { return m_; }
  const Probabilities& u() const { return u_; }
  double share_agreeing(const Probabilities& shares) const;

  // Sets the levels and the chance. `collision` is how often any two records are equal.
  void publish(double collision, Comparison& comparison) const;
  std::vector<Level> levels_of(const Probabilities& lookalikes, const Comparison& comparison) const;

 private:
  Probabilities counts_of(const Tally& tally) const;

  std::span<const Grade> grades_;
  Role role_;
  // The first grade that counts as agreement.
  size_t agreeing_ = 1;
  double most_differing_;
  Probabilities m_;
  Probabilities u_;
};

}  // namespace rinse::match
