#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/choice.h"
#include "pg/sql/source.h"

// A check is a condition on a whole table or view. It is kept as text, so it never stands in the
// way of dropping a table that it reads, and it fails aloud while that table is missing.
//
// The text lies in a constraint that always holds, on the side table that keeps the results:
//
//   CHECK (true OR rinse.stored_check('fail', 'count(*) > 0', 'SELECT ... FROM checked t'))
//
// Only that table's owner can write a constraint, whatever rights others have on its rows, and the
// check runs as that owner.
namespace rinse::pg::checks {

enum class Severity { fail, warn };

struct Check {
  std::string name;
  Severity on_fail;
  std::string definition;
  // It reads the target as `checked`, and qualifies all other names. Its one row says whether the
  // check holds, and what it got.
  std::string query;
  Oid owner;
};

// In the order of their names.
std::vector<Check> checks_of(const Source& target);
// Adds it to the table of results, in place of any with its name.
void store_check(const Source& results, const Check& check);

std::optional<Source> find_results_table(const Source& target);
// Makes it if need be, for the target's owner.
Source results_table(const Source& target);

// The query for a definition, whose names are looked up in the session's search_path.
std::string query_for(const Source& target, std::string_view definition);

struct Outcome {
  bool holds = false;
  std::optional<std::string> got;
};
// Whatever the query changes is rolled back.
Outcome evaluate(const Check& check, const Source& target);
// Raises the error that the owner's rights would raise, and reads no row.
void rehearse(const Check& check, const Source& target);

}  // namespace rinse::pg::checks

template <>
struct rinse::Choices<rinse::pg::checks::Severity> {
  static constexpr std::string_view argument = "on_fail";
  static constexpr std::array<std::string_view, 2> names = {"fail", "warn"};
};
