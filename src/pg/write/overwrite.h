#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/memory.h"
#include "core/column/arena.h"
#include "core/column/cell.h"
#include "pg/sql/row_key.h"
#include "pg/sql/statement.h"
#include "pg/sql/table.h"
#include "pg/write/bad_rows.h"
#include "pg/write/stamps.h"
#include "pg/write/ties.h"

namespace rinse::pg {

// Writes given values into given rows with the caller's rights, and reads them again when all
// triggers have fired. A row counts as written only if it then holds them, has orphaned no other,
// and has not been made an orphan by a change. Lock the table first, since rows are known by their
// places.
class Overwrite final : private Sieve {
 public:
  enum class Kind : uint8_t {
    // The column's type may round or pad a value.
    change,
    // It may not, but a trigger may stamp the time of the change.
    restore_cells,
    // Nor here, and the rows are inserted.
    restore_rows,
  };
  // Gets the note of a row that could not be written.
  using Refusal = FunctionRef<void(Cell note, const Failure&)>;

  // `record` keeps the log: a statement that reads written (n, key, olds, stored, note), and
  // returns a count for each of its rows. The runs return the sum of those.
  Overwrite(Source table, std::vector<SourceColumn> columns, Kind kind, RowKey key,
            std::string record);

  // The query gives each row's tableoid and ctid, a text[] of the old and one of the new values,
  // and any note. A cell whose two values are the same is left as it is.
  void plan(std::string_view query, const sql::Parameters& parameters = {});

  // All the planned rows in one statement, or else an error.
  uint64_t run();
  // The same, but for the rows that are refused. Those leave no trace, not even with a guard.
  uint64_t run(Refusal refused);

 private:
  struct Row {
    Place place;
    Cell olds;
    Cell news;
    Cell note;
  };

  void attempt(size_t first, size_t count) override;
  void accept(size_t /*first*/, size_t /*count*/) override { recorded_ += last_recorded_; }
  void refuse(size_t row, const Failure& failure) override {
    (*refused_)(rows_[row].note, failure);
  }

  void add_to(RowBuffer& batch, size_t row, const Place& place) const;
  std::string new_value(size_t column) const;
  std::string writing() const;
  std::string written_rows() const;
  void restore_stamps(const RowBuffer& written) const;
  std::string verifying() const;
  void require_parent(const Tie& rule, const RowBuffer& written) const;

  Source table_;
  std::vector<SourceColumn> columns_;
  Kind kind_;
  RowKey key_;
  std::string record_;
  bool has_ties_;
  // The server sees to foreign keys, but only a guard would to these.
  std::vector<Tie> rules_;
  // Whether a row can be updated again before the statement is over.
  bool may_move_;
  // When restoring.
  std::optional<Stamps> stamps_;
  Arena texts_;
  Vector<Row> rows_;
  const Refusal* refused_ = nullptr;
  uint64_t recorded_ = 0;
  uint64_t last_recorded_ = 0;
};

}  // namespace rinse::pg
