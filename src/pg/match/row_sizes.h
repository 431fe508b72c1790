#pragma once

#include <algorithm>

#include "core/column/batch.h"
#include "core/match/spilled_matcher.h"

namespace rinse::pg {

// Measures some rows of a table, so that a refusal can say how much memory they all need.
class RowSizes {
 public:
  void add(const Batch& batch) {
    for (size_t i = 0; i < batch.columns(); ++i) {
      for (const Cell cell : batch.column(i)) bytes_ += cell.size();
    }
    columns_ = batch.columns();
    rows_ += batch.rows();
  }

  uint64_t rows() const { return rows_; }
  size_t bytes_to_fit(uint64_t all_rows) const {
    return match::bytes_to_fit(all_rows, columns_, bytes_ / std::max<uint64_t>(rows_, 1));
  }

 private:
  uint64_t rows_ = 0;
  size_t columns_ = 0;
  size_t bytes_ = 0;
};

}  // namespace rinse::pg
