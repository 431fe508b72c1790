#pragma once

#include <optional>

#include "pg/rules/table.h"

// The tables beside a target that hold its rows: they have its owner, and start out private.
namespace rinse::pg::rules {

enum class Companion { exceptions, history };

// As the repository calls it.
const char* purpose_of(Companion which);

// Whether an exception table has this column whatever its target.
bool is_exception_column(std::string_view name);

// Raises an error if the target has too many columns, or one of those.
void require_room_for_exceptions(const Table& target);

// Whoever owns it.
std::optional<Source> find_companion(const Source& target, Companion which);

// Makes the table if there is none, and adds the columns that it lacks.
Source ensure_companion(const Table& target, Companion which);

// Makes the exceptions go to a table of this name, in the target's schema.
void name_exception_table(const Table& target, std::string_view name);

// Waits for other transactions that merge rows into the target. Above READ COMMITTED it raises a
// serialization failure if one has committed what this transaction cannot see.
void take_turn(const Table& target);

}  // namespace rinse::pg::rules
