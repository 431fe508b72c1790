#include "pg/rules/firing.h"

#include <algorithm>

#include "core/base/host.h"
#include "pg/runtime/compat.h"
#include "pg/runtime/context.h"
#include "pg/runtime/subtransaction.h"
#include "pg/sql/statement.h"

extern "C" {
#include <access/tableam.h>
#include <access/xact.h>
#include <executor/execPartition.h>
#include <executor/nodeModifyTable.h>
#include <nodes/makefuncs.h>
#include <nodes/nodeFuncs.h>
#include <utils/fmgroids.h>
#include <utils/snapmgr.h>
}

namespace rinse::pg::rules {
namespace {

template <typename T>
std::vector<T*> items_of(const List* list) {
  std::vector<T*> items(list_length(list));
  for (int i = 0; i < list_length(list); ++i) items[i] = static_cast<T*>(list_nth(list, i));
  return items;
}

// The statement itself, and those in its WITH.
std::vector<ModifyTable*> writers_in(const PlannedStmt& statement) {
  std::vector<ModifyTable*> writers = items_of<ModifyTable>(statement.subplans);
  writers.push_back(reinterpret_cast<ModifyTable*>(statement.planTree));
  std::erase_if(writers,
                [](const ModifyTable* plan) { return plan == nullptr || !IsA(plan, ModifyTable); });
  return writers;
}

bool has_generated(const ResultRelInfo& target) {
  const TupleConstr* constraints = RelationGetDescr(target.ri_RelationDesc)->constr;
  return constraints != nullptr && constraints->has_generated_stored;
}

// Whether a stored expression begins "true OR", as a rule's does. The server prints that beginning
// for us, and only the constant's place in the source text can differ.
bool is_always_true(std::string_view stored) {
  static const std::string sample =
      call([] { return nodeToString(make_orclause(lappend(NIL, makeBoolConst(true, false)))); });
  static const size_t value_at = sample.find(" :constvalue");
  static const std::string head = sample.substr(0, sample.rfind(' ', value_at - 1) + 1);
  static const std::string value = sample.substr(value_at, sample.find('}') + 1 - value_at);
  return stored.starts_with(head) &&
         stored.substr(stored.find(' ', head.size())).starts_with(value);
}

// The functions down to the class are PostgreSQL calls, and may raise.

Node* null_for_nextval(Node* node, void* context) {
  if (node == nullptr) return nullptr;
  if (IsA(node, NextValueExpr) ||
      (IsA(node, FuncExpr) && castNode(FuncExpr, node)->funcid == F_NEXTVAL)) {
    return reinterpret_cast<Node*>(makeNullConst(exprType(node), -1, InvalidOid));
  }
  return expression_tree_mutator(node, compat::walker(null_for_nextval), context);
}

// A look ahead must not use up a sequence's values. Like those, NULL equals nothing that is stored.
void spare_sequences(ModifyTable& writer) {
  const auto mend = [](List*& list) {
    list = reinterpret_cast<List*>(null_for_nextval(reinterpret_cast<Node*>(list), nullptr));
  };
  if (List** actions = compat::merge_actions(writer)) mend(*actions);
  for (Plan* plan = outerPlan(&writer); plan != nullptr; plan = outerPlan(plan)) {
    mend(plan->targetlist);
    if (IsA(plan, ValuesScan)) mend(castNode(ValuesScan, plan)->values_lists);
  }
}

struct Change {
  TupleTableSlot* former = nullptr;
  TupleTableSlot* coming = nullptr;
};

TupleTableSlot* fetch(EState* executor, ResultRelInfo* target, ItemPointer item) {
  TupleTableSlot* row = ExecGetTriggerOldSlot(executor, target);
  table_tuple_fetch_row_version(target->ri_RelationDesc, item, SnapshotAny, row);
  return row;
}

// The plan gives the table's columns, but under the names that they had where it read them.
Change planned_insert(ModifyTableState& writer, TupleTableSlot* found) {
  EState* executor = writer.ps.state;
  ResultRelInfo* target = writer.rootResultRelInfo;
  TupleTableSlot* row = ExecStoreAllNullTuple(ExecGetTriggerNewSlot(executor, target));
  slot_getallattrs(found);
  for (int i = 0; i < row->tts_tupleDescriptor->natts; ++i) set_field(*row, i, field(*found, i));
  if (castNode(ModifyTable, writer.ps.plan)->onConflictAction != ONCONFLICT_UPDATE)
    return {nullptr, row};
  if (writer.mt_partition_tuple_routing != nullptr) {
    target = ExecFindPartition(&writer, target, writer.mt_partition_tuple_routing, row, executor);
    if (const TupleConversionMap* map = compat::map_from_root(target, executor)) {
      row = execute_attr_map_slot(map->attrMap, row, target->ri_PartitionTupleSlot);
    }
  }
  if (has_generated(*target)) ExecComputeStoredGenerated(target, executor, row, CMD_INSERT);
  if (target->ri_IndexRelationDescs == nullptr) ExecOpenIndices(target, true);
  ItemPointerData met;
  if (!compat::find_conflict(target, row, executor, &met)) return {nullptr, row};
  ExprContext* context = writer.ps.ps_ExprContext;
  context->ecxt_scantuple = fetch(executor, target, &met);
  context->ecxt_innertuple = row;
  if (!ExecQual(target->ri_onConflict->oc_WhereClause, context)) return {};
  return {context->ecxt_scantuple, ExecProject(target->ri_onConflict->oc_ProjInfo)};
}

// The plan gives the assigned columns first.
TupleTableSlot* updated(ModifyTableState& writer, ResultRelInfo* target, TupleTableSlot* former,
                        TupleTableSlot* found) {
  const auto& plan = *castNode(ModifyTable, writer.ps.plan);
  int at = 0;
  while (list_nth_int(plan.resultRelations, at) != static_cast<int>(target->ri_RangeTableIndex)) {
    ++at;
  }
  const auto* numbers = static_cast<List*>(list_nth(plan.updateColnosLists, at));
  TupleTableSlot* coming = ExecCopySlot(ExecGetTriggerNewSlot(writer.ps.state, target), former);
  slot_getallattrs(coming);
  slot_getallattrs(found);
  for (int i = 0; i < list_length(numbers); ++i) {
    set_field(*coming, list_nth_int(numbers, i) - 1, field(*found, i));
  }
  return coming;
}

Change planned_change(ModifyTableState& writer, TupleTableSlot* found) {
  ResetPerTupleExprContext(writer.ps.state);
  if (writer.ps.ps_ExprContext != nullptr) ResetExprContext(writer.ps.ps_ExprContext);
  if (writer.operation == CMD_INSERT) return planned_insert(writer, found);
  bool is_new = false;
  ResultRelInfo* target = writer.resultRelInfo;
  if (writer.mt_resultOidAttno != InvalidAttrNumber) {
    const Datum relation = slot_getattr(found, writer.mt_resultOidAttno, &is_new);
    if (!is_new)
      target = ExecLookupResultRelByOid(&writer, DatumGetObjectId(relation), false, false);
  }
  if (target->ri_RelationDesc->rd_tableam == nullptr) return {};
  const Datum item = slot_getattr(found, target->ri_RowIdAttNo, &is_new);
  TupleTableSlot* former =
      is_new ? nullptr
             : fetch(writer.ps.state, target, reinterpret_cast<ItemPointer>(DatumGetPointer(item)));
  if (writer.operation == CMD_DELETE) return {former, nullptr};
  if (writer.operation == CMD_UPDATE) {
    return is_new ? Change() : Change{former, updated(writer, target, former, found)};
  }
  writer.ps.ps_ExprContext->ecxt_scantuple = former;
  writer.ps.ps_ExprContext->ecxt_innertuple = found;
  return {former, compat::merged_row(target, writer.ps.ps_ExprContext)};
}

}  // namespace

// A trigger is not told its executor. But it runs in the executor's memory for one row, and the
// executor is the first thing in that memory's parent, where a new one shows us. That place lies in
// the context's first block, which is never freed, so reading it is safe. An executor hook would
// miss COPY, replication, and the statement that loads this library.
EState& firing_executor() {
  static const ptrdiff_t offset = call([] {
    EState* sample = CreateExecutorState();
    const ptrdiff_t distance =
        reinterpret_cast<char*>(sample) - reinterpret_cast<char*>(sample->es_query_cxt);
    FreeExecutorState(sample);
    return distance;
  });
  MemoryContext statement = CurrentMemoryContext->parent;
  if (statement != nullptr && std::string_view(statement->name) == "ExecutorState") {
    auto* executor = reinterpret_cast<EState*>(reinterpret_cast<char*>(statement) + offset);
    if (IsA(executor, EState) && executor->es_query_cxt == statement) return *executor;
  }
  throw Error(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED, "a guard was fired outside the executor");
}

void at_end_of(EState& executor, void (*finish)(Datum), Datum argument) {
  call([&] { RegisterExprContextCallback(CreateExprContext(&executor), finish, argument); });
}

Firing::Firing(EState& executor, const TriggerData& trigger)
    : executor_(executor), relation_(RelationGetRelid(trigger.tg_relation)) {
  for (const List* targets :
       {executor.es_opened_result_relations, executor.es_tuple_routing_result_relations}) {
    for (ResultRelInfo* target : items_of<ResultRelInfo>(targets)) {
      const TriggerDesc* all = target->ri_TrigDesc;
      for (int i = 0; all != nullptr && i < all->numtriggers; ++i) {
        if (&all->triggers[i] == trigger.tg_trigger) target_ = target;
      }
    }
  }
  if (target_ == nullptr || executor.es_plannedstmt == nullptr) return;
  const ResultRelInfo* root = target_->ri_RootResultRelInfo;
  const Index named = (root != nullptr ? root : target_)->ri_RangeTableIndex;
  for (const ModifyTable* writer : writers_in(*executor.es_plannedstmt)) {
    if (writer->rootRelation == named ||
        list_member_int(writer->resultRelations, static_cast<int>(named))) {
      plan_ = writer;
    }
    // What a foreign server changes by itself, it would change as we read.
    if ((writer->operation != CMD_INSERT || writer->onConflictAction == ONCONFLICT_UPDATE) &&
        (writer == plan_ || writer->fdwDirectModifyPlans == nullptr)) {
      changers_.push_back(writer);
    }
  }
}

void Firing::prepare_checks() const {
  if (target_ == nullptr || compat::prepared_checks(*target_) != nullptr) return;
  Relation table = target_->ri_RelationDesc;
  const TupleConstr* constraints = RelationGetDescr(table)->constr;
  if (constraints == nullptr || constraints->num_check == 0) return;
  const InContext lasting(executor_.es_query_cxt);
  auto* prepared = static_cast<ExprState**>(allocate(constraints->num_check * sizeof(void*)));
  for (int i = 0; i < constraints->num_check; ++i) {
    const ConstrCheck& check = constraints->check[i];
    prepared[i] = nullptr;
    if (is_always_true(check.ccbin)) continue;
    prepared[i] = call([&] { return compat::prepare_check(check, table, &executor_); });
  }
  compat::prepared_checks(*target_) = prepared;
}

bool Firing::inserts_unobserved() const {
  const List* targets = executor_.es_opened_result_relations;
  if (may_change_stored_rows() || list_length(targets) != 1 || linitial(targets) != target_) {
    return false;
  }
  const TriggerDesc& all = *target_->ri_TrigDesc;
  return std::count_if(all.triggers, all.triggers + all.numtriggers,
                       [](const Trigger& trigger) { return !trigger.tgisinternal; }) == 1;
}

// A copy. A bad row may well make a formula fail, which then leaves NULL.
TupleTableSlot& Firing::with_generated(TupleTableSlot& row, CmdType command) const {
  if (!has_generated(*target_)) return row;
  TupleTableSlot* copy = new_slot(RelationGetDescr(target_->ri_RelationDesc));
  call([&] { ExecCopySlot(copy, &row); });
  try_in_subtransaction(
      [&] { call([&] { ExecComputeStoredGenerated(target_, &executor_, copy, command); }); });
  return *copy;
}

void Firing::require_allowed(TupleTableSlot& row, CmdType command) const {
  if (plan_ == nullptr || target_->ri_WithCheckOptions == NIL) return;
  TupleTableSlot& whole = with_generated(row, command);
  for (const WCOKind kind :
       {command == CMD_INSERT ? WCO_RLS_INSERT_CHECK : WCO_RLS_UPDATE_CHECK, WCO_VIEW_CHECK}) {
    call([&] { ExecWithCheckOptions(kind, target_, &whole, &executor_); });
  }
}

// A foreign row comes to a trigger without its ctid. The plan's row has it, if the wrapper uses
// one.
Place Firing::place_of(const TupleTableSlot& former) const {
  Place place{relation_, former.tts_tid};
  if (!is_update() || target_->ri_FdwRoutine == nullptr || target_->ri_projectNew == nullptr)
    return place;
  call([&] {
    const AttrNumber number =
        ExecFindJunkAttributeInTlist(plan_->plan.lefttree->targetlist, "ctid");
    TupleTableSlot* planned = target_->ri_projectNew->pi_exprContext->ecxt_outertuple;
    if (number == InvalidAttrNumber || planned == nullptr) return;
    bool is_null = false;
    const Datum item = slot_getattr(planned, number, &is_null);
    if (!is_null) place.item = *reinterpret_cast<ItemPointer>(DatumGetPointer(item));
  });
  return place;
}

// The row that is met gets locked, so that it is still there when the server looks.
bool Firing::meets_conflict(TupleTableSlot& row) const {
  if (plan_ == nullptr || plan_->onConflictAction == ONCONFLICT_NONE) return false;
  TupleTableSlot& whole = with_generated(row, CMD_INSERT);
  return call([&] {
    const LockTupleMode mode = plan_->onConflictAction == ONCONFLICT_UPDATE
                                   ? ExecUpdateLockMode(&executor_, target_)
                                   : LockTupleKeyShare;
    for (ItemPointerData met; compat::find_conflict(target_, &whole, &executor_, &met);) {
      TM_FailureData failure;
      const TM_Result result =
          table_tuple_lock(target_->ri_RelationDesc, &met, executor_.es_snapshot,
                           ExecGetReturningSlot(&executor_, target_), executor_.es_output_cid, mode,
                           LockWaitBlock, 0, &failure);
      if (result != TM_Updated && result != TM_Deleted) return true;
    }
    return false;
  });
}

void Firing::look_ahead(PlannedChange visit) const {
  if (plan_ != nullptr) look_ahead(*plan_, visit);
}

void Firing::look_ahead_at_changes(PlannedChange visit) const {
  for (const ModifyTable* part : changers_) look_ahead(*part, visit);
}

// A second executor reads under the statement's own snapshot. The rollback clears it away.
void Firing::look_ahead(const ModifyTable& part, PlannedChange visit) const {
  const ScratchContext scratch;
  const auto read_plan = [&] {
    auto* statement =
        static_cast<PlannedStmt*>(call([&] { return copyObjectImpl(executor_.es_plannedstmt); }));
    statement->jitFlags = 0;
    for (ModifyTable* plan : writers_in(*statement)) call([&] { spare_sequences(*plan); });
    const QueryDesc* query = call([&] {
      PushActiveSnapshot(executor_.es_snapshot);
      QueryDesc* again =
          CreateQueryDesc(statement, executor_.es_sourceText, GetActiveSnapshot(), InvalidSnapshot,
                          None_Receiver, executor_.es_param_list_info, executor_.es_queryEnv, 0);
      standard_ExecutorStart(again, 0);
      return again;
    });
    const InContext own(query->estate->es_query_cxt);
    ModifyTableState* writer = nullptr;
    std::vector<PlanState*> nodes = items_of<PlanState>(query->estate->es_subplanstates);
    nodes.push_back(query->planstate);
    for (PlanState* node : nodes) {
      if (node == nullptr || !IsA(node, ModifyTableState)) continue;
      castNode(ModifyTableState, node)->mt_done = true;
      if (node->plan->plan_node_id == part.plan.plan_node_id)
        writer = castNode(ModifyTableState, node);
    }
    // No function may move a sequence either, except in an upsert, which leaves gaps anyway.
    XactReadOnly |= part.onConflictAction == ONCONFLICT_NONE;
    while (writer != nullptr) {
      check_interrupts();
      TupleTableSlot* found = call([&] { return ExecProcNode(outerPlanState(writer)); });
      if (TupIsNull(found)) return;
      const Change change = call([&] { return planned_change(*writer, found); });
      const ScratchContext for_row;
      visit(change.former, change.coming);
    }
  };
  try_in_subtransaction([&] { rolled_back(read_plan); },
                        [](const ErrorData& error) {
                          return is_fault_of_data(error) ||
                                 error.sqlerrcode == ERRCODE_READ_ONLY_SQL_TRANSACTION;
                        });
}

}  // namespace rinse::pg::rules
