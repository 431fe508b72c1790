#pragma once

#include <array>
#include <vector>

#include "core/match/priors.h"

namespace rinse::match {

// A number for each grade of a comparison: counts of pairs, or their shares.
using Shares = std::vector<double>;

// Estimates how the pairs of each kind spread over the grades of one comparison: Fellegi and
// Sunter's m for the matches, u for the rest, and the like for lookalikes. The estimates keep to
// the priors' bounds, and to this: the more two values agree, the more they speak for a match,
// against every other kind.
class ShareEstimator {
 public:
  ShareEstimator(const Comparison& comparison, bool links);

  // By similarity, for speed. A similarity between two grades counts partly for each.
  using Tally = std::array<double, 256>;

  void fit_non_matches(const Tally& tally);
  // The fewer records are `unmatched`, the more freely the matches take their own shape.
  void fit_matches(const Tally& tally, double unmatched);
  Shares fit_lookalikes(const Tally& tally, Sharing sharing) const;

  const Shares& m() const { return m_; }
  const Shares& u() const { return u_; }
  double share_agreeing(const Shares& shares) const;

  // Sets the levels and the chance. `collision` is how often any two records are equal.
  void publish(double collision, Comparison& comparison) const;
  std::vector<Level> levels_of(const Shares& lookalikes, const Comparison& comparison) const;

 private:
  Shares counts_of(const Tally& tally) const;

  std::span<const Grade> grades_;
  Role role_;
  // The first grade that counts as agreement.
  size_t agreeing_ = 1;
  double most_differing_;
  Shares m_;
  Shares u_;
};

}  // namespace rinse::match
