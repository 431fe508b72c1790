#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/column/cell.h"
#include "pg/sql/query.h"
#include "pg/store/run.h"

// Changing users' tables in a way that rinse.undo can take back. Values and keys are text, as the
// reader and rinse.stable_text print them.
namespace rinse::pg {

struct CellChange {
  Cell key;
  std::string_view column_name;
  // The cell is passed over unless it still holds this.
  Cell value;
  Cell new_value;
};

// Each call is one statement, run with the caller's rights, so triggers and constraints apply.
class ChangeLog {
 public:
  explicit ChangeLog(const store::Run& run) : run_id_(run.id()) {}

  // `key` names a unique column, or else the primary key is used. Returns the cells changed.
  uint64_t change_cells(const Source& table, std::optional<std::string_view> key,
                        std::span<const CellChange> changes);
  // The same for a query whose four text columns are those of a CellChange.
  uint64_t change_cells(const Source& table, std::optional<std::string_view> key,
                        std::string_view query, const sql::Parameters& parameters = {});

  // The queries of these two start with a row's tableoid and ctid, so lock the table first. It
  // needs no key. They return the number of rows.

  // The query's third column is a text[] of new values, which are undone together or not at all.
  uint64_t change_rows(const Source& table, std::span<const SourceColumn> columns,
                       std::string_view query, const sql::Parameters& parameters);
  // What a cascade does is not logged: see first that no row refers to these.
  uint64_t delete_rows(const Source& table, std::string_view query,
                       const sql::Parameters& parameters);

 private:
  int64_t run_id_;
  int32_t steps_ = 0;
};

// Checks that this is a table and that the caller owns it, and keeps other writers out until the
// transaction ends.
void lock_for_change(const Source& table);

}  // namespace rinse::pg
