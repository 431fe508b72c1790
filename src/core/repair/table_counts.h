#pragma once

#include <optional>

#include "core/column/parts.h"
#include "core/repair/word_counts.h"

namespace rinse::repair {

// How many rows of a whole table have each value, and each long word, of each of its parts.
class TableCounts {
 public:
  enum class Wanted : uint8_t { nothing, values, values_and_words };

  // `wanted` is by column.
  TableCounts(Parts::Dealt& parts, std::span<const Wanted> wanted);

  uint64_t distinct(size_t column) const { return distinct_[2 * column]; }
  // By code. Ask in the order of the parts, and of the columns in each.
  Vector<uint32_t> of(size_t part, size_t column, const Dictionary& values);
  // Right after that.
  WordCounts words_of(size_t part, size_t column);

 private:
  struct Count {
    // The value's hash, or the part and list.
    uint64_t order;
    // For a word, its hash.
    Code code;
    uint32_t rows;
    uint32_t part;
    // Each column has two: its values, then its words.
    uint32_t list;

    uint64_t number() const { return order; }
    bool operator<(const Count& other) const { return order < other.order; }
  };

  uint64_t place_of(size_t part, size_t list) const { return part * distinct_.size() + list; }

  std::vector<uint64_t> distinct_;
  // Only for the values that are in several parts.
  Sorter<Count> shared_;
  std::optional<Sorter<Count>::Reader> next_;
};

}  // namespace rinse::repair
