#pragma once

#include "core/base/spill.h"
#include "core/column/arena.h"
#include "pg/write/change_log.h"

namespace rinse::pg {

// The replacements of a run, made a batch of whole rows at a time.
class Replacements {
 public:
  explicit Replacements(const Source& source) : source_(source) {}

  // `row` is the same for the cells of one row. `column` is a place in Source::columns().
  void add(uint64_t row, Cell key, size_t column, Cell value, Cell new_value);
  uint64_t size() const { return by_row_.size(); }

  // Returns how many were made.
  uint64_t make(ChangeLog log, std::optional<std::string_view> key);

 private:
  Vector<CellChange> read_batch(Sorter<spill::Entry>::Reader& next, Arena& texts) const;

  const Source& source_;
  Sorter<spill::Entry> by_row_{spill::room() / 2};
};

}  // namespace rinse::pg
