#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/profile/stats.h"

// The table that a source's rows call for.
namespace rinse::profile {

struct ColumnDesign {
  // With a size, where the type takes one.
  std::string type;
  bool not_null = false;
  // Unique also once converted, and of a kind that keys are.
  bool can_be_key = false;
  // The rows whose value is of another kind.
  uint64_t misfits = 0;
};

// For a column that is read as `type`.
ColumnDesign design_column(const Summary& summary, const Stats& stats, const std::string& type);

// For a column whose summary is only a sketch: it can be a key if this holds, and no two of its
// values have the same hash.
bool is_of_key_kind(const Summary& summary, const Stats& stats);
uint64_t hash_as_key(std::string_view value, const Stats& stats);

// Lower case with underscores, each different, and short enough for PostgreSQL in any encoding.
std::vector<std::string> tidy_names(std::span<const std::string> names);

}  // namespace rinse::profile
