#pragma once

#include <optional>

#include "pg/sql/statement.h"
#include "pg/store/rule.h"

namespace rinse::pg::rules {

// Decides a rule that compares a row with others: UNIQUE, DETERMINES or REFERENCES.
//
// The rows that a row may not stand beside are its conflicts. As under a unique index, a writer
// waits only for a transaction that is writing a conflicting row, and then looks again. A row that
// has been checked but is not yet in the table cannot be seen, so a writer first locks the row's
// values. That lock, its claim, lasts until the table's next row is checked. Like an index, the
// searches see the rows that FORCE ROW LEVEL SECURITY hides from the table's owner.
class Comparison {
 public:
  Comparison(const Table& table, const Rule& rule);

  // Each of these takes the place of the row that is replaced, if there is one, and then the values
  // of columns_read_by() the rule, or of its terms.
  bool fails(const sql::Parameters& row);
  // For a row that is in the table by now.
  bool is_broken(const sql::Parameters& row);
  bool all_conflicts(const sql::Parameters& row, FunctionRef<bool(const Place&)> test);
  // Raises the error that the owner's rights or the types would raise for any row.
  void rehearse();

  static void release_claims(Oid table);

 private:
  struct Queries;
  Comparison(const Table& table, const Rule& rule, const Queries& queries);

  void await_conflicts(const sql::Parameters& row, bool may_side_with_others);
  void claim(const sql::Parameters& row, bool shared) const;

  const Table& table_;
  const Rule& rule_;
  Statement fails_;
  Statement is_broken_;
  Statement is_unchanged_;
  Statement conflicts_;
  // These two see uncommitted rows too. An ally has the same values in all the rule's columns.
  Statement any_conflict_;
  Statement any_ally_;
};

// The same for values that the columns take for equal. They belong to the first of `columns`.
uint32_t hash_of(const Table& table, std::span<const SourceColumn> columns,
                 std::span<const Value> values);

}  // namespace rinse::pg::rules
