#include "core/match/scorer.h"

#include <algorithm>
#include <utility>

#include "core/base/host.h"
#include "core/base/parallel.h"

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
    : width_(model.comparisons.size()),
      is_rule_(!model.prior),
      priors_{model.prior.value_or(0)},
      curves_(width_),
      offsets_(width_, {1}) {
  const auto spread = [](std::span<const Level> levels, Levels& by_similarity) {
    for (size_t similarity = 0; similarity <= grade::equal && !levels.empty(); ++similarity) {
      by_similarity[similarity] =
          static_cast<float>(interpolate(levels, static_cast<double>(similarity) / grade::equal));
    }
  };
  for (size_t i = 0; i < width_; ++i) spread(model.comparisons[i].levels, curves_[i].levels);
  for (const Lookalikes& lookalikes : model.lookalikes) {
    priors_.push_back(lookalikes.prior);
    for (size_t i = 0; i < width_; ++i) {
      Offsets& offsets = offsets_.emplace_back();
      if (lookalikes.levels[i].empty()) continue;
      offsets.follows = 1;
      spread(lookalikes.levels[i], offsets.levels);
      for (size_t at = 0; at <= grade::equal; ++at) offsets.levels[at] -= curves_[i].levels[at];
    }
  }
  for (size_t i = 0; i < width_; ++i) {
    const std::optional<double> chance = model.comparisons[i].chance;
    if (!chance || is_rule_) continue;
    Curve& curve = curves_[i];
    curve.lowest = curve.levels[0];
    curve.above_rarity = std::exchange(curve.levels[grade::equal], HUGE_VALF) +
                         static_cast<float>(std::log2(*chance));
  }
}

void Scorer::totals(std::span<const Agreement> agreements, std::span<float> by_kind) const {
  std::ranges::copy(priors_, by_kind.begin());
  for (size_t i = 0; i < width_; ++i) {
    if (!agreements[i].present()) continue;
    const float for_match = weight(i, agreements[i]);
    for (size_t kind = 0; kind < kinds(); ++kind)
      by_kind[kind] += weight(kind, i, agreements[i], for_match);
  }
}

double Scorer::rule_score(std::span<const Agreement> agreements) const {
  double earned = 0;
  double possible = 0;
  for (size_t i = 0; i < width_; ++i) {
    if (!agreements[i].present()) continue;
    earned += curves_[i].levels[agreements[i].similarity];
    possible += curves_[i].levels[grade::equal];
  }
  return possible > 0 ? std::clamp(earned / possible, 0.0, 1.0) : 0;
}

double Scorer::log_odds(std::span<const Agreement> agreements, double wanted) const {
  if (std::ranges::none_of(agreements, &Agreement::present)) return -limit;
  if (is_rule_) return std::clamp(log_odds_of(rule_score(agreements)), -limit, limit);
  // Lookalikes can only lower it.
  double at_most = priors_[0];
  for (size_t i = 0; i < width_; ++i) at_most += weight(i, agreements[i]);
  if (at_most < wanted - 1) return std::max(at_most, -limit);

  thread_local std::vector<float> by_kind;
  by_kind.resize(kinds());
  totals(agreements, by_kind);
  return log_odds_from(by_kind);
}

double Scorer::log_odds_from(std::span<const float> totals) {
  float greatest = 0;
  for (const float total : totals.subspan(1)) greatest = std::max(greatest, total);
  float against = std::exp2(-greatest);
  for (const float total : totals.subspan(1)) against += std::exp2(total - greatest);
  return std::clamp<double>(totals[0] - greatest - std::log2(against), -limit, limit);
}

PairScorer::PairScorer(const Records& records, const Model& model)
    : records_(records), scorer_(model) {
  for (const Blocking::Key& key : model.blocking.exact_keys)
    exact_keys_.push_back(records.fields_of(key));
}

bool PairScorer::shares_exact_key(Pair pair) const {
  return std::ranges::any_of(exact_keys_,
                             [&](const auto& key) { return records_.equal_on(pair, key); });
}

double PairScorer::log_odds(Pair pair, std::span<Agreement> agreements, double wanted) const {
  records_.compare(pair, agreements);
  if (records_.of_one_distinct_source(pair)) return -Scorer::certain;
  return shares_exact_key(pair) ? Scorer::certain : scorer_.log_odds(agreements, wanted);
}

Vector<float> PairScorer::log_odds(std::span<const Pair> pairs, double wanted) const {
  Vector<float> all(pairs.size());
  parallel::for_each_batch(all.size(), 512, [&](size_t first, size_t end, size_t /*thread*/) {
    report_progress("scoring pairs", first, pairs.size());
    std::vector<Agreement> agreements(records_.width());
    for (size_t i = first; i < end; ++i) {
      check_interrupts();
      records_.look_ahead(pairs.subspan(i));
      all[i] = static_cast<float>(log_odds(pairs[i], agreements, wanted));
    }
  });
  return all;
}

}  // namespace rinse::match
