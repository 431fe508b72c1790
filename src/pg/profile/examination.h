#pragma once

#include <vector>

#include "core/profile/stats.h"
#include "core/semantics/reading.h"
#include "pg/sql/reader.h"

namespace rinse::pg {

// What summaries say of their columns, once these have been described.
struct Examination {
  // There is a summary for each selected column, which this settles. A sketched column is read
  // again if it has stand-ins or a century of its own.
  Examination(const Source& source, const Selection& selection,
              std::span<profile::Summary> summaries);

  semantics::TableInfo table;
  std::vector<semantics::Reading> readings;
  std::vector<profile::Stats> stats;
};

// On rinse.threads threads, the largest first, so that they end together.
void for_each_summary(std::span<const profile::Summary> summaries, std::string_view phase,
                      FunctionRef<void(size_t)> work);

}  // namespace rinse::pg
