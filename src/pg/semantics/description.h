#pragma once

#include <span>

#include "core/column/column.h"
#include "core/profile/summary.h"
#include "core/semantics/reading.h"
#include "pg/sql/source.h"

namespace rinse::semantics {
struct ColumnEvidence;
}

// Describing a relation, with what its definition and its owner say.
namespace rinse::pg {

// Gives each column its `info`. One that is none of the source's, such as a key, is passed over,
// and must come after those that are.
semantics::TableInfo describe(const Source& source, std::span<Column> columns);

// From a summary of each of these columns, which it settles.
semantics::TableInfo describe(const Source& source, std::span<const SourceColumn> columns,
                              std::span<profile::Summary> summaries);

// From the values of some of its columns.
semantics::TableInfo describe(const Source& source,
                              std::vector<semantics::ColumnEvidence> evidence);

// Those that the caller may read. All, if that is none, so that the scan says so.
std::vector<SourceColumn> readable_columns(const Source& source);

struct Description {
  // Those that the caller may read.
  std::vector<SourceColumn> columns;
  std::vector<profile::Summary> summaries;
  semantics::TableInfo table;
};

// Reads the source, at any size: once, or twice if some column's values do not fit in memory.
Description read_and_describe(const Source& source);

// How each of the described columns is read.
std::vector<semantics::Reading> readings_of(const semantics::TableInfo& table,
                                            std::span<const profile::Summary> summaries);

int this_year();

}  // namespace rinse::pg
