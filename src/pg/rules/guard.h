#pragma once

#include "pg/sql/table.h"
#include "pg/store/guard_trigger.h"

// Rules, and the guard that enforces them.
//
// A rule is a condition that the rows of a table should meet: on one row, as a CHECK is, or between
// rows, as a key, a dependency or a reference is. It is stored as a constraint that is always true,
// so the server renames and dumps it with its table, and never enforces it (pg/store/rule.h).
//
// audit.h tests the rows that are already there. A guard tests each new row, in a
// trigger that fires after the table's others. Where a constraint would end the statement, a guard
// can put the row into the table's exceptions and let the rest in. It keeps its rules prepared
// (rulebook.h), and runs them as the table's owner (checker.h). A rule between rows must also wait
// for concurrent writers (comparison.h), and allow for the rest of its own statement (forecast.h).
namespace rinse::pg::rules {

// Those of the table and its partitions.
void drop_guards(const Table& table);

// On the table and its children. Returns the exception table.
Source put_guard_on(const Table& table);

// Renames the guard's trigger, if there is one, when another would fire after it.
void keep_guard_last(const Table& table);

// While it lives, a guard leaves the rows of the caller's own statements to `keeps`. Rows that
// other triggers write are guarded as usual.
class Supervisor {
 public:
  using Judge = FunctionRef<bool(TupleTableSlot& row)>;

  // InvalidOid stands for any table.
  Supervisor(Oid table, Judge keeps);
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor();

  // For a trigger: who supervises the statement that fired it, if anybody does.
  static const Judge* over(Oid table);

 private:
  Oid table_;
  Judge keeps_;
  int trigger_depth_;
  Supervisor* outer_;
};

}  // namespace rinse::pg::rules
