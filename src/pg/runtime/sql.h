#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/function_ref.h"
#include "pg/runtime/value.h"

// Running SQL. All text is UTF-8. A user's value goes in as a parameter, and a name through
// quote_name(). Statements see the caller's search_path unless they run under as_role(), so
// qualify the functions and operators in them.
namespace rinse::pg::sql {

using Parameters = std::vector<Value>;
using Row = std::vector<std::optional<std::string>>;

// Returns the number of rows that the statement processed.
uint64_t execute(std::string_view statement, const Parameters& parameters = {});

// A small result, as text. For one that grows with a table, use pg::scan().
std::vector<Row> query(std::string_view statement, const Parameters& parameters = {});

// Runs `body` between SPI_connect and SPI_finish, which frees what it allocates.
void connected(FunctionRef<void()> body);

// Runs `body` as another role, as REFRESH MATERIALIZED VIEW does: it cannot change the role or
// the session for good, and its search_path is pg_catalog. An exception must end in a rollback,
// which is what restores the caller.
void as_role(Oid role, FunctionRef<void()> body);

// Runs `body` under a snapshot that sees what this call has written so far and, in READ
// COMMITTED, what others committed while it waited for a lock.
void with_fresh_snapshot(FunctionRef<void()> body);

std::string quote_name(std::string_view name);
std::string quote_text(std::string_view text);

}  // namespace rinse::pg::sql
