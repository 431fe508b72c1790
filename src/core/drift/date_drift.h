#pragma once

#include "core/drift/column_drift.h"

// The measures of a column of dates. In many feeds such a column moves on with each delivery.
namespace rinse::drift {

std::vector<Finding> compare_dates(std::span<const Sighting> past, const Sighting& now,
                                   double false_alarms);

// If each delivery has the rows of about one day, and the days move on: the day of each of `past`,
// and then of `now`. Otherwise empty.
std::vector<double> days_delivered(std::span<const Sighting> past, const Sighting& now);

}  // namespace rinse::drift
