#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/column/column.h"

namespace rinse::discover {

// Two columns of different tables that hold the same thing.
struct ColumnPair {
  // How the values of one would have to change to be compared with the other's.
  enum class Difference { none, format, coding, unit };

  size_t column;
  size_t other_column;
  double confidence;
  Difference difference;
  std::string why;
};

// Pairs columns by their names, values and formats, each column at most once, in the order of
// `columns`. It reads only their names and dictionaries.
std::vector<ColumnPair> pair_columns(std::span<const Column> columns,
                                     std::span<const Column> other_columns,
                                     double min_confidence = 0.5);

}  // namespace rinse::discover
