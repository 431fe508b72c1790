#pragma once

#include <optional>
#include <string>

#include "pg/sql/table.h"

extern "C" {
#include <utils/reltrigger.h>
}

// Whether a table is guarded, which is stored as a trigger on it.
namespace rinse::pg {

struct Guard {
  std::string name;
  bool fires;
  bool inherited;
  bool enabled;
};

std::optional<Guard> guard_of(const Table& table);

// Null when the relation has none. It points into the relation's cache entry.
const Trigger* guard_trigger(Relation relation);

// Whether a trigger fires in this session, before each row of an INSERT or UPDATE.
bool can_change_rows(const Trigger& trigger);

// Whether the guard's trigger is there, and would fire in this session.
// A partition's is its parent's.
bool is_guarded(const Table& table, bool or_by_parent = false);

// The same in any session that it is enabled for, by itself or by a parent.
bool has_guard(const Table& table);

}  // namespace rinse::pg
