#include "core/match/scorer.h"

#include <algorithm>
#include <functional>

namespace rinse::match {
namespace {

double interpolate(std::span<const Level> levels, double similarity) {
  const auto above = std::find_if(levels.begin(), levels.end(), [&](const Level& level) {
    return level.similarity >= similarity;
  });
  if (above == levels.begin()) return above->weight;
  if (above == levels.end()) return levels.back().weight;
  const Level& below = above[-1];
  return std::lerp(below.weight, above->weight,
                   (similarity - below.similarity) / (above->similarity - below.similarity));
}

}  // namespace

Scorer::Scorer(const Model& model)
    : width_(model.comparisons.size()), is_rule_(!model.prior), priors_{model.prior.value_or(0)} {
  for (const Comparison& comparison : model.comparisons) {
    add_curve(comparison.levels, comparison.chance);
  }
  for (const Lookalikes& lookalikes : model.lookalikes) {
    priors_.push_back(lookalikes.prior);
    for (size_t i = 0; i < width_; ++i)
      add_curve(lookalikes.levels[i], model.comparisons[i].chance);
  }
}

void Scorer::add_curve(std::span<const Level> levels, std::optional<double> chance) {
  Curve& curve = curves_.emplace_back();
  if (levels.empty()) return;
  const bool by_frequency = chance && !is_rule_;
  for (size_t similarity = 0; similarity <= Agreement::equal; ++similarity) {
    // Being like a common value says no more than being equal to it.
    if (by_frequency) curve[similarity].above_rarity = 0;
    curve[similarity].level =
        static_cast<float>(interpolate(levels, static_cast<double>(similarity) / Agreement::equal));
  }
  if (by_frequency)
    curve[Agreement::equal] = {HUGE_VALF,
                               static_cast<float>(levels.back().weight + std::log2(*chance))};
}

double Scorer::rule_score(std::span<const Agreement> agreements) const {
  double earned = 0;
  double possible = 0;
  for (size_t i = 0; i < width_; ++i) {
    if (!agreements[i].present()) continue;
    earned += curves_[i][agreements[i].similarity].level;
    possible += curves_[i][Agreement::equal].level;
  }
  return possible > 0 ? std::clamp(earned / possible, 0.0, 1.0) : 0;
}

double Scorer::log_odds(std::span<const Agreement> agreements) const {
  if (std::none_of(agreements.begin(), agreements.end(), std::mem_fn(&Agreement::present)))
    return -limit;
  if (is_rule_) return std::clamp(log_odds_of(rule_score(agreements)), -limit, limit);

  return log_odds_from([&](size_t kind) { return total(kind, agreements); });
}

double Scorer::log_odds_from(FunctionRef<double(size_t)> total_of) const {
  double against = 0;
  for (size_t kind = 1; kind < kinds(); ++kind) {
    const double lookalike = total_of(kind);
    against =
        std::max(against, lookalike) + std::log2(1 + std::exp2(-std::abs(against - lookalike)));
  }
  return std::clamp(total_of(0) - against, -limit, limit);
}

}  // namespace rinse::match
