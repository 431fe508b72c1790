#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/choice.h"
#include "pg/sql/table.h"

// The stored form of the undo log, shared by what writes it and what reads it. The repository
// describes each logged statement; the values lie in a side table of the table that it changed.
namespace rinse::pg {

struct ChangeStep {
  enum class Kind : uint8_t {
    // An entry of the log for each cell, with its column's place in `columns`.
    cells,
    // The same, but the logged cells of one row stand or fall together.
    rows,
    // An entry for each row, whose old value is an array of all `columns`.
    deletion,
    // Entries at place 0, whose new values list fingerprints with spaces between: of a row's
    // `columns`, directly followed by that of its `key`.
    insertion,
    // A load has logged or closed exceptions, which name its run. It has no entries of its own.
    exceptions,
    // An entry for each exception that a retry has let in. Its old value is its row as JSON,
    // and its new one a digest of what the retry made of that.
    retried,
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
bool has_log(const Source& table);
// For a caller that need not own the table, and has not locked it.
void make_log(const Table& table);

// Forgets the steps of the table's loads and retries that are older than an interval. That takes a
// scan of the log, so it waits until one of them is older by a tenth.
void forget_loads(const Source& table, const Value& older_than);

}  // namespace rinse::pg

template <>
struct rinse::Choices<rinse::pg::ChangeStep::Kind> {
  static constexpr std::string_view argument = "kind of change";
  static constexpr std::array<std::string_view, 6> names = {"cells",     "rows",       "deletion",
                                                            "insertion", "exceptions", "retried"};
};
