#pragma once

#include <array>
#include <vector>

#include "core/match/design.h"
#include "core/match/field.h"

namespace rinse::match {

// A number for each grade of a comparison: counts of pairs, or their shares.
using Shares = std::vector<double>;

// The grades of one comparison, and what is known beforehand of how pairs spread over them.
// Without labels, only such knowledge can say which of two kinds of similar pairs is the matches.
class Scale {
 public:
  Scale(Method method, Role role, bool two_tables);

  Role role() const { return role_; }
  Shares no_counts() const { return Shares(grades_.size()); }
  // By similarity, for speed. A similarity between two grades counts partly for each.
  using Tally = std::array<double, 256>;
  Shares counts_of(const Tally& tally) const;

  // Each of these turns counts into shares.
  void fit_strangers(const Shares& counts);
  // The fewer records are `unmatched`, the more freely the matches take their own shape.
  Shares fit_matches(const Shares& counts, double unmatched) const;
  // For lookalikes.
  Shares fit_alike(const Shares& counts, const Shares& matches) const;
  Shares fit_differing(const Shares& counts) const;
  const Shares& strangers() const { return strangers_; }

  // Whether values are varied enough that a difference means something.
  bool identifies() const { return role_ < Role::reference || strangers_.back() < 0.1; }
  bool differs(Agreement agreement) const {
    return 2 * agreement.similarity <
           grades_[agreeing_ - 1].similarity + grades_[agreeing_].similarity;
  }
  double share_differing(const Shares& shares) const;
  // The most that may differ among matches.
  double tolerance() const { return identifies() ? tolerance_ : 1; }

  // The weights of a kind of pair against strangers, with `chance` for equal values.
  std::vector<Level> levels(const Shares& shares, double chance, bool rising) const;

 private:
  std::span<const Grade> grades_;
  Role role_;
  // The first grade that counts as agreement.
  size_t agreeing_;
  double tolerance_;
  Shares strangers_;
};

}  // namespace rinse::match
