#pragma once

#include <span>

#include "core/drift/summary.h"

namespace rinse::drift {

struct SampledValue {
  // A long value is cut.
  std::string_view text;
  size_t full_length;
  double rows;
};

// `sampled` is the number of independent rows that the values are worth.
ColumnSummary summarize_column(std::string name, std::span<const SampledValue> sample,
                               double sampled);

}  // namespace rinse::drift
