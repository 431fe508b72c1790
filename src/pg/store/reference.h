#pragma once

#include "pg/runtime/value.h"

namespace rinse::pg::store {

// The SQL of the repository knows this layout too.
constexpr int column_bits = 16;

// A rinse.reference to a table, or to its column of that number: a parameter for the repository's
// SQL. It is stored as numbers, so it follows renames, and dumped as names.
Value reference(Oid relation, int column_number = 0);

}  // namespace rinse::pg::store
