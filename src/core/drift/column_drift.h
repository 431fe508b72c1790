#pragma once

#include <span>
#include <vector>

#include "core/drift/finding.h"
#include "core/drift/summary.h"

namespace rinse::drift {

// A column as one delivery had it.
struct Sighting {
  const ColumnSummary* column;
  // The number of independent rows in the delivery's sample.
  double sampled;
  // In days: when the delivery came, and the day that it is for.
  double received;
  double day;
};

// All measures of one column. Each raises a false alarm with at most the given chance.
std::vector<Finding> compare_column(std::span<const Sighting> past, const Sighting& now,
                                    double false_alarms);

// The share of the column's values that were common in those deliveries too.
double familiarity(std::span<const Sighting> past, const ColumnSummary& column);

}  // namespace rinse::drift
