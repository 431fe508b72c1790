#pragma once

#include "core/base/function_ref.h"
#include "pg/runtime/postgres.h"

namespace rinse::pg::repository {

// The extension's schema. Raises an error if it is no longer named rinse.
Oid schema();

// Runs `body` as the owner of the repository's tables, who is a superuser. Check the caller's
// rights first, and run nothing in it that a user wrote or that reads a user's table.
void as_owner(FunctionRef<void()> body);

}  // namespace rinse::pg::repository
