#pragma once

#include <set>

#include "core/column/parts.h"
#include "core/discover/rule.h"

// Counting rules on all the rows of a table that is not in memory. The rules are about the fields
// of a sample, which also say how values are read.
namespace rinse::discover {

struct RuleCounts {
  uint64_t tested = 0;
  uint64_t failed = 0;
  // As detail() gives it.
  std::string detail = {};
  // For a rule about single rows: the lowest few hashes of those that fail.
  std::set<uint64_t> failing = {};
};

std::vector<RuleCounts> count_in_table(const Parts& table, const Fields& sample,
                                       std::span<const Rule> rules);

// The rule that the column's values count up, if they do. It is not counted yet.
std::optional<Rule> sequence_in_table(const Parts& table, const Fields& sample, size_t column);

}  // namespace rinse::discover
