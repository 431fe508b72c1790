#pragma once

#include <span>

#include "core/column/column.h"

// Discovering the structure of a table from its rows.
//
// A key is a set of columns in which no two rows agree. A dependency X -> A holds when rows that
// agree in the columns X also agree in A. Either is approximate if it holds once a few rows are
// taken out (the error g3 of Kivinen and Mannila, "Approximate inference of functional dependencies
// from relations", 1995).
//
// There are too many sets of columns to try. But two rows that break a candidate teach something:
// every answer must include a column in which those two differ. The minimal answers are the minimal
// sets that meet all such lessons, or hitting sets. column_sets.h enumerates those, and
// determines.h tests each on the rows, grouped by their values (partition.h); a test that fails
// adds lessons. This follows Birnick et al., "Hitting set enumeration with partial information for
// unique column combination discovery", 2020.
//
// The rest of the area: suggest.h proposes rules that the rows nearly obey, foreign_keys.h finds
// references between tables, and searched_table.h and table_rules.h serve tables that do not fit in
// memory, by searching a sample and verifying on all rows.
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
