#include "core/match/scale.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rinse::match {
namespace {

double sum(const Shares& shares) { return std::accumulate(shares.begin(), shares.end(), 0.0); }

Shares normalized(Shares shares) {
  const double total = sum(shares);
  for (double& share : shares) share /= total;
  return shares;
}

// Counts as shares, after adding `strength` imagined ones.
template <typename Assumed>
Shares smoothed(Shares counts, double strength, const Assumed& assumed) {
  const double total = sum(counts) + strength;
  for (size_t i = 0; i < counts.size(); ++i)
    counts[i] = (counts[i] + strength * assumed(i)) / total;
  return counts;
}

// The least similarity at which two values agree.
double agreement_from(Method method, Role role) {
  switch (method) {
    case Method::exact:
    case Method::code:
    case Method::phone:
    case Method::date: return 1;
    case Method::number: return role == Role::detail ? 0.3 : 1;
    case Method::name:
    case Method::given_name:
    case Method::given_part:
    case Method::family_part: return 0.6;
    case Method::numbers_within:
    case Method::codes_within: return 0.75;
    default: return role == Role::title ? 0.6 : 0.1;
  }
}

// Two sources may word a title quite differently, and keep different things under one heading.
double tolerance_for(Method method, Role role, bool two_tables) {
  switch (role) {
    case Role::given:
    case Role::year: return 0.3;
    case Role::title_codes: return two_tables ? 0.3 : 0.1;
    case Role::title:
    case Role::title_numbers: return two_tables ? 1 : 0.3;
    default: return two_tables || looks_within(method) ? 1 : 0.6;
  }
}

}  // namespace

Scale::Scale(Method method, Role role, bool two_tables)
    : grades_(grades_of(method)), role_(role), tolerance_(tolerance_for(method, role, two_tables)) {
  const double least = agreement_from(method, role) * Agreement::equal;
  agreeing_ = 1;
  while (grades_[agreeing_].similarity < least - 0.5) ++agreeing_;
}

Shares Scale::counts_of(const Tally& tally) const {
  Shares counts = no_counts();
  for (size_t similarity = 0, at = 0; similarity <= Agreement::equal; ++similarity) {
    if (grades_[at + 1].similarity < similarity) ++at;
    const double part = static_cast<double>(similarity - grades_[at].similarity) /
                        (grades_[at + 1].similarity - grades_[at].similarity);
    counts[at] += tally[similarity] * (1 - part);
    counts[at + 1] += tally[similarity] * part;
  }
  return counts;
}

double Scale::share_differing(const Shares& shares) const {
  return std::accumulate(shares.begin(), shares.begin() + static_cast<ptrdiff_t>(agreeing_), 0.0);
}

void Scale::fit_strangers(const Shares& counts) {
  strangers_ = smoothed(counts, 100, [&](size_t i) { return grades_[i].among_strangers; });
  // Titles that are a slip apart are rare among strangers. Left free, strangers would claim them.
  for (size_t i = 1; role_ == Role::title && i + 1 < grades_.size(); ++i) {
    if (grades_[i].similarity >= 0.9 * Agreement::equal)
      strangers_[i] = std::min(strangers_[i], strangers_[i - 1] / 2);
  }
}

Shares Scale::fit_matches(const Shares& counts, double unmatched) const {
  // A steady pull towards what is assumed makes the matches give up the pairs that another kind
  // explains as well.
  const bool anchors = role_ == Role::title || role_ == Role::title_codes;
  const double pull = anchors ? 0.01 + 0.1 * unmatched * unmatched : 0.02;
  // The details of a thing change, as its name does not.
  const double changed = role_ == Role::detail || role_ == Role::reference ? 0.25 : 0;
  Shares shares = smoothed(counts, 10 + pull * sum(counts), [&](size_t i) {
    return std::lerp(grades_[i].among_matches, grades_[i].among_strangers, changed);
  });
  const double differing = share_differing(shares);
  if (differing <= tolerance()) return shares;
  for (size_t i = 0; i < shares.size(); ++i) {
    shares[i] *= i < agreeing_ ? tolerance() / differing : (1 - tolerance()) / (1 - differing);
  }
  return shares;
}

// Lookalikes may be as alike as matches, so no one comparison can rule them out.
Shares Scale::fit_alike(const Shares& counts, const Shares& matches) const {
  Shares shares =
      smoothed(counts, 2, [&](size_t i) { return std::lerp(matches[i], strangers_[i], 0.05); });
  for (size_t i = 0; i < shares.size(); ++i)
    shares[i] = std::max({shares[i], 0.03 * matches[i], 0.01 * strangers_[i]});
  return normalized(std::move(shares));
}

// They thin out quickly towards equality. They do not fall below strangers, unless those so often
// agree that the kind would take in the matches.
Shares Scale::fit_differing(const Shares& counts) const {
  const auto even = 1 / static_cast<double>(agreeing_);
  Shares shares = smoothed(counts, 2, [&](size_t i) {
    return (strangers_[i] +
            (i < agreeing_ ? even : std::ldexp(even, static_cast<int>(agreeing_ - i - 1)))) /
           2;
  });
  for (size_t i = agreeing_; i < shares.size(); ++i) {
    const double most = shares[i - 1] * (i + 1 == shares.size() ? 0.05 : 0.5);
    shares[i] = std::max(std::min(shares[i], most), std::min(strangers_[i], 0.01 / strangers_[i]));
  }
  return normalized(std::move(shares));
}

// Where rising weights are asked for, neighbours that would fall are pooled.
std::vector<Level> Scale::levels(const Shares& shares, double chance, bool rising) const {
  struct Pool {
    double own;
    double strangers;
    size_t grades;
  };
  std::vector<Pool> pools;
  for (size_t i = 0; i + 1 < shares.size(); ++i) {
    Pool pool{shares[i], strangers_[i], 1};
    for (; rising && !pools.empty() &&
           pools.back().own * pool.strangers > pool.own * pools.back().strangers;
         pools.pop_back()) {
      pool = {pool.own + pools.back().own, pool.strangers + pools.back().strangers,
              pool.grades + pools.back().grades};
    }
    pools.push_back(pool);
  }
  pools.push_back({shares.back(), chance, 1});

  std::vector<Level> levels;
  for (const Pool& pool : pools) {
    const double weight = std::round(100 * std::log2(pool.own / pool.strangers)) / 100;
    for (size_t i = 0; i < pool.grades; ++i) {
      levels.push_back(
          {static_cast<double>(grades_[levels.size()].similarity) / Agreement::equal, weight});
    }
  }
  return levels;
}

}  // namespace rinse::match
