#pragma once

#include "core/base/function_ref.h"
#include "core/column/row_group.h"
#include "pg/sql/statement.h"

namespace rinse::pg {

// Has the server's parallel workers run a SELECT that only scans whole tables, and print its rows.
// Those come in the order of a scan by the backend itself. It returns false, having read nothing,
// for any other plan, for a small table, or if no worker is free. Call it within sql::connected().
bool scan_in_workers(SPIPlanPtr plan, FunctionRef<void(const RowGroup&)> consume);

}  // namespace rinse::pg
