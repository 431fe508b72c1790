#pragma once

#include <cstring>
#include <span>
#include <string_view>

#include "core/base/function_ref.h"
#include "core/base/memory.h"
#include "core/column/batch.h"
#include "core/column/cell.h"

namespace rinse {

// Many rows of a relation, with the text of each column packed together. Unlike a Batch it holds
// no pointers, so it can travel between processes, and it has enough work for several threads.
class RowGroup {
 public:
  // A small share of the memory limit.
  static size_t usual_bytes();

  explicit RowGroup(size_t columns, size_t max_bytes = usual_bytes())
      : columns_(columns), max_bytes_(max_bytes) {}

  size_t columns() const { return columns_.size(); }
  size_t rows() const { return row_ends_.size(); }

  // Copies a cell into the row being filled. Set each column, then end the row.
  void set(size_t column, Cell cell) {
    Packed& packed = columns_[column];
    packed.sizes.push_back(is_null(cell) ? null_size : static_cast<uint32_t>(cell.size()));
    bytes_ += sizeof(uint32_t) + cell.size();
    if (!cell.empty()) std::memcpy(packed.extend(cell.size()), cell.data(), cell.size());
  }
  void end_row() { row_ends_.push_back(bytes_ += sizeof(uint64_t)); }

  bool full() const { return bytes_ >= max_bytes_; }
  void clear();

  // Adds these rows to others, which fill up just as they would row by row. `empty` must then
  // clear them.
  void pour_into(RowGroup& group, FunctionRef<void()> empty) const;
  void pour_into(Batch& batch, FunctionRef<void()> empty) const;

  void for_each_batch(FunctionRef<void(const Batch&)> work) const;
  // Hands over each column in order, a stretch at a time. Columns may be on different threads.
  void for_each_column(FunctionRef<void(size_t column, std::span<const Cell>)> work) const;

  // For another process of this machine, which reads the same pieces as were written.
  void write(FunctionRef<void(std::span<const char>)> put) const;
  void read(FunctionRef<void(std::span<char>)> get);

 private:
  static constexpr uint32_t null_size = uint32_t{1} << 31;

  struct Packed {
    // Where the next bytes go.
    char* extend(size_t more) {
      if (more > text.size() - used) grow(more);
      used += more;
      return text.data() + used - more;
    }
    void grow(size_t more);

    Vector<uint32_t> sizes;
    // Never empty, so that an empty text has an address.
    Vector<char> text = Vector<char>(16);
    size_t used = 0;
  };

  static Cell take_cell(const char*& text, uint32_t size);
  std::vector<const char*> starts() const;

  std::vector<Packed> columns_;
  // The value of `bytes_` after each row.
  Vector<uint64_t> row_ends_;
  uint64_t bytes_ = 0;
  size_t max_bytes_;
};

}  // namespace rinse
