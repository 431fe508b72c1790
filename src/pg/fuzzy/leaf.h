#pragma once

#include <span>

#include "core/base/function_ref.h"
#include "core/index/key.h"
#include "pg/runtime/postgres.h"

extern "C" {
#include <access/gist.h>
}

namespace rinse::pg::fuzzy {

// For the key of a subtree that a search is testing. If that subtree is one leaf, and can be read
// safely and without waiting, this shows all the values in it that the search could return.
void peek_below(const GISTENTRY& entry, FunctionRef<void(std::span<const index::Key>)> look);

}  // namespace rinse::pg::fuzzy
