// The guard at work.

#include <fmt/core.h>

#include "pg/rules/guard.h"
#include "pg/rules/rulebook.h"
#include "pg/runtime/function.h"
#include "pg/runtime/notice.h"

extern "C" {
#include <access/tupconvert.h>
#include <access/xact.h>
#include <catalog/partition.h>
#include <commands/trigger.h>
#include <executor/executor.h>
#include <miscadmin.h>
#include <nodes/makefuncs.h>
#include <utils/fmgrprotos.h>
#include <utils/partcache.h>
#include <utils/rel.h>
}

namespace rinse::pg::rules {
namespace {

Supervisor* innermost_supervisor = nullptr;

int trigger_depth() {
  return DatumGetInt32(call([] { return DirectFunctionCall1(pg_trigger_depth, 0); }));
}

std::string rows_text(uint64_t count) {
  return fmt::format("{} {}", count, count == 1 ? "row" : "rows");
}

// What the partitions of one guarded table share during one statement. It lives in the statement's
// memory, whose end is the one sign of the statement's end that every way of writing gives: a
// statement trigger would not fire for a partition that is written directly.
class Watch {
 public:
  static Watch& over(Oid table, MemoryContext statement) {
    for (Watch* watch : all_) {
      if (watch->statement_ == statement && watch->table().oid() == table) return *watch;
    }
    const InContext lasting(statement);
    return *make_in<Watch>(statement, table);
  }

  explicit Watch(Oid table)
      : judge_(Supervisor::over(table)), book_(Rulebook::borrow(table, judge_ == nullptr)) {
    all_.push_back(this);
  }
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() {
    std::erase(all_, this);
    if (set_aside_ + flagged_ > 0 && IsTransactionState() &&
        SubTransactionIsActive(subtransaction_))
      report();
  }

  const Table& table() const { return book_->table(); }

  bool keeps_inserted(TupleTableSlot& row) {
    if (std::exchange(moving_, false)) return keeps_moved(row);
    if (judge_ != nullptr) return (*judge_)(row);
    const Findings findings = checker().check(row);
    return findings.empty() || settle(findings, row, nullptr);
  }

  bool keeps_updated(TupleTableSlot& row, TupleTableSlot& old_row, Place place, bool leaves) {
    bool kept = false;
    if (judge_ != nullptr) {
      kept = (*judge_)(row);
    } else {
      const Findings findings = checker().check(row, &place);
      kept = findings.empty() || settle(findings, row, &old_row);
    }
    moving_ = kept && leaves;
    return kept;
  }

 private:
  Checker& checker() { return book_->checker(); }

  // The row has passed as an update and has left its old partition, but the new partition's own
  // triggers may have changed it since.
  bool keeps_moved(TupleTableSlot& row) {
    if (judge_ != nullptr) return true;
    const Findings findings = checker().check(row);
    if (findings.empty() || checker().consequence(findings) == OnFail::flag) return true;
    checker().refuse(findings, "A row that is moving between partitions cannot be set aside.");
  }

  bool settle(const Findings& findings, TupleTableSlot& row, TupleTableSlot* old_row) {
    const OnFail consequence = checker().consequence(findings);
    const bool kept = consequence == OnFail::flag;
    if (consequence == OnFail::reject) checker().refuse(findings);
    // Only the queries of foreign keys set this.
    if (!kept && old_row != nullptr && InNoForceRLSOperation()) {
      checker().refuse(findings, "A change that a foreign key cascades cannot be set aside.");
    }
    const Image values = table().image_of(row);
    const Reasons reasons = checker().reasons_for(findings);
    if (kept) {
      book_->log({"flag", values, reasons, &values, nullptr, stored_rows});
    } else if (old_row != nullptr) {
      const Image stored = table().image_of(*old_row);
      book_->log({"update", values, reasons, &stored});
    } else {
      book_->log({"insert", values, reasons});
    }
    ++(kept ? flagged_ : set_aside_);
    return kept;
  }

  // No error may leave a destructor, so a cancel has to wait.
  void report() const noexcept {
    const uint32 holdoffs = InterruptHoldoffCount;
    InterruptHoldoffCount = holdoffs + 1;
    try {
      // The current context may be the one that is going.
      const InContext alive(CurTransactionContext);
      std::string counts = set_aside_ > 0 ? rows_text(set_aside_) + " set aside" : "";
      if (set_aside_ > 0 && flagged_ > 0) counts += " and ";
      if (flagged_ > 0) counts += rows_text(flagged_) + " flagged";
      notice(fmt::format("{} in {}", counts, in_quotes(book_->exception_table().name())));
    } catch (...) {
      // Out of memory: the rows are logged all the same.
    }
    InterruptHoldoffCount = holdoffs;
  }

  static inline std::vector<Watch*> all_;

