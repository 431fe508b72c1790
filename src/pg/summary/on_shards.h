#pragma once

#include <vector>

#include "core/profile/summary.h"
#include "pg/sql/source.h"

namespace rinse::pg {

// Has the source's shards summarize the columns, and merges their answers into `summaries`, which
// are empty. Returns the places of the columns that are left to do: all, if it has no shards.
std::vector<size_t> summarize_on_shards(const Source& source, std::span<const SourceColumn> columns,
                                        size_t max_bytes, std::span<profile::Summary> summaries);

}  // namespace rinse::pg
