#pragma once

#include <string>

#include "core/base/function_ref.h"
#include "pg/runtime/function.h"
#include "pg/sql/source.h"

// What the statements that make or alter a table have in common.
namespace rinse::pg::sql {

// The name of a table to make, read as SQL would read it, and quoted. It may have a schema.
std::string table_name_argument(Args args, int index);

// Runs DDL as the caller, if it has the rights of the table's owner, and otherwise as that owner.
void alter(const Source& table, FunctionRef<void()> body);

// Gives a column another type, for a caller that then writes all its values.
// Until then it has the old ones if they can be cast, which keeps its constraints, and else NULLs.
void retype(const Source& table, std::string_view column, std::string_view type, Oid collation);

}  // namespace rinse::pg::sql
