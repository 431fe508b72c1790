#pragma once

#include <span>

#include "core/column/column.h"
#include "core/profile/summary.h"
#include "core/semantics/info.h"
#include "pg/sql/source.h"

// Describing a relation, with what its definition and its owner say.
namespace rinse::pg {

// Gives each column its `info`. One that is none of the source's, such as a key, is passed over,
// and must come after those that are.
semantics::TableInfo describe(const Source& source, std::span<Column> columns);

// From a summary of each of these columns, which it settles.
semantics::TableInfo describe(const Source& source, std::span<const SourceColumn> columns,
                              std::span<profile::Summary> summaries);

}  // namespace rinse::pg
