#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rinse::load {

// A rule that compares rows: UNIQUE (a, b), (a) REFERENCES t (b) or (a, b) DETERMINES c. As in an
// index, UNIQUE also takes expressions, NULLS NOT DISTINCT and WHERE.
struct KeyRule {
  // In lower case.
  std::string keyword;
  // For DETERMINES, the last is the dependent one.
  std::vector<std::string> columns;
  // The parts of a name that may be qualified.
  std::vector<std::string> other_table;
  // Empty for the other table's primary key.
  std::vector<std::string> other_columns;

  // For a UNIQUE that is more than a list of names. `terms` and `where` are SQL, not yet checked.
  std::string terms;
  std::string where;
  bool nulls_are_equal = false;
};

// Names are read as SQL reads them. Returns nothing for what can only be a boolean expression,
// and throws for a key rule that goes wrong after its keyword.
std::optional<KeyRule> parse_key_rule(std::string_view definition);

}  // namespace rinse::load
