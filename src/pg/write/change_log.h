#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/column/cell.h"
#include "pg/sql/query.h"
#include "pg/store/run.h"
#include "pg/write/overwrite.h"

// Changing users' tables in a way that rinse.undo can take back. Values and keys are text, as the
// reader and rinse.stable_text print them.
namespace rinse::pg {

struct CellChange {
  Cell key;
  std::string_view column_name;
  // The cell must still hold this.
  Cell value;
  Cell new_value;
};

// Each call runs with the caller's rights, and raises an error if a guard, trigger, constraint or
// policy holds back or alters a change, or if a child would lose its parent.
class ChangeLog {
 public:
  explicit ChangeLog(const store::Run& run) : run_id_(run.id()) {}

  // For a query whose four text columns are those of a CellChange. `key` names a unique column, or
  // else the primary key is used. Returns the number of cells changed.
  uint64_t change_cells(const Source& table, std::optional<std::string_view> key,
                        std::string_view query, const sql::Parameters& parameters = {});
  // The same, but a row that is refused stays as it is, and `refused` gets its key.
  uint64_t try_changing_cells(const Source& table, std::optional<std::string_view> key,
                              std::span<const CellChange> changes, Overwrite::Refusal refused);

  // The queries of these two start with a row's tableoid and ctid, so lock the table first. It
  // needs no key.

  // The query's third column is a text[] of new values, which are undone together or not at all.
  // Returns the number of rows.
  uint64_t change_rows(const Source& table, std::span<const SourceColumn> columns,
                       std::string_view query, const sql::Parameters& parameters);
  // Raises an error unless `count` rows go.
  void delete_rows(const Source& table, std::string_view query, const sql::Parameters& parameters,
                   uint64_t count);

 private:
  uint64_t change_cells(const Source& table, std::optional<std::string_view> key,
                        std::string_view query, const sql::Parameters& parameters,
                        const Overwrite::Refusal* refused);

  int64_t run_id_;
  int32_t steps_ = 0;
};

// Checks that this is a table and that the caller owns it, and keeps other writers out until the
// transaction ends.
void lock_for_change(const Source& table);

}  // namespace rinse::pg
