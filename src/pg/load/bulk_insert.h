#pragma once

#include "pg/load/layout.h"

namespace rinse::pg::load {

// Inserts rows as COPY does: many at a time into a page, with one WAL record for them, and without
// a plan. It checks NOT NULL, CHECK, unique and exclusion constraints and nothing else, so it is
// only for a table of which Constraints::allow_bulk_insert().
//
// `next` gives a value for each column, or an empty row at the end. `stored` hears of the rows'
// places in turn.
void bulk_insert(const Table& target, FunctionRef<std::span<const Value>()> next,
                 FunctionRef<void(const Place&)> stored);

}  // namespace rinse::pg::load
