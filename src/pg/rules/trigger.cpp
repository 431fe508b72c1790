// The guard at work.

#include <fmt/core.h>

#include "pg/rules/forecast.h"
#include "pg/rules/guard.h"
#include "pg/rules/rulebook.h"
#include "pg/runtime/function.h"
#include "pg/runtime/notice.h"
#include "pg/write/restoring.h"

extern "C" {
#include <access/tupconvert.h>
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

// A row as the guard meets it.
struct Passage {
  const Firing& firing;
  // In the layout of its partition, and of the guarded table.
  TupleTableSlot& as_fired;
  TupleTableSlot& row;
  // For an update.
  TupleTableSlot* old_row = nullptr;
  Place place = {};
  bool leaves_partition = false;
};

// What the partitions of one guarded table share during one statement. It lives in the statement's
// memory, and hears of its end from the executor: a statement trigger would not fire for a
// partition that is written directly.
class Watch {
 public:
  static Watch& over(Oid table, EState& executor) {
    for (Watch* watch : all_) {
      if (watch->executor_ == &executor && watch->table().oid() == table) return *watch;
    }
    const InContext lasting(executor.es_query_cxt);
    return *make_in<Watch>(executor.es_query_cxt, table, executor);
  }

  Watch(Oid table, EState& executor)
      : executor_(&executor),
        judge_(Supervisor::over(table)),
        book_(Rulebook::borrow(table, judge_ == nullptr)) {
    if (judge_ == nullptr) {
      forecast_.emplace(book_->table(), checker());
      const auto finish = [](Datum self) {
        enter([&] { reinterpret_cast<Watch*>(DatumGetPointer(self))->finish(); });
      };
      at_end_of(executor, finish, PointerGetDatum(this));
    }
    all_.push_back(this);
  }
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() { std::erase(all_, this); }

  const Table& table() const { return book_->table(); }

  bool keeps(const Passage& passage) {
    const bool arrives = std::exchange(moving_, false) && passage.old_row == nullptr;
    const bool kept =
        judge_ != nullptr ? arrives || (*judge_)(passage.row) : decide(passage, arrives);
    moving_ = kept && passage.leaves_partition;
    return kept;
  }

 private:
  Checker& checker() { return book_->checker(); }

  // A row that `arrives` has passed as an update and has left its old partition, but the new
  // partition's own triggers may have changed it since.
  bool decide(const Passage& passage, bool arrives) {
    const bool updates = passage.old_row != nullptr;
    Findings findings =
        forecast_->check(passage.firing, passage.row, updates ? &passage.place : nullptr);
    if (const Restoring* restoring = updates ? Restoring::of(table().oid()) : nullptr) {
      std::erase_if(findings, [&](const Finding& finding) {
        return restoring->pardons(checker().rules()[finding.rule]);
      });
      if (findings.empty()) return true;
    }
    if (findings.empty()) {
      if (updates && checker().fails_alone(*passage.old_row)) {
        book_->close_flag(table().image_of(*passage.old_row), "resolved");
      }
      return true;
    }
    if (!updates && passage.firing.meets_conflict(passage.as_fired)) return true;
    const OnFail consequence = checker().consequence(findings);
    if (consequence == OnFail::flag) {
      if (updates) book_->close_flag(table().image_of(*passage.old_row), "superseded");
      if (!arrives) flag(passage.row, findings);
      return true;
    }
    Comparison::release_claims(table().oid());
    if (consequence == OnFail::reject) checker().refuse(findings);
    if (arrives || (!updates && passage.firing.is_update())) {
      checker().refuse(findings, "A row that is moving between partitions cannot be set aside.");
    }
    // Only the queries of foreign keys set this.
    if (updates && InNoForceRLSOperation()) {
      checker().refuse(findings, "A change that a foreign key cascades cannot be set aside.");
    }
    // Or the owner's retry would let in what its writer may not write.
    passage.firing.require_allowed(passage.as_fired, updates ? CMD_UPDATE : CMD_INSERT);
    const Image stored = updates ? table().image_of(*passage.old_row) : Image();
    book_->log_soon({updates ? "update" : "insert", table().image_of(passage.row),
                     checker().reasons_for(findings), updates ? &stored : nullptr});
    // A trigger may read the exceptions. With the first, a table that refuses them does so early.
    if (++set_aside_ == 1 || !passage.firing.inserts_unobserved()) book_->flush();
    return false;
  }

  void flag(TupleTableSlot& row, const Findings& findings) {
    const Image values = table().image_of(row);
    book_->log({"flag", values, checker().reasons_for(findings), &values, nullptr, stored_rows});
    ++flagged_;
  }

  void finish() {
    book_->flush();
    forecast_->verify([&](TupleTableSlot& row, const Findings& findings) {
      if (checker().consequence(findings) == OnFail::flag) return flag(row, findings);
      checker().refuse(
          findings,
          "It counted on another row that the statement has not written as planned, so "
          "it cannot be set aside alone.");
    });
    Comparison::release_claims(table().oid());
    std::string counts = set_aside_ > 0 ? rows_text(set_aside_) + " set aside" : "";
    if (set_aside_ > 0 && flagged_ > 0) counts += " and ";
    if (flagged_ > 0) counts += rows_text(flagged_) + " flagged";
    if (counts.empty()) return;
    notice(fmt::format("{} in {}", counts, in_quotes(book_->exception_table().name())));
  }

  static inline std::vector<Watch*> all_;

  const EState* executor_;
  const Supervisor::Judge* judge_;
  Rulebook::Loan book_;
  std::optional<Forecast> forecast_;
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
  explicit Post(const TriggerData& trigger, EState& executor = firing_executor())
      : watch_(Watch::over(guarded_table(trigger), executor)),
        firing_(executor, trigger),
        statement_(executor.es_query_cxt) {
    require_last(trigger);
    Relation relation = trigger.tg_relation;
    if (RelationGetRelid(relation) == watch_.table().oid()) return;
    const InContext lasting(statement_);
    TupleDesc shape = watch_.table().shape();
    to_root_ = call([&] { return convert_tuples_by_name(RelationGetDescr(relation), shape); });
    if (to_root_ == nullptr) return;
    new_row_ = new_slot(shape);
    old_row_ = new_slot(shape);
  }

  bool keeps(const TriggerData& trigger) {
    if (!passes(trigger)) return false;
    if (!std::exchange(has_kept_a_row_, true)) firing_.prepare_checks();
    return true;
  }

 private:
  bool passes(const TriggerData& trigger) {
    TupleTableSlot& first = *trigger.tg_trigslot;
    if (TRIGGER_FIRED_BY_INSERT(trigger.tg_event)) {
      return watch_.keeps({firing_, first, in_root_layout(first, new_row_)});
    }
    TupleTableSlot& second = *trigger.tg_newslot;
    return watch_.keeps({firing_, second, in_root_layout(second, new_row_),
                         &in_root_layout(first, old_row_), firing_.place_of(first),
                         leaves_partition(trigger.tg_relation, second)});
  }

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
  Firing firing_;
  MemoryContext statement_;
  TupleConversionMap* to_root_ = nullptr;
  TupleTableSlot* new_row_ = nullptr;
  TupleTableSlot* old_row_ = nullptr;
  std::optional<Expression> bounds_;
  bool has_kept_a_row_ = false;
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
  const bool applies = last != nullptr && (last->table_ == table || last->table_ == InvalidOid) &&
                       last->trigger_depth_ + 1 == trigger_depth();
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
  if (!args.cached<Post>(*trigger).keeps(*trigger)) return pointer(nullptr);
  return pointer(TRIGGER_FIRED_BY_INSERT(trigger->tg_event) ? trigger->tg_trigtuple
                                                            : trigger->tg_newtuple);
}

}  // namespace rinse::pg::rules
