#pragma once

#include <optional>

#include "core/base/spill.h"
#include "core/column/batch.h"
#include "core/discover/dependencies.h"

// Keys and dependencies of a table of any size, with the same answer as in memory.
//
// A table that outgrows memory goes to a temporary file, as a 64-bit hash of each cell. The search
// then tests a set of columns on the first rows, which stay in memory, and on the pairs of rows
// that have refuted earlier sets. Only a set that survives both is verified on the whole file, and
// a pair that refutes it there is remembered.
namespace rinse::discover {

class SearchedTable {
 public:
  explicit SearchedTable(size_t columns);
  void add(const Batch& batch);

  uint64_t rows() const { return rows_; }
  Vector<Determinant> keys(const Limits& limits) const;
  Vector<Determinant> dependencies(const Limits& limits) const;

 private:
  void move_to_file();

  size_t room_;
  uint64_t rows_ = 0;
  // All the rows, or beside a file, the first of them.
  std::vector<Column> columns_;
  std::optional<spill::Tape> file_;
};

}  // namespace rinse::discover
