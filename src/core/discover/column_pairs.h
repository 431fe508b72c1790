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
// `columns`. It reads only their names and dictionaries; core/align adds what the rows show.
std::vector<ColumnPair> pair_columns(std::span<const Column* const> columns,
                                     std::span<const Column* const> other_columns,
                                     double min_confidence = 0.5);

}  // namespace rinse::discover
