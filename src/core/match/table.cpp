#include "core/match/table.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/sort.h"

namespace rinse::match {
namespace {

Column copy_rows(const Column& column, std::span<const Row> rows) {
  constexpr size_t batch = 1024;
  Column copy{column.name, {}, {}, column.info};
  std::vector<Cell> cells;
  for (size_t first = 0; first < rows.size(); first += batch) {
    check_interrupts();
    cells.clear();
    for (const Row row : rows.subspan(first, std::min(batch, rows.size() - first)))
      cells.push_back(column.cell(row));
    copy.append(cells);
  }
  return copy;
}

}  // namespace

const Column* Table::find(std::string_view name) const {
  const auto found = std::ranges::find(columns, name, &Column::name);
  return found == columns.end() ? nullptr : &*found;
}

const Column& Table::column(std::string_view name) const {
  if (const Column* found = find(name)) return *found;
  refuse_unread_column(name);
}

void refuse_unread_column(std::string_view name) {
  throw Error(sqlstate::invalid_parameter_value,
              "the model compares column " + in_quotes(name) + ", which was not read");
}

uint64_t start_of_key(Cell key) {
  if (key.size() >= UINT8_MAX) return uint64_t{UINT8_MAX} << 56 | key.size();
  return uint64_t{key.size()} << 56 | sort_prefix(key) >> 8;
}

Excerpt::Excerpt(const Table& table, std::span<const Row> rows)
    : keys_(copy_rows(table.keys, rows)), info_(table.info), drawn_from_(table.population()) {
  for (const Column& column : table.columns) columns_.push_back(copy_rows(column, rows));
}

}  // namespace rinse::match
