#pragma once

#include "pg/sql/table.h"

extern "C" {
#include <commands/trigger.h>
#include <nodes/execnodes.h>
}

namespace rinse::pg::rules {

// The executor that is firing the present trigger.
EState& firing_executor();

// Calls `finish` when that executor has done all its work, and not if it fails.
void at_end_of(EState& executor, void (*finish)(Datum), Datum argument);

// The statement that fires a row trigger on one table or partition. The server asks row security
// and ON CONFLICT only after the triggers, so a guard that would stop a row asks them early.
class Firing {
 public:
  Firing(EState& executor, const TriggerData& trigger);

  // Each statement parses and plans all CHECK constraints anew, and those that hold rules cost more
  // than a row's insert. This readies the others in the server's stead, so that it skips those.
  void prepare_checks() const;

  // Whether it only inserts into one table, and fires no trigger but the guard and foreign keys'.
  bool inserts_unobserved() const;

  // Raises the error that a policy or a view's CHECK OPTION has for the row.
  void require_allowed(TupleTableSlot& row, CmdType command) const;

  // Where the old version of a row that is being updated lies.
  Place place_of(const TupleTableSlot& former) const;

  // Whether ON CONFLICT will take the row, so that it is not inserted.
  bool meets_conflict(TupleTableSlot& row) const;

  // Whether it may update or delete, also in a WITH.
  bool may_change_stored_rows() const { return !changers_.empty(); }
  // If so, a row that is inserted is on its way from another partition.
  bool is_update() const { return plan_ != nullptr && plan_->operation == CMD_UPDATE; }

  // What the statement is to do to a row. Either version is null if there is none.
  using PlannedChange = FunctionRef<void(TupleTableSlot* former, TupleTableSlot* coming)>;
  // Runs the part of the statement that finds its rows once more, to no effect. This is a forecast:
  // it knows nothing of triggers, and ends early where reading would have an effect or fail.
  void look_ahead(PlannedChange visit) const;
  // The same for all its parts that may update or delete, in whatever table.
  void look_ahead_at_changes(PlannedChange visit) const;

 private:
  void look_ahead(const ModifyTable& part, PlannedChange visit) const;
  TupleTableSlot& with_generated(TupleTableSlot& row, CmdType command) const;

  EState& executor_;
  Oid relation_;
  ResultRelInfo* target_ = nullptr;
  // Null for COPY and replication.
  const ModifyTable* plan_ = nullptr;
  std::vector<const ModifyTable*> changers_;
};

}  // namespace rinse::pg::rules
