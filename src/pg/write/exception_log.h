#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pg/sql/json.h"
#include "pg/sql/statement.h"
#include "pg/sql/table.h"

namespace rinse::pg {

// One thing that is wrong with a row.
struct Reason {
  std::vector<std::string> columns;
  // Such as "type", "unique" or "rule".
  std::string kind;
  // The name of the rule or constraint, if it has one.
  std::string rule;
  std::string text;
};
using Reasons = std::vector<Reason>;

bool is_named(const SourceColumn& column, const Reasons& reasons);

// For rinse_comment.
std::string comment_on(const Reasons& reasons);
void write_reasons(JsonWriter& json, const Reasons& reasons);

// What retry must know of the call that a row came from. Each list is by the target's columns.
struct Provenance {
  // Empty when the rows have every column.
  std::vector<bool> given = {};
  // A date order or a decimal mark, or empty.
  std::vector<std::string> conventions = {};
  std::vector<std::string> upsert_on = {};
  bool keep_history = true;
  std::vector<std::string> dirty_column = {};
  std::vector<std::string> newer_by = {};
  // The name of the relation that was loaded.
  std::string source = {};
  // For an upsert: when it began, as load::present_horizon() gives that.
  std::vector<std::string> horizon = {};
};

// A column that is not `given` is left out while it is NULL.
void write_image(JsonWriter& json, const Table& target, const Image& image,
                 const std::vector<bool>& given = {});

// Empties the cells that a row of the exception table has no room for, sparing those that the
// reasons name, and returns their columns. Their values are in rinse_original, where retry finds
// them.
std::vector<std::string> omit_excess(const Table& target, Image& cells, const Reasons& reasons);

struct Exception {
  // "insert", "update", "flag", "sweep" or "load".
  std::string_view origin;
  const Image& values;
  const Reasons& reasons;
  // The row in the table that a correction is to be written over.
  const Image* stored = nullptr;
  // The row as it came, if `values` has had replacements.
  const Image* original = nullptr;
  // Rows with the same values and the same `source` are repeats. Without it there are none.
  std::optional<std::string_view> source = {};
  // For an upsert: the given cells of the table's row with this key. Empty if there is no such row.
  const Image* met = nullptr;
  // For a load with a key: the cells of that, converted, if they could be.
  const Image* sought = nullptr;
  // For a load: the key or the number of the source's row.
  Cell source_row = {};
  // For an upsert with newer_by: the value of that column, converted, if it could be.
  Cell as_of = {};
};

// The `source` of rows that are in the table.
constexpr std::string_view stored_rows = "stored";

// The number of the last load before the run `run_id`, or 0.
int64_t last_load_into(const Table& target, int64_t run_id);

// Writes to a target's exception table, as its owner.
class ExceptionLog {
 public:
  // Which exceptions of earlier runs stand in for a repeat, each for one.
  enum class Repeats { none, open, unresolved };

  // With a `key`, a resolved one stands in too, while the target has a row with its key that no
  // other load has changed.
  explicit ExceptionLog(const Table& target, int64_t run_id = 0, Repeats repeats = Repeats::none,
                        const std::vector<SourceColumn>& key = {});

  const Source& table() const { return table_; }

  void add(const Exception& exception);
  // Returns how many rows have been written so far; the rest were repeats.
  uint64_t flush();

  // For a guard: the table's row with these values is being overwritten, and with it its exception.
  void close_flag(const Image& stored, std::string_view status);

  // Corrects the rows of this run, if they were logged before all was known of the columns.
  void restate_conventions(std::vector<std::string> conventions);

  Provenance provenance;

 private:
  std::string statement_text(Repeats repeats, const std::vector<SourceColumn>& key) const;
  void write_conventions(JsonWriter& json) const;
  Value details_of(const Exception& exception, const std::vector<std::string>& omitted) const;

  const Table& target_;
  Source table_;
  int64_t run_id_;
  RowBuffer batch_;
  Statement insert_;
  std::optional<Statement> close_flag_;
  uint64_t written_ = 0;
};

}  // namespace rinse::pg
