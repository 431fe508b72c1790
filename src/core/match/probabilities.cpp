#include "core/match/probabilities.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rinse::match {
namespace {

// The priors count as so many pairs, and for the matches as a share of those that are seen as well.
constexpr double imagined_matches = 10;
constexpr double imagined_non_matches = 100;
constexpr double usual_pull = 0.02;
constexpr double pull_on_titles = 0.1;
// Of the pairs that are equal in a value, at least this share are taken to be so by chance.
constexpr double least_by_chance = 1.0 / 32;

double sum(std::span<const double> shares) {
  return std::accumulate(shares.begin(), shares.end(), 0.0);
}

Probabilities normalized(Probabilities shares) {
  const double total = sum(shares);
  for (double& share : shares) share /= total;
  return shares;
}

// Counts as shares, after adding `strength` imagined ones.
template <typename Assumed>
Probabilities smoothed(Probabilities counts, double strength, const Assumed& assumed) {
  for (size_t i = 0; i < counts.size(); ++i) counts[i] += strength * assumed(i);
  return normalized(std::move(counts));
}

// The logarithms of the ratios, with neighbours pooled wherever they would fall.
std::vector<double> rising_ratios(std::span<const double> over, std::span<const double> under) {
  struct Pool {
    double over;
    double under;
    size_t grades;
  };
  std::vector<Pool> pools;
  for (size_t i = 0; i < over.size(); ++i) {
    Pool pool{over[i], under[i], 1};
    for (; !pools.empty() && pools.back().over * pool.under > pool.over * pools.back().under;
         pools.pop_back())
      pool = {pool.over + pools.back().over, pool.under + pools.back().under,
              pool.grades + pools.back().grades};
    pools.push_back(pool);
  }
  std::vector<double> ratios;
  for (const Pool& pool : pools)
    ratios.insert(ratios.end(), pool.grades, std::log2(pool.over / pool.under));
  return ratios;
}

double to_hundredths(double bits) { return std::round(100 * bits) / 100; }

}  // namespace

ProbabilityEstimator::ProbabilityEstimator(const Comparison& comparison, bool links)
    : grades_(comparator_of(comparison.method()).grades),
      role_(comparison.role),
      most_differing_(links ? prior_of(role_).most_differing_in_links
                            : prior_of(role_).most_differing) {
  while (grades_[agreeing_].similarity < agrees_from(comparison)) ++agreeing_;
}

Probabilities ProbabilityEstimator::counts_of(const Tally& tally) const {
  Probabilities counts(grades_.size());
  for (size_t similarity = 0, at = 0; similarity <= grade::equal; ++similarity) {
    if (grades_[at + 1].similarity < similarity) ++at;
    const double part = static_cast<double>(similarity - grades_[at].similarity) /
                        (grades_[at + 1].similarity - grades_[at].similarity);
    counts[at] += tally[similarity] * (1 - part);
    counts[at + 1] += tally[similarity] * part;
  }
  return counts;
}

double ProbabilityEstimator::share_agreeing(const Probabilities& shares) const {
  return sum(std::span(shares).subspan(agreeing_));
}

void ProbabilityEstimator::fit_non_matches(const Tally& tally) {
  u_ = smoothed(counts_of(tally), imagined_non_matches, [&](size_t i) { return grades_[i].u; });
  // Titles that are a slip apart are rare among other things. Left free, those would claim them.
  for (size_t i = 1; role_ == Role::title && i + 1 < grades_.size(); ++i) {
    if (grades_[i].similarity >= grade::reworded) u_[i] = std::min(u_[i], u_[i - 1] / 2);
  }
}

