#include "pg/merge/table_rows.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/column/hash.h"
#include "pg/runtime/context.h"
#include "pg/sql/as_text.h"
#include "pg/sql/query.h"
#include "pg/sql/reader.h"

namespace rinse::pg {

void for_each_row(std::string_view query, FunctionRef<void(std::span<const Cell>)> visit) {
  std::vector<Cell> cells;
  scan(query, [&](const Batch& batch) {
    cells.resize(batch.columns());
    for (size_t row = 0; row < batch.rows(); ++row) {
      for (size_t i = 0; i < cells.size(); ++i) cells[i] = batch.column(i)[row];
      visit(cells);
    }
  });
}

std::string select_from(const Source& table, std::span<const SourceColumn> columns) {
  return fmt::format("SELECT {} FROM {}", column_list(columns), table.sql_name());
}

uint64_t digest_of(std::span<const Cell> cells) {
  uint64_t digest = 0;
  for (const Cell cell : cells) digest = hash(cell, digest + (is_null(cell) ? 1 : 0));
  return digest;
}

RowWriter::RowWriter(const Source& table, std::span<const SourceColumn> columns, Action action)
    : table_name_(table.name()), action_(action), columns_(columns.size()) {
  const std::string rows = fmt::format("(SELECT {}) r", list_of(columns.size(), [](size_t i) {
                                         return fmt::format("pg_catalog.unnest(${}) c{}", i + 1, i);
                                       }));
  const auto value = [&](size_t i) { return sql::from_text(fmt::format("r.c{}", i), columns[i]); };
  const std::string same_key = fmt::format("t.{} = {}", quote_name(columns[0].name), value(0));
  switch (action) {
    case Action::insert:
      statement_ = fmt::format("INSERT INTO {} ({}) SELECT {} FROM {}", table.sql_name(),
                               column_list(columns), list_of(columns.size(), value), rows);
      break;
    case Action::update:
      statement_ = fmt::format("UPDATE {} t SET ({}) = ROW({}) FROM {} WHERE {}", table.sql_name(),
                               column_list(columns.subspan(1)),
                               list_of(columns.size() - 1, [&](size_t i) { return value(i + 1); }),
                               rows, same_key);
      break;
    case Action::remove:
      statement_ =
          fmt::format("DELETE FROM {} t USING {} WHERE {}", table.sql_name(), rows, same_key);
      break;
  }
}

void RowWriter::add(std::span<const Cell> cells) {
  constexpr size_t batch_bytes = 4 << 20;
  for (size_t i = 0; i < columns_.size(); ++i) {
    columns_[i].push_back(is_null(cells[i]) ? cells[i] : texts_.copy(cells[i]));
    bytes_ += sizeof(Cell) + cells[i].size();
  }
  if (bytes_ >= batch_bytes) flush();
}

void RowWriter::flush() {
  if (columns_[0].empty()) return;
  const size_t rows = columns_[0].size();
  const ScratchContext scratch;
  sql::Parameters arrays;
  for (Vector<Cell>& cells : columns_) {
    arrays.push_back(sql::text_array(cells));
    cells.clear();
  }
  const uint64_t written = sql::execute(statement_, arrays);
  // A cascade may have deleted a row already.
  if (written < rows && action_ != Action::remove) {
    throw Error(ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION,
                fmt::format("a guard or trigger of {} held back {} of the rows to be written",
                            in_quotes(table_name_), rows - written),
                "Nothing was merged. Correct the source, or give the rule on_fail => 'flag'.");
  }
  texts_.clear();
  bytes_ = 0;
}

}  // namespace rinse::pg
