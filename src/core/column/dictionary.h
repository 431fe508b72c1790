#pragma once

#include <optional>
#include <span>

#include "core/base/memory.h"
#include "core/column/arena.h"
#include "core/column/cell.h"

namespace rinse {

// The distinct values of a column with their counts, numbered in the order they first came.
// That order follows the rows, so a result must not depend on it.
class Dictionary {
 public:
  Code add(std::string_view value, uint64_t count = 1);
  // Much faster than one by one on a large dictionary. A NULL cell gets null_code.
  void add(std::span<const Cell> cells, std::span<Code> codes);

  std::optional<Code> find(std::string_view value) const;
  std::string_view value(Code code) const { return entries_[code].value; }
  uint64_t count(Code code) const { return entries_[code].count; }
  void prefetch(Code code) const { memory::prefetch(&entries_[code]); }
  Code size() const { return static_cast<Code>(entries_.size()); }
  size_t bytes() const;

  // Commonest first; equal counts in the order of their bytes.
  Vector<Code> codes_by_count() const;

 private:
  struct Entry {
    std::string_view value;
    uint64_t count;
  };
  struct Slot {
    uint32_t hash = 0;
    Code code = null_code;
  };

  size_t slot_of(std::string_view value, uint32_t hash) const;
  Code insert(std::string_view value, uint32_t hash, uint64_t count);
  void make_room(size_t more);

  Arena arena_;
  Vector<Entry> entries_;
  Vector<Slot> slots_;
};

}  // namespace rinse
