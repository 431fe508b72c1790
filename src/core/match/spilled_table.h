#pragma once

#include <optional>

#include "core/base/function_ref.h"
#include "core/base/spill.h"
#include "core/column/batch.h"
#include "core/match/model.h"
#include "core/match/table.h"

namespace rinse::match {

// Other servers that hold rows of a table, and can make their blocking keys.
class KeyMakers {
 public:
  using Visitor = FunctionRef<void(Cell key, std::string_view packed)>;

  virtual ~KeyMakers() = default;
  // Shows any of the rows, in any order, with what RowKeys::pack() gives.
  virtual void for_each_row(const Model& model, Visitor visit) = 0;
  // For so many of them, that was made from other values than were read.
  virtual void reject(uint64_t rows) = 0;
};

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
  // In order, each row with what RowKeys::pack() gives for the model's first table or its second.
  void for_each_with_keys(const Model& model, size_t side, size_t room,
                          FunctionRef<void(const spill::Entry&, std::string_view packed)> visit);

  std::optional<std::string> repeated_key();
  // By the code of each key: its row, if there is one.
  Vector<std::optional<Row>> find(const Dictionary& keys);

  // What its columns hold. Fitting needs it.
  const semantics::TableInfo* info = nullptr;
  // The keys that they do not give are made here.
  std::shared_ptr<KeyMakers> shards;

 private:
  Names columns_;
  Sorter<spill::Entry> rows_;
  uint64_t bytes_ = 0;
  std::string cells_;
};

// The cells in the payload of a row.
void unpack(std::string_view payload, std::vector<Cell>& cells);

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
