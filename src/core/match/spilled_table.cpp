#include "core/match/spilled_table.h"

namespace rinse::match {
namespace {

void unpack(std::string_view cells, size_t columns, Batch& batch) {
  for (size_t i = 0; i < columns; ++i) batch.set(i, spill::take<Cell>(cells));
  batch.end_row();
}

}  // namespace

void SpilledTable::add(std::span<const Cell> row) {
  if (rows() >= INT32_MAX) {
    throw Error(sqlstate::program_limit_exceeded, "cannot match more than 2147483647 rows",
                "Work on a part of the table.");
  }
  cells_.clear();
  for (const Cell cell : row.first(columns_.size())) spill::put(cells_, cell);
  bytes_ += cells_.size();
  rows_.add({start_of_key(row.back()), row.back(), cells_});
}

void SpilledTable::add(const Table& table) {
  std::vector<Cell> cells;
  for (Row row = 0; row < table.rows(); ++row) {
    cells.clear();
    for (const Column& column : table.columns) cells.push_back(column.cell(row));
    cells.push_back(table.keys.cell(row));
    add(cells);
  }
}

void SpilledTable::for_each_batch(FunctionRef<void(const Batch&)> visit) {
  Batch batch(columns_.size());
  for (auto row = read(); row; ++row) {
    unpack(row->payload, columns_.size(), batch);
    if (!batch.full()) continue;
    visit(batch);
    batch.clear();
  }
  if (batch.rows() > 0) visit(batch);
}

std::optional<std::string> SpilledTable::repeated_key() {
  std::optional<std::string> last;
  for (auto row = read(); row; ++row) {
    if (last == row->key) return last;
    last = row->key;
  }
  return std::nullopt;
}

Vector<std::optional<Row>> SpilledTable::find(const Dictionary& keys) {
  Vector<std::optional<Row>> found(keys.size());
  if (found.empty()) return found;
  Row number = 0;
  for (auto row = read(); row; ++row, ++number) {
    if (const std::optional<Code> code = keys.find(row->key)) found[*code] = number;
  }
  return found;
}

LoadedRows::LoadedRows(const SpilledTable& whole)
    : whole_(whole), batch_(whole.columns().size() + 1) {
  for (const std::string& name : whole.columns()) {
    Column& column = columns_.emplace_back();
    column.name = name;
    if (whole.info != nullptr) {
      column.info =
          std::make_shared<const semantics::ColumnInfo>(whole.info->columns[columns_.size() - 1]);
    }
  }
}

void LoadedRows::add(Cell key, std::string_view cells) {
  batch_.set(columns_.size(), key);
  unpack(cells, columns_.size(), batch_);
  if (batch_.full()) flush();
}

void LoadedRows::flush() {
  for (size_t i = 0; i < columns_.size(); ++i) columns_[i].append(batch_.column(i));
  keys_.append(batch_.column(columns_.size()));
  batch_.clear();
}

Table LoadedRows::table() {
  flush();
  batch_ = Batch(0);
  return {columns_, keys_, whole_.info, whole_.rows()};
}

}  // namespace rinse::match
