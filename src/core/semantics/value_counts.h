#pragma once

#include "core/base/function_ref.h"
#include "core/base/spill.h"
#include "core/column/batch.h"
#include "core/semantics/describe.h"

namespace rinse::semantics {

// Counts the values of a table of any size, for the description that it would get in memory. A
// column with too many values goes through a sort, and keeps only those that are drawn.
class ValueCounts {
 public:
  explicit ValueCounts(std::span<const std::string> names, size_t room = spill::room());

  void add(const Batch& batch);
  // Once, after the last add(). It points into this object and the names.
  std::vector<ColumnEvidence> evidence();

 private:
  void write_out(size_t column);
  void for_each_value(FunctionRef<void(size_t column, std::string_view, uint64_t count)> visit);

  size_t room_;
  std::vector<ColumnEvidence> columns_;
  std::vector<Dictionary> values_;
  Sorter<spill::Entry> written_;
};

}  // namespace rinse::semantics
