#pragma once

#include <span>
#include <vector>

#include "core/discover/fields.h"
#include "pg/sql/source.h"

namespace rinse::pg {

// The types and constraints of some columns, for discover::Fields.
std::vector<discover::Declared> declarations_of(const Source& source,
                                                std::span<const SourceColumn> columns);

}  // namespace rinse::pg
