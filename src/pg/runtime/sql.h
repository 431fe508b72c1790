#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/function_ref.h"
#include "pg/runtime/value.h"

struct _SPI_plan;  // NOLINT(bugprone-reserved-identifier)

// Running SQL. All text is UTF-8. A user's value goes in as a parameter, and a name through
// quote_name().
namespace rinse::pg::sql {

using Parameters = std::vector<Value>;
using Row = std::vector<std::optional<std::string>>;

// Where the names in a query are looked up. In our own, they come from pg_catalog unless they are
// qualified, so that nobody's function or operator can catch them. Triggers and functions that a
// query sets off see the session's search_path either way, as do DDL statements.
enum class Author { extension, user };

// Returns the number of rows that the statement processed.
uint64_t execute(std::string_view statement, const Parameters& parameters = {},
                 Author author = Author::extension);

// A small result, as text. For one that grows with a table, use pg::scan().
std::vector<Row> query(std::string_view statement, const Parameters& parameters = {},
                       Author author = Author::extension);

// The same, but it sees all that has been committed, whatever the isolation level.
std::vector<Row> query_latest(std::string_view statement, const Parameters& parameters);

// A plan of our own query, to be run at once. Call it within connected().
_SPI_plan* prepare(std::string_view statement, std::vector<Oid> parameter_types,
                   int cursor_options);

// Runs `body` between SPI_connect and SPI_finish, which frees what it allocates.
void connected(FunctionRef<void()> body);

// Runs `body` as another role, as REFRESH MATERIALIZED VIEW does: it cannot change the role or
// the session for good, and its search_path is pg_catalog. An exception must end in a rollback,
// which is what restores the caller.
void as_role(Oid role, FunctionRef<void()> body);

// Runs `body` under a snapshot that sees what this call has written so far and, in READ
// COMMITTED, what others committed while it waited for a lock.
void with_fresh_snapshot(FunctionRef<void()> body);

// The equality operator of a type, qualified.
std::string equals(Oid type);

std::string quote_name(std::string_view name);
std::string quote_text(std::string_view text);

}  // namespace rinse::pg::sql
