// Which pairs to ask about. A model that is wrong is often sure of itself, so the pairs near the
// threshold are only one kind of doubt. The others are the matches that contradict each other in
// some comparison, and the pairs that only one comparison keeps apart.
#include <algorithm>
#include <map>

#include "core/base/sort.h"
#include "core/match/linkage.h"
#include "core/match/matcher.h"

namespace rinse::match {
namespace {

// In bits from the threshold.
constexpr double doubtful_lead = 3;
constexpr double within_reach = 10;
constexpr double turns_near_threshold = 4;

// Whether the pairs are taken as matches, and the comparison that speaks most against them.
using Doubt = std::pair<bool, size_t>;
constexpr Doubt near_threshold = {false, SIZE_MAX};

std::optional<Doubt> doubt_about(const Model& model, const Scorer& scorer,
                                 std::span<const Agreement> agreements, double lead) {
  if (std::abs(lead) < doubtful_lead) return near_threshold;
  std::optional<size_t> worst;
  double loss = 0;
  double in_favour = scorer.prior(0);
  for (size_t i = 0; i < agreements.size(); ++i) {
    if (!agreements[i].present()) continue;
    const double weight = scorer.weight(i, agreements[i]);
    in_favour += std::max(weight, 0.0);
    const double own_loss = model.comparisons[i].levels.back().weight - weight;
    const bool differs =
        agreements[i].similarity < comparator_of(model.comparisons[i].method()).slip_from;
    if (differs && own_loss > loss) std::tie(worst, loss) = std::pair(i, own_loss);
  }
  if (lead > 0) return Doubt{true, worst.value_or(SIZE_MAX)};
  if (worst && (lead > -within_reach || in_favour > threshold_in_bits(model)))
    return Doubt{false, *worst};
  return std::nullopt;
}

}  // namespace

std::vector<ScoredPair> Matcher::doubtful_pairs(size_t count) const {
  const Scores scores = records_->two_tables() ? score_links() : score_candidates(-Scorer::limit);
  const Scorer scorer(model_);
  std::vector<Agreement> agreements(model_.comparisons.size());
  std::map<Doubt, Vector<std::pair<uint64_t, uint32_t>>> by_doubt;
  for (uint32_t i = 0; i < scores.pairs.size(); ++i) {
    check_interrupts();
    if (scores.log_odds[i] >= Scorer::certain) continue;
    const Pair pair = scores.pairs[i];
    records_->compare(pair, agreements);
    const double lead = scores.log_odds[i] - threshold_in_bits(model_);
    const std::optional<Doubt> doubt = doubt_about(model_, scorer, agreements, lead);
    if (!doubt) continue;
    // Within a kind, those nearer the threshold tend to come first.
    const double chance =
        static_cast<double>(mixed(records_->hash_of(pair.a) + records_->hash_of(pair.b)) >> 44);
    by_doubt[*doubt].emplace_back(static_cast<uint64_t>(chance * std::pow(1 + std::abs(lead), 2)),
                                  i);
  }

  // The kinds take turns, and a larger one has more of them.
  Vector<std::tuple<double, uint32_t>> order;
  for (auto& [doubt, pairs] : by_doubt) {
    interruptible_sort(pairs);
    const double turns = std::log2(2.0 + static_cast<double>(pairs.size())) *
                         (doubt == near_threshold ? turns_near_threshold : 1);
    // Matches that differ in nothing come last, unless some column was left out.
    const double wait = doubt == Doubt{true, SIZE_MAX} && model_.unrelated.empty()
                            ? static_cast<double>(scores.pairs.size())
                            : 0;
    for (size_t at = 0; at < pairs.size(); ++at)
      order.emplace_back(wait + (static_cast<double>(at) + 0.5) / turns, pairs[at].second);
  }
  interruptible_sort(order);

  // A second question about one row would mostly repeat the first.
  Vector<bool> asked(records_->size());
  std::vector<ScoredPair> doubtful;
  for (size_t at = 0; at < order.size() && doubtful.size() < count; ++at) {
    const uint32_t i = std::get<1>(order[at]);
    const auto [a, b] = scores.pairs[i];
    if (asked[a] || asked[b]) continue;
    asked[a] = asked[b] = true;
    doubtful.push_back(rows_of({a, b}, scores.log_odds[i]));
  }
  return doubtful;
}

}  // namespace rinse::match
