#include "core/profile/distribution.h"

#include <algorithm>
#include <cmath>

#include "core/base/sort.h"
#include "core/text/utf8.h"

namespace rinse::profile {
namespace {

struct Weighted {
  Point point;
  uint64_t count;
};

struct Spread {
  Vector<Weighted> points;
  uint64_t total = 0;
};

// A value of a kind that is not ordered lies at its length.
Spread spread_of(const Summary& summary, const Stats& stats) {
  Spread spread;
  const InferredType& inferred = stats.inferred;
  if (inferred.is_ambiguous()) return spread;
  const Dictionary& values = summary.exact() ? summary.values() : summary.sketch().sample.values();
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick()) {
    const std::string_view value = values.value(code);
    if (stats.typed ? is_listed(value, inferred.stand_ins) : inferred.is_missing(value)) continue;
    const std::optional<double> position =
        is_ordered(inferred.kind)
            ? inferred.position(value)
            : static_cast<double>(summary.exact() ? utf8::length(value) : unabridged_length(value));
    if (!position) continue;
    spread.points.push_back({{*position, value}, values.count(code)});
    spread.total += values.count(code);
  }
  return spread;
}

// The distance between neighbouring values, or 0 when there is always another between.
double step_of(Kind kind) {
  if (kind == Kind::date) return parse::microseconds_per_day;
  return kind == Kind::integer ? 1 : 0;
}

// Where each bin starts, rounded so that the bound that is shown is the bound that counts.
std::vector<double> bin_starts(double low, double high, Kind kind, size_t wanted) {
  const double step = step_of(kind);
  const auto bins = static_cast<double>(wanted);
  const double width = high / bins - low / bins + step / bins;
  std::vector<double> starts = {low};
  for (size_t i = 1; i < wanted && width > 0; ++i) {
    double start = low + static_cast<double>(i) * width;
    if (step > 0) {
      start = low + step * std::floor(static_cast<double>(i) * (high - low + step) / step / bins);
    } else if (kind != Kind::decimal) {
      const double unit = width >= 1e7 ? 1e6 : 1;
      start = unit * std::round(start / unit);
    } else {
      const double per_unit = std::pow(10, 2 - std::floor(std::log10(width)));
      start = std::round(start * per_unit) / per_unit;
    }
    if (start > starts.back() && start <= high) starts.push_back(start);
  }
  return starts;
}

}  // namespace

std::optional<std::string> quantile(const Summary& summary, const Stats& stats, double q) {
  if (q == 0) return stats.min;
  if (q == 1) return stats.max;
  Spread spread = spread_of(summary, stats);
  const bool ordered = is_ordered(stats.inferred.kind);
  const Scale scale = scale_of(stats.inferred);
  const TypeOrder order(summary.type());
  interruptible_sort(spread.points, [&](const Weighted& a, const Weighted& b) {
    return ordered ? precedes(a.point, b.point, scale) : order(a.point.value, b.point.value);
  });
  uint64_t reached = 0;
  for (const auto& [point, count] : spread.points) {
    reached += count;
    if (static_cast<double>(reached) < q * static_cast<double>(spread.total)) continue;
    if (ordered && !stats.typed) return canonical(point.value, scale, stats.inferred.kind);
    return std::string(point.value);
  }
  return std::nullopt;
}

std::vector<Bin> histogram(const Summary& summary, const Stats& stats, size_t bins) {
  const Spread spread = spread_of(summary, stats);
  const bool ordered = is_ordered(stats.inferred.kind);
  const Kind kind = ordered ? stats.inferred.kind : Kind::integer;
  const auto low = ordered ? stats.inferred.position(stats.tally.low) : stats.text.min_length;
  const auto high = ordered ? stats.inferred.position(stats.tally.high) : stats.text.max_length;
  if (spread.total == 0 || !low || !high) return {};

  const std::vector<double> starts = bin_starts(*low, *high, kind, bins);
  std::vector<Bin> result(starts.size());
  InterruptTicker ticker;
  for (const auto& [point, count] : spread.points) {
    const auto after = std::upper_bound(starts.begin() + 1, starts.end(), point.position);
    result[after - starts.begin() - 1].count += count;
    ticker.tick();
  }

  // A sample is scaled up so that the counts still add up.
  const uint64_t all = ordered ? stats.tally.count : stats.inferred.present;
  const long double factor = static_cast<long double>(all) / spread.total;
  uint64_t sampled = 0;
  uint64_t given = 0;
  for (size_t i = 0; i < result.size(); ++i) {
    sampled += result[i].count;
    result[i].count = std::llround(factor * sampled) - given;
    given += result[i].count;
    result[i].low = canonical(starts[i], kind);
    result[i].high = canonical(i + 1 < starts.size() ? starts[i + 1] - step_of(kind) : *high, kind);
  }
  if (kind == Kind::integer && ordered) {
    result.front().low = stats.min.value_or("");
    result.back().high = stats.max.value_or("");
  }
  return result;
}

double rank_error(const Summary& summary, const Stats& stats) {
  return summary.exact() ? 0 : RowSample::rank_error(spread_of(summary, stats).total);
}

}  // namespace rinse::profile
