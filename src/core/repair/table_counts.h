#pragma once

#include <optional>

#include "core/column/parts.h"

namespace rinse::repair {

// How many rows of a whole table have each value of each of its parts.
class TableCounts {
 public:
  // For the columns that are marked.
  TableCounts(Parts::Dealt& parts, const std::vector<bool>& is_counted);

  uint64_t distinct(size_t column) const { return distinct_[column]; }
  // By code. Ask in the order of the parts, and of the columns in each.
  Vector<uint32_t> of(size_t part, size_t column, const Dictionary& values);

 private:
  struct Count {
    // The value's hash, or the part and column.
    uint64_t order;
    Code code;
    uint32_t rows;
    uint32_t part;
    uint32_t column;

    uint64_t number() const { return order; }
    bool operator<(const Count& other) const { return order < other.order; }
  };

  uint64_t place_of(size_t part, size_t column) const { return part * distinct_.size() + column; }

  std::vector<uint64_t> distinct_;
  // Only for the values that are in several parts.
  Sorter<Count> shared_;
  std::optional<Sorter<Count>::Reader> next_;
};

}  // namespace rinse::repair
