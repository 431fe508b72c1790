#pragma once

#include "pg/sql/query.h"

// The repository: the extension's own tables. Its SQL runs as their owner, who is a superuser, so
// check the caller's rights first, and run nothing that a user wrote or that reads a user's table.
//
// All users share these tables. So that SERIALIZABLE transactions do not meet in them, read only
// with query(), and write with INSERT, INSERT ... ON CONFLICT or delete_from(): none of these
// leaves a predicate lock on another's rows.
namespace rinse::pg::store {

// The extension's schema. Raises an error if it is no longer named rinse.
Oid schema();
Oid owner();
// False for a table that the database gains only with its next update.
bool has_table(const char* name);

// It sees all that has been committed.
template <typename... Fields>
auto query(std::string_view select, const sql::Parameters& parameters = {}) {
  return sql::as_role(owner(), [&] {
    return sql::query<Fields...>(select, parameters, sql::Sees::latest_unnoted);
  });
}

uint64_t execute(std::string_view statement, const sql::Parameters& parameters = {});

// Deletes the rows of `table` that meet the condition.
uint64_t delete_from(std::string_view table, std::string_view condition,
                     const sql::Parameters& parameters = {});

}  // namespace rinse::pg::store