void ProbabilityEstimator::fit_matches(const Tally& tally, double unmatched) {
  // A steady pull towards what is assumed makes the matches give up the pairs that another kind
  // explains as well.
  const bool anchors = role_ == Role::title || role_ == Role::title_codes;
  const double pull =
      anchors ? usual_pull / 2 + pull_on_titles * unmatched * unmatched : usual_pull;
  const Probabilities counts = counts_of(tally);
  m_ = smoothed(counts, imagined_matches + pull * sum(counts), [&](size_t i) {
    return std::lerp(grades_[i].m, grades_[i].u, prior_of(role_).changes);
  });
  const double differing = 1 - share_agreeing(m_);
  for (size_t i = 0; differing > most_differing_ && i < m_.size(); ++i)
    m_[i] *= i < agreeing_ ? most_differing_ / differing : (1 - most_differing_) / (1 - differing);
}

Probabilities ProbabilityEstimator::fit_lookalikes(const Tally& tally, Sharing sharing) const {
  const auto between = [&](double as_matches) {
    return [&, as_matches](size_t i) { return std::lerp(u_[i], m_[i], as_matches); };
  };
  if (sharing == Sharing::none) return {};
  if (sharing == Sharing::all) return m_;
  if (sharing == Sharing::never) {
    Probabilities shares = m_;
    for (double& share : shares) share *= 1e-6;
    return shares;
  }
  if (sharing == Sharing::seldom) return smoothed(Probabilities(m_.size()), 1, between(0.1));
  if (sharing == Sharing::learned) {
    // They may be as alike as matches, so no one such comparison can rule them out.
    Probabilities shares = smoothed(counts_of(tally), 2, between(0.95));
    for (size_t i = 0; i < shares.size(); ++i)
      shares[i] = std::max({shares[i], 0.03 * m_[i], 0.01 * u_[i]});
    return normalized(std::move(shares));
  }
  // Near misses thin out quickly towards equality.
  const double even = 1 / static_cast<double>(agreeing_);
  Probabilities shares = smoothed(counts_of(tally), 2, [&](size_t i) {
    return (u_[i] +
            (i < agreeing_ ? even : std::ldexp(even, static_cast<int>(agreeing_ - i - 1)))) /
           2;
  });
  for (size_t i = agreeing_; i < shares.size(); ++i) {
    const double most = shares[i - 1] * (i + 1 == shares.size() ? 0.05 : 0.5);
    shares[i] = std::max(std::min(shares[i], most), std::min(u_[i], 0.01 / u_[i]));
  }
  return normalized(std::move(shares));
}

void ProbabilityEstimator::publish(double collision, Comparison& comparison) const {
  const size_t top = grades_.size() - 1;
  std::vector<double> weights = rising_ratios(std::span(m_).first(top), std::span(u_).first(top));
  // A value may be common only because its thing has many rows, which is no chance.
  const double by_chance =
      role_ != Role::detail ? std::clamp(u_[top] / collision, least_by_chance, 1.0) : 1;
  const double at_any_rarity = std::log2(m_[top] / by_chance);
  weights.push_back(to_hundredths(std::max(at_any_rarity - std::log2(collision), weights.back())));
  // Three digits are enough, and easier to read.
  const double chance = std::min(std::exp2(at_any_rarity - weights.back()), 1.0);
  const double unit = std::pow(10, 2 - std::floor(std::log10(chance)));
  comparison.chance = std::round(chance * unit) / unit;
  comparison.levels.clear();
  for (size_t i = 0; i <= top; ++i)
    comparison.levels.push_back(
        {static_cast<double>(grades_[i].similarity) / grade::equal, to_hundredths(weights[i])});
}

std::vector<Level> ProbabilityEstimator::levels_of(const Probabilities& lookalikes,
                                                   const Comparison& comparison) const {
  if (lookalikes.empty()) return {};
  std::vector<Level> levels = comparison.levels;
  const std::vector<double> leads = rising_ratios(m_, lookalikes);
  for (size_t i = 0; i < levels.size(); ++i)
    levels[i].weight = to_hundredths(levels[i].weight - to_hundredths(leads[i]));
  return levels;
}

}  // namespace rinse::match
