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
  // What the reader should know; it holds none of the user's text.
  std::string remark;
};

ColumnDesign design_column(const Summary& summary, std::string_view name);

// Lower case with underscores, each different, and short enough for PostgreSQL in any encoding.
std::vector<std::string> tidy_names(std::span<const std::string> names);

}  // namespace rinse::profile
