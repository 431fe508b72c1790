#pragma once

#include "pg/sql/table.h"
#include "pg/store/guard_trigger.h"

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
