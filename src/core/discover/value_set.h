#pragma once

#include <algorithm>
#include <cstdint>

#include "core/discover/paged_list.h"

namespace rinse::discover {

// The distinct values of a column as 64-bit hashes, with the rows that hold each. They are in
// the order of the hashes, so any first few are a fair sample.
class ValueSet {
 public:
  struct Value {
    uint64_t hash;
    uint64_t rows;
  };
  struct Overlap {
    uint64_t values = 0;
    uint64_t rows = 0;
    uint64_t values_found = 0;
    uint64_t rows_found = 0;

    double value_share() const { return share(values_found, values); }
    double row_share() const { return share(rows_found, rows); }
  };

  ValueSet() = default;
  // In any order; equal hashes are added up.
  explicit ValueSet(Vector<Value> values);
  // In order, each once, with so many rows in all.
  ValueSet(PagedList<Value> values, uint64_t rows) : values_(std::move(values)), rows_(rows) {}

  const PagedList<Value>& values() const { return values_; }
  size_t size() const { return values_.size(); }
  uint64_t rows() const { return rows_; }

  // The hashes that the other set lacks, ascending.
  Vector<uint64_t> missing_from(const ValueSet& other) const;
  // Looks up to `limit` of these values up in the other set.
  Overlap found_in(const ValueSet& other, size_t limit = SIZE_MAX) const;

 private:
  static double share(uint64_t part, uint64_t whole) {
    return static_cast<double>(part) / static_cast<double>(std::max<uint64_t>(whole, 1));
  }

  PagedList<Value> values_;
  uint64_t rows_ = 0;
};

}  // namespace rinse::discover
