#pragma once

#include <span>

#include "core/column/column.h"

namespace rinse::discover {

struct Limits {
  // The share of the rows that may have to go for a key or a dependency to hold.
  double max_error = 0;
  // The most columns in a key or a determinant.
  size_t max_size = SIZE_MAX;

  // The allowance for rounding lets 0.29 of 100 rows be 29.
  uint64_t allowed_among(uint64_t rows) const {
    return static_cast<uint64_t>(max_error * static_cast<double>(rows) + 1e-7);
  }
};

// A key, or the determinant of a dependency.
struct Determinant {
  // Ascending.
  Vector<uint32_t> columns;
  // Unused for a key.
  uint32_t dependent;
  // The fewest rows that must go for it to hold exactly.
  uint64_t exceptions;
};

// All the minimal ones, smallest first, or an error at the memory limit. NULL equals NULL.
Vector<Determinant> find_keys(std::span<const Column> columns, const Limits& limits = {});
Vector<Determinant> find_dependencies(std::span<const Column> columns, const Limits& limits = {});

void sort_smallest_first(Vector<Determinant>& found);

}  // namespace rinse::discover
