#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pg/store/rule.h"

namespace rinse::pg::rules {

// How the rows of a table fare under one rule.
struct Tally {
  uint64_t rows = 0;
  uint64_t failed = 0;
  // The least, so that it does not depend on the order of the rows.
  std::optional<std::string> example;

  void offer(std::string_view other) {
    if (!example || other < *example) example = other;
  }
};

// A tally for each rule. The shards of a table count for the rules that they can apply.
std::vector<Tally> tally(const Table& table, const std::vector<Rule>& rules);
// One for the rows that fail any of them, without an example.
Tally tally_together(const Table& table, const std::vector<Rule>& rules);

}  // namespace rinse::pg::rules
