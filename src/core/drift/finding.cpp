#include "core/drift/finding.h"

#include <fmt/core.h>

#include <cmath>

namespace rinse::drift {

bool is_number(Measure measure) {
  return measure == Measure::rows || measure == Measure::repeats || measure == Measure::filled ||
         measure == Measure::scale || measure == Measure::negatives || measure == Measure::zeros ||
         measure == Measure::spread || measure == Measure::range || measure == Measure::length;
}

bool is_share(Measure measure) {
  return measure != Measure::rows && measure != Measure::scale && measure != Measure::spread &&
         measure != Measure::range && measure != Measure::length;
}

std::string shown(Measure measure, double value) {
  if (is_share(measure)) return fmt::format("{:.0f}%", 100 * value);
  if (measure == Measure::rows || (value >= 100 && value < 1e12))
    return fmt::format("{:.0f}", value);
  return fmt::format("{:.3g}", value);
}

std::string shown(Measure measure, const Band& band) {
  if (std::isinf(band.high)) return "at least " + shown(measure, band.low);
  if (std::isinf(band.low)) return "at most " + shown(measure, band.high);
  return shown(measure, band.low) + " to " + shown(measure, band.high);
}

}  // namespace rinse::drift
