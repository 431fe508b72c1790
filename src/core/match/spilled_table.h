#pragma once

#include <optional>

#include "core/base/function_ref.h"
#include "core/base/spill.h"
#include "core/column/batch.h"
#include "core/match/model.h"
#include "core/match/table.h"

namespace rinse::match {

// A table in a temporary file. Its rows are numbered in the order of their keys.
class SpilledTable {
 public:
  explicit SpilledTable(Names columns, size_t room = spill::room())
      : columns_(std::move(columns)), rows_(room) {}

  // A cell for each column, and then the key, which is not NULL.
  void add(std::span<const Cell> row);
  void add(const Table& table);

  const Names& columns() const { return columns_; }
  uint64_t rows() const { return rows_.size(); }
  size_t mean_bytes() const { return bytes_ / std::max<uint64_t>(rows(), 1); }
  // An entry has a row's key, and its cells as the payload.
  Sorter<spill::Entry>::Reader read() { return rows_.read(); }
  void for_each_batch(FunctionRef<void(const Batch&)> visit);

  std::optional<std::string> repeated_key();
  // By the code of each key: its row, if there is one.
  Vector<std::optional<Row>> find(const Dictionary& keys);

  // What its columns hold. Fitting needs it.
  const semantics::TableInfo* info = nullptr;

 private:
  Names columns_;
  Sorter<spill::Entry> rows_;
  uint64_t bytes_ = 0;
  std::string cells_;
};

// Some rows of a spilled table, in memory again.
class LoadedRows {
 public:
  explicit LoadedRows(const SpilledTable& whole);

  void add(Cell key, std::string_view cells);
  // After the last add().
  Table table();

 private:
  void flush();

  const SpilledTable& whole_;
  std::vector<Column> columns_;
  Column keys_;
  Batch batch_;
};

}  // namespace rinse::match
