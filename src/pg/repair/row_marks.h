#pragma once

#include "core/base/spill.h"
#include "core/repair/knowledge.h"

namespace rinse::pg {

// What the server knows of single rows, kept by their keys until those rows are examined.
class RowMarks {
 public:
  // The query gives the keys of the rows that fail Knowledge::broken_rules[rule].
  void add_failing_rows(size_t rule, const std::string& query);
  void add_repaired_cell(Cell key, size_t column, Cell new_value);

  // Sets what the knowledge has by row. The keys are unique.
  void mark(std::span<const Column> columns, const Column& keys,
            repair::Knowledge& knowledge) const;

 private:
  Spool<spill::Entry> failing_;
  Spool<spill::Entry> repaired_;
};

}  // namespace rinse::pg
