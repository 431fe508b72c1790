#include "core/merge/keyed_table.h"

#include "core/base/host.h"
#include "core/column/hash.h"

namespace rinse::merge {
namespace {

void append(Column& column, Cell cell) {
  column.codes.push_back(is_null(cell) ? null_code : column.dictionary.add(cell));
}

}  // namespace

int64_t digest_of(std::span<const Cell> cells) {
  uint64_t digest = 0;
  for (const Cell cell : cells) digest = hash(cell, digest + (is_null(cell) ? 1 : 0));
  return static_cast<int64_t>(digest);
}

KeyedTable::KeyedTable(const match::Names& names) {
  for (const std::string& name : names) columns_.emplace_back().name = name;
}

bool KeyedTable::add(Cell key, std::span<const Cell> cells) {
  if (find(key)) return false;
  append(keys_, key);
  for (size_t i = 0; i < columns_.size(); ++i) append(columns_[i], cells[i]);
  return true;
}

bool KeyedTable::add(const KeyedTable& other, Row row) {
  return add(other.keys_.cell(row), other.cells(row));
}

std::vector<Cell> KeyedTable::cells(Row row) const {
  std::vector<Cell> cells;
  cells.reserve(columns_.size());
  for (const Column& column : columns_) cells.push_back(column.cell(row));
  return cells;
}

KeyedVerdicts::KeyedVerdicts(Column keys, std::vector<match::Verdict> verdicts)
    : keys_(std::move(keys)), verdicts_(std::move(verdicts)), digests_(keys_.rows()) {
  for (const auto& [row, other, same] : verdicts_) {
    digests_[row] += hash(keys_.cell(other), same ? 1 : 2);
    digests_[other] += hash(keys_.cell(row), same ? 1 : 2);
  }
}

std::vector<match::Verdict> KeyedVerdicts::among(const match::Table& excerpt) const {
  std::vector<match::Verdict> found;
  InterruptTicker ticker;
  for (const match::Verdict& verdict : verdicts_) {
    ticker.tick();
    const std::optional<Row> a = excerpt.keys.dictionary.find(keys_.cell(verdict.row));
    const std::optional<Row> b = excerpt.keys.dictionary.find(keys_.cell(verdict.other_row));
    if (a || b) found.push_back({a ? *a : *b, b ? *b : *a, a && b && verdict.same});
  }
  return found;
}

Vector<Cell> KeyedVerdicts::partners_of(const match::Table& excerpt) const {
  Vector<Cell> partners;
  InterruptTicker ticker;
  for (const match::Verdict& verdict : verdicts_) {
    ticker.tick();
    const Cell a = keys_.cell(verdict.row);
    const Cell b = keys_.cell(verdict.other_row);
    const bool has_a = excerpt.keys.dictionary.find(a).has_value();
    if (has_a != excerpt.keys.dictionary.find(b).has_value()) partners.push_back(has_a ? b : a);
  }
  return partners;
}

uint64_t KeyedVerdicts::digest(Cell key) const {
  const std::optional<Row> row = verdicts_.empty() ? std::nullopt : keys_.dictionary.find(key);
  return row ? digests_[*row] : 0;
}

}  // namespace rinse::merge
