#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "core/match/records.h"

namespace rinse::match {

inline double probability_of(double log_odds) { return 1 / (1 + std::exp2(-log_odds)); }
inline double log_odds_of(double probability) { return std::log2(probability / (1 - probability)); }

// A model's weights, laid out for scoring many pairs.
class Scorer {
 public:
  // No evidence settles a pair as firmly as a verdict or an exact key does.
  static constexpr double certain = 1000;
  static constexpr double limit = certain / 2;
  // The weight of a difference that nothing outweighs.
  static constexpr double veto = -800;

  explicit Scorer(const Model& model);

  // A kind of pair is 0 for matches, or 1 + the place of some lookalikes in the model.
  size_t kinds() const { return priors_.size(); }
  double prior(size_t kind) const { return priors_[kind]; }
  // What one comparison says for a match, against an unrelated pair. Being like a value says no
  // more than being equal to it, which says more the rarer it is.
  float weight(size_t comparison, Agreement agreement) const {
    const Curve& curve = curves_[comparison];
    if (!agreement.present()) return 0;
    const float if_equal =
        curve.above_rarity + static_cast<float>(agreement.rarity) / Agreement::steps_per_bit;
    return std::max(curve.lowest, std::min(curve.levels[agreement.similarity], if_equal));
  }
  // The same for any kind, from that.
  float weight(size_t kind, size_t comparison, Agreement agreement, float for_match) const {
    const Offsets& offsets = offsets_[kind * width_ + comparison];
    return offsets.follows * for_match + offsets.levels[agreement.similarity];
  }
  // The log odds of each kind against unrelated pairs.
  void totals(std::span<const Agreement> agreements, std::span<float> by_kind) const;

  // The log odds of a match against everything else; for a rule, the log odds of its score.
  // Below `wanted`, the result may be too high, but not so high as that.
  double log_odds(std::span<const Agreement> agreements, double wanted = -limit) const;
  static double log_odds_from(std::span<const float> totals);

 private:
  using Levels = std::array<float, 256>;
  struct Curve {
    Levels levels{};
    float lowest = -HUGE_VALF;
    float above_rarity = HUGE_VALF;
  };
  // Lookalikes weigh so much less or more than matches, whatever the value; or else nothing.
  struct Offsets {
    float follows = 0;
    Levels levels{};
  };

  double rule_score(std::span<const Agreement> agreements) const;

  size_t width_;
  bool is_rule_;
  std::vector<double> priors_;
  std::vector<Curve> curves_;
  std::vector<Offsets> offsets_;
};

// Scores pairs of records by all that a model says: its weights, exact keys and distinct sources.
// Each thread needs its own `agreements`, with one place for each comparison.
class PairScorer {
 public:
  PairScorer(const Records& records, const Model& model);

  const Scorer& weights() const { return scorer_; }
  bool shares_exact_key(Pair pair) const;
  double log_odds(Pair pair, std::span<Agreement> agreements, double wanted = -Scorer::limit) const;
  // Of many pairs, on all threads.
  Vector<float> log_odds(std::span<const Pair> pairs, double wanted) const;

 private:
  const Records& records_;
  Scorer scorer_;
  std::vector<std::vector<size_t>> exact_keys_;
};

}  // namespace rinse::match
