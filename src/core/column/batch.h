#pragma once

#include <algorithm>
#include <span>

#include "core/base/memory.h"
#include "core/column/arena.h"
#include "core/column/cell.h"

namespace rinse {

// Some rows of a relation, column by column, bounded in cells and in bytes.
class Batch {
 public:
  explicit Batch(size_t columns)
      : columns_(columns),
        capacity_(std::clamp<size_t>(max_cells / std::max<size_t>(columns, 1), 1, max_rows)),
        cells_(columns * capacity_) {}

  size_t columns() const { return columns_; }
  size_t rows() const { return rows_; }
  std::span<const Cell> column(size_t index) const {
    return {cells_.data() + index * capacity_, rows_};
  }

  // Copies a cell into the row being filled. Set each column, then end the row.
  void set(size_t column, Cell cell) {
    cells_[column * capacity_ + rows_] = is_null(cell) ? cell : arena_.copy(cell);
    bytes_ += cell.size();
  }
  void end_row() { ++rows_; }

  bool full() const { return rows_ == capacity_ || bytes_ >= max_bytes; }
  void clear() {
    arena_.clear();
    rows_ = bytes_ = 0;
  }

 private:
  static constexpr size_t max_rows = 2048;
  static constexpr size_t max_cells = 16384;
  static constexpr size_t max_bytes = 256 << 10;

  size_t columns_;
  size_t capacity_;
  size_t rows_ = 0;
  size_t bytes_ = 0;
  Vector<Cell> cells_;
  Arena arena_;
};

}  // namespace rinse
