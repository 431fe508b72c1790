#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "core/base/function_ref.h"
#include "core/match/field.h"
#include "core/match/model.h"

namespace rinse::match {

inline double probability_of(double log_odds) { return 1 / (1 + std::exp2(-log_odds)); }
inline double log_odds_of(double probability) { return std::log2(probability / (1 - probability)); }

// A model's weights, laid out for scoring many pairs.
class Scorer {
 public:
  // No evidence settles a pair as firmly as a verdict or an exact key does.
  static constexpr double certain = 1000;
  static constexpr double limit = certain / 2;

  explicit Scorer(const Model& model);

  // A kind of pair is 0 for matches, or 1 + the place of some lookalikes in the model.
  size_t kinds() const { return priors_.size(); }
  double prior(size_t kind) const { return priors_[kind]; }
  // What one comparison says for a kind, against strangers.
  float weight(size_t kind, size_t comparison, Agreement agreement) const {
    const Point point = curves_[kind * width_ + comparison][agreement.similarity];
    return std::min(point.level, point.above_rarity + static_cast<float>(agreement.rarity) /
                                                          Agreement::steps_per_bit);
  }
  // The log odds of a kind against strangers.
  float total(size_t kind, std::span<const Agreement> agreements) const {
    auto sum = static_cast<float>(priors_[kind]);
    for (size_t i = 0; i < width_; ++i) sum += weight(kind, i, agreements[i]);
    return sum;
  }

  // The log odds of a match against everything else; for a rule, the log odds of its score.
  double log_odds(std::span<const Agreement> agreements) const;

  double log_odds_from(FunctionRef<double(size_t kind)> total_of) const;

 private:
  // A weight is the lesser of a level, and the value's rarity plus something. Where one of the two
  // does not apply it is infinite, which spares the innermost loop its branches.
  struct Point {
    float level = 0;
    float above_rarity = HUGE_VALF;
  };
  using Curve = std::array<Point, 256>;

  void add_curve(std::span<const Level> levels, std::optional<double> chance);
  double rule_score(std::span<const Agreement> agreements) const;

  size_t width_;
  bool is_rule_;
  std::vector<double> priors_;
  std::vector<Curve> curves_;
};

}  // namespace rinse::match
