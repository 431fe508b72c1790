#pragma once

#include "pg/rules/checker.h"

namespace rinse::pg::rules {

// Applies rules to the rows that a table holds. The caller reads the rows, with its own rights and
// row security; the owner runs the checks.
class Audit {
 public:
  struct Row {
    // In the table's layout. Columns that were not read are NULL.
    TupleTableSlot& values;
    Value key;
    // Only when whole rows are read.
    Place place;
    // By place in rules().
    const Findings& findings;
  };
  enum class Reading { what_rules_need, whole_rows };

  Audit(const Table& table, std::vector<Rule> rules);

  const std::vector<Rule>& rules() const { return rules_; }
  Reason reason_for(const Finding& finding);

  // What `visit` allocates is freed after each row.
  void run(Reading reading, std::string_view key_sql, FunctionRef<void(const Row&)> visit);

 private:
  std::string query(const std::vector<SourceColumn>& columns, std::string_view key_sql,
                    Reading reading) const;

  const Table& table_;
  std::vector<Rule> rules_;
  // Rules that look at one row go through the checker; those that compare rows are in the query.
  std::vector<size_t> single_;
  std::vector<size_t> comparing_;
  Checker checker_;
  std::vector<std::string> complaints_;
};

}  // namespace rinse::pg::rules
