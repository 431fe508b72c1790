#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/function_ref.h"
#include "core/column/cell.h"
#include "core/column/hash.h"
#include "core/drift/summary.h"

namespace rinse::drift {

// Summarises rows in one pass and bounded memory. It keeps the distinct rows with the smallest
// hashes, and counts their copies. That is a fair sample whatever the order of the rows, and all
// that most rows cost is their hash.
class Sampler {
 public:
  // Of the columns that are measured.
  explicit Sampler(std::vector<std::string> names);

  // The sum of these over a row's cells that are not NULL identifies the row.
  uint64_t hash_of(size_t column, std::string_view bytes) const {
    return bytes.empty() ? 0 : hash(bytes, seeds_[column]);
  }

  // `cell` is called only for a row that enters the sample.
  void add(uint64_t sum_of_hashes, FunctionRef<Cell(size_t column)> cell) {
    const uint64_t row = hash({reinterpret_cast<const char*>(&sum_of_hashes), sizeof(uint64_t)});
    ++rows_;
    digest_ += row;
    if (row <= threshold_) keep(row, cell);
  }

  Summary summary() const;

 private:
  struct Row {
    uint64_t copies = 0;
    // The start of each value, one after another.
    std::string text;
    struct Extent {
      uint32_t end;
      uint32_t full_length;
    };
    std::vector<Extent> extents;
  };

  void keep(uint64_t hash, FunctionRef<Cell(size_t)> cell);

  std::vector<std::string> names_;
  std::vector<uint64_t> seeds_;
  size_t capacity_;
  uint64_t rows_ = 0;
  uint64_t digest_ = 0;
  uint64_t threshold_ = UINT64_MAX;
  std::map<uint64_t, Row> sample_;
};

}  // namespace rinse::drift
