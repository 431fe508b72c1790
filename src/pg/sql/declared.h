#pragma once

#include <span>
#include <vector>

#include "core/semantics/info.h"
#include "pg/sql/source.h"

namespace rinse::pg {

// The name under which summaries and descriptions record a type: "text" for every kind of string.
std::string recorded_type(Oid type);

// Of a column that has this type and no constraint.
semantics::Declared declaration_of_type(Oid type);

// The types and constraints of some columns.
std::vector<semantics::Declared> declarations_of(const Source& source,
                                                 std::span<const SourceColumn> columns);

}  // namespace rinse::pg
