#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/function_ref.h"
#include "core/match/model.h"
#include "core/match/table.h"

namespace rinse::merge {

using match::Row;
using RowVisitor = FunctionRef<void(Cell key, std::span<const Cell> cells)>;

// Of a row's values. It may be stored.
int64_t digest_of(std::span<const Cell> cells);
using DigestVisitor = FunctionRef<void(int64_t digest, std::span<const Cell> cells)>;

// Some rows of a relation, each of which is found by its key.
class KeyedTable {
 public:
  explicit KeyedTable(const match::Names& names);

  // False, and nothing is added, if it has the key already.
  bool add(Cell key, std::span<const Cell> cells);
  // From a table with the same columns.
  bool add(const KeyedTable& other, Row row);

  Row rows() const { return static_cast<Row>(keys_.rows()); }
  std::optional<Row> find(Cell key) const { return keys_.dictionary.find(key); }
  std::vector<Cell> cells(Row row) const;
  match::Table table() const { return {columns_, keys_}; }

 private:
  std::vector<Column> columns_;
  // A key's code is its row.
  Column keys_;
};

// The verdicts on a relation, by the keys of their rows.
class KeyedVerdicts {
 public:
  // `verdicts` are about the rows that have these keys.
  KeyedVerdicts(Column keys, std::vector<match::Verdict> verdicts);

  size_t size() const { return verdicts_.size(); }
  // Those about an excerpt. A row whose partner is not there gets a verdict with itself, which
  // binds nothing but keeps it a record of its own, as in the whole relation.
  std::vector<match::Verdict> among(const match::Table& excerpt) const;
  // The partners that an excerpt lacks.
  Vector<Cell> partners_of(const match::Table& excerpt) const;

  // Changes with the verdicts about a row. It is 0 for one that has none.
  uint64_t digest(Cell key) const;

 private:
  Column keys_;
  std::vector<match::Verdict> verdicts_;
  Vector<uint64_t> digests_;
};

}  // namespace rinse::merge
