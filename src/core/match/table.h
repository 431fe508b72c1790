#pragma once

#include <span>

#include "core/column/column.h"

namespace rinse::match {

using Row = uint32_t;

// The rows to match. Their keys only break ties and number the clusters, so that neither depends
// on the order of rows.
struct Table {
  std::span<const Column> columns;
  const Column& keys;

  size_t rows() const { return keys.rows(); }
};

// Shorter keys first, which puts whole numbers in their order.
inline bool key_before(Cell a, Cell b) {
  return a.size() != b.size() ? a.size() < b.size() : a < b;
}

// Somebody's word on two rows of one table.
struct Verdict {
  Row row;
  Row other_row;
  bool same;
};

}  // namespace rinse::match
