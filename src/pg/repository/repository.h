#pragma once

#include "core/base/function_ref.h"

namespace rinse::pg::repository {

// Runs `body` as the owner of the repository's tables, who is a superuser. Check the caller's
// rights first, and run nothing in it that a user wrote or that reads a user's table.
void as_owner(FunctionRef<void()> body);

}  // namespace rinse::pg::repository
