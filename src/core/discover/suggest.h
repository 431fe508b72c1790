#pragma once

#include <vector>

#include "core/discover/rule.h"

namespace rinse::discover {

struct RuleOptions {
  // Empty for all. Naming kinds also brings out their weaker rules.
  std::vector<RuleKind> kinds = {};
  double min_confidence = 0.9;
  // Keeps the dependencies that follow from others or have contested values, since each is still
  // evidence for a repair.
  bool keep_implied = false;
  // The rows are a sample, so rules are kept that would matter only if other rows broke them.
  bool is_tentative = false;
};

// The rules that the table seems to obey, counted on all its rows, the most worthwhile first.
std::vector<Rule> suggest_rules(const Fields& fields, const RuleOptions& options = {});

}  // namespace rinse::discover
