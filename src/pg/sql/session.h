#pragma once

#include <initializer_list>
#include <string>
#include <type_traits>

#include "core/base/function_ref.h"
#include "pg/runtime/override.h"
#include "pg/runtime/postgres.h"

extern "C" {
#include <optimizer/cost.h>
}

// The role, settings and snapshot under which SQL runs. An exception that leaves one of these
// bodies must end in a rollback, which is what restores the session.
namespace rinse::pg::sql {

// Runs `body` between SPI_connect and SPI_finish, which frees what it allocates. Nothing in it is
// JIT-compiled: that cannot be cancelled, and takes minutes for a table of many partitions.
void connected(FunctionRef<void()> body);

struct Setting {
  const char* name;
  std::string value;
};
void with_settings(std::initializer_list<Setting> settings, FunctionRef<void()> body);

// With pg_catalog as the search_path. The server then also qualifies the names that it prints.
void with_catalog_path(FunctionRef<void()> body);

// The same, and with settings under which a printed constant is read back as it was.
void with_portable_text(FunctionRef<void()> body);

// Runs `body` as another role, which cannot change the role or the session for good. For code that
// looks up no name.
void with_rights_of(Oid role, FunctionRef<void()> body);

// The same with the catalog's path, as REFRESH MATERIALIZED VIEW runs. Returns what `body` does.
template <typename Body>
auto as_role(Oid role, const Body& body) {
  if constexpr (std::is_void_v<decltype(body())>) {
    with_rights_of(role, [&] { with_catalog_path(body); });
  } else {
    decltype(body()) result{};
    with_rights_of(role, [&] { with_catalog_path([&] { result = body(); }); });
    return result;
  }
}

// As a table's owner, whom not even FORCE ROW LEVEL SECURITY then keeps from its rows.
void past_row_security(Oid owner, FunctionRef<void()> body);

// Whether the current role has all the rights of this one.
bool has_rights_of(Oid role);

// Runs `body` under a snapshot that sees what this call has written so far and, in READ
// COMMITTED, what others committed while it waited for a lock.
void with_fresh_snapshot(FunctionRef<void()> body);

// Runs our own statements in `body` as if they were one: their AFTER triggers, and so the checks
// and actions of foreign keys, fire when it has ended. Those in a subtransaction fire theirs at
// once.
void as_one_statement(FunctionRef<void()> body);
// For the code that runs a statement, within connected().
bool fires_triggers();

// While it lives, queries are planned without nested loops. A join on an expression or a fresh
// table has no statistics, and a guess of one row would make it quadratic. Only read meanwhile,
// or users' triggers would be planned so too.
struct BulkJoins {
  const Override<bool> nested_loops{enable_nestloop, false};
};

}  // namespace rinse::pg::sql
