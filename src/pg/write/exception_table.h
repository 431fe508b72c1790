#pragma once

#include <optional>

#include "pg/sql/table.h"

// The tables beside a target that hold its rows: they have its owner, and start out private.
namespace rinse::pg {

enum class SideTableKind { exceptions, history };

// As the repository calls it.
const char* purpose_of(SideTableKind which);

// Whether an exception table has this column whatever its target.
bool is_exception_column(std::string_view name);

// Raises an error if the target has too many columns, or one of those.
void require_room_for_exceptions(const Table& target);

// Whoever owns it.
std::optional<Source> find_side_table(const Source& target, SideTableKind which);

// Makes the table if there is none, and adds the columns that it lacks.
Source ensure_side_table(const Table& target, SideTableKind which);

// Makes the exceptions go to a table of this name, in the target's schema.
void name_exception_table(const Table& target, std::string_view name);

// Waits for other transactions that merge rows into the target. Above READ COMMITTED it raises a
// serialization failure if one has committed what this transaction cannot see.
void take_turn(const Table& target);

}  // namespace rinse::pg
