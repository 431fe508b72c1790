#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/drift/finding.h"

namespace rinse::drift {

// With fewer earlier deliveries than a week's, only a gross difference stops one.
constexpr size_t enough_history = 7;

// One measure over time. Shares are kept as arcsines of their roots, and sizes as logarithms, so
// that chance moves them equally far at any level.
struct Series {
  Measure measure;
  // What it means if the value is too low, or too high. Empty if that is no concern.
  std::string if_low;
  std::string if_high;
  Leeway leeway;
  std::vector<Point> past = {};
  std::optional<Point> now = {};
  // With fewer points than this, nothing stops.
  size_t least_history = 1;
  Severity worst = Severity::stop;
};

// `count` is the number of values that the share was taken of.
Point share_point(double day, double share, double count);

// Nothing if the series has no present value.
std::optional<Finding> assess(const Series& series);

}  // namespace rinse::drift
