#pragma once

#include "core/column/parts.h"
#include "core/discover/suggest.h"

// The rules of a table of any size.
//
// In a large table they are searched for in one part, and counted on all rows. The rows that break
// a rule which that part hardly does are then added to it, and the search is made again: so a rare
// value can join a domain, and a lone outlier still shows. Keys and dependencies with few rows in
// each group are searched for in a part that is dealt by their first column.
namespace rinse::discover {

// A rule as its user reads it.
struct WrittenRule {
  RuleKind kind;
  std::string name;
  std::string definition;
  double confidence;
  uint64_t failed;
  std::string detail;
};

// The most worthwhile first, each with a name of its own. `infos` is by column.
std::vector<WrittenRule> write_rules(Parts& table, std::span<const semantics::ColumnInfo> infos,
                                     const RuleOptions& options, const Quoting& quote);

}  // namespace rinse::discover