  MemoryContext statement_ = CurrentMemoryContext;
  SubTransactionId subtransaction_ = GetCurrentSubTransactionId();
  const Supervisor::Judge* judge_;
  Rulebook::Loan book_;
  bool moving_ = false;
  uint64_t set_aside_ = 0;
  uint64_t flagged_ = 0;
};

// The table that was guarded: this one, or the ancestor that its trigger comes from.
Oid guarded_table(const TriggerData& trigger) {
  Oid guarded = RelationGetRelid(trigger.tg_relation);
  if (!trigger.tg_trigger->tgisclone) return guarded;
  const List* ancestors = call([&] { return get_partition_ancestors(guarded); });
  bool inherited = true;
  for (int i = 0; inherited && i < list_length(ancestors); ++i) {
    guarded = list_nth_oid(ancestors, i);
    with_relation(guarded, [&](Relation ancestor) {
      const Trigger* own = guard_trigger(ancestor);
      inherited = own == nullptr || own->tgisclone;
    });
  }
  return guarded;
}

void require_last(const TriggerData& trigger) {
  const TriggerDesc& all = *trigger.tg_relation->trigdesc;
  for (const Trigger& other : std::span(all.triggers, all.numtriggers)) {
    if (std::strcmp(other.tgname, trigger.tg_trigger->tgname) <= 0 || !can_change_rows(other)) {
      continue;
    }
    throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
                fmt::format("trigger {} of {} fires after the guard, and could undo its checks",
                            in_quotes(to_utf8(other.tgname)),
                            in_quotes(to_utf8(RelationGetRelationName(trigger.tg_relation)))),
                "Call rinse.guard again, which moves the guard last.");
  }
}

// The trigger of one table or partition during one statement.
class Post {
 public:
  Post(const TriggerData& trigger, MemoryContext statement)
      : watch_(Watch::over(guarded_table(trigger), statement)), statement_(statement) {
    require_last(trigger);
    Relation relation = trigger.tg_relation;
    if (RelationGetRelid(relation) == watch_.table().oid()) return;
    const InContext lasting(statement);
    TupleDesc shape = watch_.table().shape();
    to_root_ = call([&] { return convert_tuples_by_name(RelationGetDescr(relation), shape); });
    if (to_root_ == nullptr) return;
    new_row_ = new_slot(shape);
    old_row_ = new_slot(shape);
  }

  bool keeps(const TriggerData& trigger) {
    TupleTableSlot& first = *trigger.tg_trigslot;
    if (TRIGGER_FIRED_BY_INSERT(trigger.tg_event)) {
      return watch_.keeps_inserted(in_root_layout(first, new_row_));
    }
    TupleTableSlot& second = *trigger.tg_newslot;
    return watch_.keeps_updated(in_root_layout(second, new_row_), in_root_layout(first, old_row_),
                                {RelationGetRelid(trigger.tg_relation), first.tts_tid},
                                leaves_partition(trigger.tg_relation, second));
  }

 private:
  TupleTableSlot& in_root_layout(TupleTableSlot& row, TupleTableSlot* converted) const {
    if (to_root_ == nullptr) return row;
    return *call([&] { return execute_attr_map_slot(to_root_->attrMap, &row, converted); });
  }

  bool leaves_partition(Relation relation, TupleTableSlot& row) {
    if (RelationGetRelid(relation) == watch_.table().oid()) return false;
    if (!bounds_) {
      const InContext lasting(statement_);
      bounds_.emplace(call([&] { return make_ands_explicit(RelationGetPartitionQual(relation)); }));
    }
    return is_false(bounds_->evaluate(row));
  }

  Watch& watch_;
  MemoryContext statement_;
  TupleConversionMap* to_root_ = nullptr;
  TupleTableSlot* new_row_ = nullptr;
  TupleTableSlot* old_row_ = nullptr;
  std::optional<Expression> bounds_;
};

}  // namespace

Supervisor::Supervisor(Oid table, Judge keeps)
    : table_(table),
      keeps_(keeps),
      trigger_depth_(trigger_depth()),
      outer_(std::exchange(innermost_supervisor, this)) {}

Supervisor::~Supervisor() { innermost_supervisor = outer_; }

const Supervisor::Judge* Supervisor::over(Oid table) {
  const Supervisor* last = innermost_supervisor;
  const bool applies =
      last != nullptr && last->table_ == table && last->trigger_depth_ + 1 == trigger_depth();
  return applies ? &last->keeps_ : nullptr;
}

RINSE_FUNCTION(apply_rules) {
  const auto* trigger = reinterpret_cast<TriggerData*>(args.info()->context);
  if (!CALLED_AS_TRIGGER(args.info()) || !can_change_rows(*trigger->tg_trigger) ||
      TRIGGER_FIRED_BY_DELETE(trigger->tg_event)) {
    throw Error(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED,
                "apply_rules must fire before each row of an INSERT or UPDATE",
                "Let rinse.guard create the trigger.");
  }
  // A trigger runs in the executor's memory for one row, a child of that for the statement.
  if (!args.cached<Post>(*trigger, CurrentMemoryContext->parent).keeps(*trigger)) {
    return pointer(nullptr);
  }
  return pointer(TRIGGER_FIRED_BY_INSERT(trigger->tg_event) ? trigger->tg_trigtuple
                                                            : trigger->tg_newtuple);
}

}  // namespace rinse::pg::rules
