#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/function_ref.h"
#include "core/base/memory.h"

namespace rinse::discover {

// A set of column numbers below a bound. Sets that meet have the same bound.
class ColumnSet {
 public:
  explicit ColumnSet(size_t columns) : words_((columns + 63) / 64) {}

  void add(size_t column) { words_[column / 64] |= uint64_t{1} << column % 64; }
  void remove(size_t column) { words_[column / 64] &= ~(uint64_t{1} << column % 64); }
  bool has(size_t column) const { return (words_[column / 64] >> column % 64 & 1) != 0; }

  size_t size() const { return shared_with(*this); }
  size_t shared_with(const ColumnSet& other) const {
    size_t count = 0;
    for (size_t i = 0; i < words_.size(); ++i) count += std::popcount(words_[i] & other.words_[i]);
    return count;
  }
  bool contains(const ColumnSet& other) const {
    for (size_t i = 0; i < words_.size(); ++i) {
      if ((other.words_[i] & ~words_[i]) != 0) return false;
    }
    return true;
  }

 private:
  Vector<uint64_t> words_;
};

// A property of sets of columns that no further column can spoil, such as being a key.
class Property {
 public:
  // Tests these columns. If they fall short, adds to `needs` at least one set that has none of
  // them, and of which every set with the property has a column.
  virtual bool holds(std::span<const uint32_t> columns, std::vector<ColumnSet>& needs) = 0;

 protected:
  ~Property() = default;
};

// Calls `found` for each minimal set of `candidates`, of up to `max_size` columns, that has the
// property, right after the test that showed it.
void find_minimal_sets(Property& property, std::span<const uint32_t> candidates, size_t columns,
                       size_t max_size, FunctionRef<void(std::span<const uint32_t>)> found);

}  // namespace rinse::discover
