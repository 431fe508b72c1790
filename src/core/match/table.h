#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/column/column.h"

namespace rinse::semantics {
struct TableInfo;
}

namespace rinse::match {

using Row = uint32_t;

// The rows to match. Their keys only break ties and number the clusters, so that neither depends
// on the order of rows.
struct Table {
  std::span<const Column> columns;
  const Column& keys;
  // What its columns hold, in their order. Without it, fitting describes them by itself.
  const semantics::TableInfo* info = nullptr;
  // If these are only some rows of a relation: how many that has.
  uint64_t drawn_from = 0;

  size_t rows() const { return keys.rows(); }
  uint64_t population() const { return drawn_from > 0 ? drawn_from : rows(); }
  const Column* find(std::string_view name) const;
  // Raises an error if there is none.
  const Column& column(std::string_view name) const;
};

[[noreturn]] void refuse_unread_column(std::string_view name);

// One table in which to find duplicates, or two to link.
using Tables = std::span<const Table>;

// A copy of some rows of a table.
class Excerpt {
 public:
  Excerpt(const Table& table, std::span<const Row> rows);
  Table table() const { return {columns_, keys_, info_, drawn_from_}; }

 private:
  std::vector<Column> columns_;
  Column keys_;
  const semantics::TableInfo* info_;
  uint64_t drawn_from_;
};

// Shorter keys first, which puts whole numbers in their order.
inline bool key_before(Cell a, Cell b) {
  return a.size() != b.size() ? a.size() < b.size() : a < b;
}

// A number that rises with that order. Its length and first bytes settle nearly every comparison,
// and leave the rest to the order of bytes.
uint64_t start_of_key(Cell key);

// Somebody's word on two rows. With two tables, the other row is of the second.
struct Verdict {
  Row row;
  Row other_row;
  bool same;
};

}  // namespace rinse::match
