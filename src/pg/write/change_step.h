#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/choice.h"
#include "pg/sql/source.h"

// The stored form of the undo log, shared by what writes it and what reads it. The repository
// describes each logged statement; the values lie in a side table of the table that it changed.
namespace rinse::pg {

struct ChangeStep {
  enum class Kind : uint8_t {
    // An entry of the log for each cell, with its column's place in `columns`.
    cells,
    // The same, but the cells of one row stand or fall together.
    rows,
    // An entry for each row, whose old value is an array of all `columns`.
    deletion,
  };

  int64_t run_id;
  int32_t number;
  Kind kind;
  Source table;
  // What finds a row again after the change; it need not be unique. Empty when a part of it has
  // been dropped.
  std::vector<SourceColumn> key;
  // Without a value where the column has been dropped.
  std::vector<std::optional<SourceColumn>> columns;

  // SQL that is true for this step's entries.
  std::string entries() const;
};

// Stores the step, and returns the table for its entries, which is made if need be.
Source begin_step(const ChangeStep& step);
void forget_step(const ChangeStep& step);

// The last step first. Raises an error for an unknown run, or unless the caller owns the tables.
std::vector<ChangeStep> steps_of(int64_t run_id);

// Raises an error if it has been dropped.
Source log_of(const Source& table);

}  // namespace rinse::pg

template <>
struct rinse::Choices<rinse::pg::ChangeStep::Kind> {
  static constexpr std::string_view argument = "kind of change";
  static constexpr std::array<std::string_view, 3> names = {"cells", "rows", "deletion"};
};
