#include "core/drift/series.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace rinse::drift {
namespace {

double in_own_unit(Measure measure, double value) {
  if (is_share(measure)) return std::pow(std::sin(std::clamp(value, 0.0, std::numbers::pi / 2)), 2);
  // Rows are counted from 1, since 0 has no logarithm.
  if (measure == Measure::rows) return std::max(0.0, std::round(std::expm1(std::min(value, 43.0))));
  return std::exp(std::min(value, 700.0));
}

// A share of a few values moves in steps, so it is given half a value either way.
bool fits(const Band& band, Measure measure, const Point& point) {
  if (!is_share(measure)) return band.holds(point.value);
  const double share = in_own_unit(measure, point.value);
  const double half = 0.5 / point.count;
  return share_point(0, share + half, 1).value >= band.low &&
         share_point(0, share - half, 1).value <= band.high;
}

}  // namespace

Point share_point(double day, double share, double count) {
  return {day, std::asin(std::sqrt(std::clamp(share, 0.0, 1.0))), 0.5, std::max(count, 1.0)};
}

std::optional<Finding> assess(const Series& series) {
  if (!series.now) return std::nullopt;
  const Measure measure = series.measure;
  const double value = series.now->value;
  Finding finding{"", measure, Severity::none, "", shown(measure, in_own_unit(measure, value)), ""};
  if (is_number(measure)) finding.figures = {std::nullopt, in_own_unit(measure, value)};
  if (series.past.size() < series.least_history) return finding;

  const auto [usual, possible] = forecast(series.past, *series.now, series.leeway);
  Band band = possible;
  if (series.past.size() >= enough_history) {
    band = {std::max(usual.low, possible.low), std::min(usual.high, possible.high)};
  }
  if (!fits(band, measure, *series.now)) {
    finding.severity = series.worst;
  } else if (series.past.size() > 2 && !fits(usual, measure, *series.now)) {
    finding.severity = Severity::note;
    band = usual;
  }
  if (finding.severity != Severity::none) {
    finding.why = value < band.low ? series.if_low : series.if_high;
    if (finding.why.empty()) finding.severity = Severity::none;
  }
  band = {series.if_low.empty() ? 0 : in_own_unit(measure, band.low),
          in_own_unit(measure, band.high)};
  finding.expected = shown(measure, band);
  if (finding.figures) finding.figures->band = band;
  return finding;
}

}  // namespace rinse::drift
