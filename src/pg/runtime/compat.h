#pragma once

// All that differs between PostgreSQL 14 to 18. These are PostgreSQL calls, and may raise.

#include "pg/runtime/postgres.h"

extern "C" {
#include <access/htup_details.h>
#include <catalog/namespace.h>
#include <catalog/pg_constraint.h>
#include <catalog/pg_namespace_d.h>
#include <executor/executor.h>
#include <rewrite/rewriteHandler.h>
#include <storage/shm_mq.h>
#include <utils/acl.h>
#include <utils/backend_status.h>
#include <utils/sortsupport.h>
#include <utils/syscache.h>
}

namespace rinse::pg::compat {

// Whether every foreign key takes a row that moves to another partition for a deleted one.
constexpr bool moves_fire_on_delete = PG_VERSION_NUM < 150000;

// A callback as expression_tree_walker() and its kin take it.
template <typename Result>
auto walker(Result (*visit)(Node*, void*)) {
#if PG_VERSION_NUM >= 160000
  return visit;
#else
  return reinterpret_cast<Result (*)()>(reinterpret_cast<void (*)()>(visit));
#endif
}

// Compares abbreviated keys as unsigned numbers. The sort has a faster path for the server's own.
inline auto unsigned_comparator() {
#if PG_VERSION_NUM >= 150000
  return ssup_datum_unsigned_cmp;
#else
  return +[](Datum a, Datum b, SortSupport /*sort*/) -> int { return a < b ? -1 : a > b; };
#endif
}

// The present search_path, as a cached plan records it.
inline auto search_path_in(MemoryContext context) {
#if PG_VERSION_NUM >= 170000
  return GetSearchPathMatcher(context);
#else
  return GetOverrideSearchPath(context);
#endif
}

inline bool may_use_schema(Oid schema, Oid role) {
#if PG_VERSION_NUM >= 160000
  return object_aclcheck(NamespaceRelationId, schema, role, ACL_USAGE) == ACLCHECK_OK;
#else
  return pg_namespace_aclcheck(schema, role, ACL_USAGE) == ACLCHECK_OK;
#endif
}

// From 1 to pgstat_fetch_stat_numbackends().
inline const LocalPgBackendStatus* backend_status(int index) {
#if PG_VERSION_NUM >= 160000
  return pgstat_get_local_beentry_by_index(index);
#else
  return pgstat_fetch_stat_local_beentry(index);
#endif
}

inline bool is_enforced([[maybe_unused]] const ConstrCheck& check) {
#if PG_VERSION_NUM >= 180000
  return check.ccenforced;
#else
  return true;
#endif
}

inline bool is_enforced([[maybe_unused]] Oid constraint) {
#if PG_VERSION_NUM >= 180000
  HeapTuple row = SearchSysCache1(CONSTROID, ObjectIdGetDatum(constraint));
  if (row == nullptr) return false;
  const bool enforced = static_cast<Form_pg_constraint>(GETSTRUCT(row))->conenforced;
  ReleaseSysCache(row);
  return enforced;
#else
  return true;
#endif
}

// Whether an index of ON CONFLICT has a row that this one collides with, and where.
inline bool find_conflict(ResultRelInfo* target, TupleTableSlot* row, EState* executor,
                          ItemPointer met) {
#if PG_VERSION_NUM >= 180000
  ItemPointerData none;
  ItemPointerSetInvalid(&none);
  return !ExecCheckIndexConstraints(target, row, executor, met, &none,
                                    target->ri_onConflictArbiterIndexes);
#else
  return !ExecCheckIndexConstraints(target, row, executor, met,
                                    target->ri_onConflictArbiterIndexes);
#endif
}

// For a row that has been stored, in a table without deferrable constraints.
inline void insert_index_entries(ResultRelInfo* target, TupleTableSlot* row, EState* executor) {
#if PG_VERSION_NUM >= 160000
  ExecInsertIndexTuples(target, row, executor, false, false, nullptr, NIL, false);
#else
  ExecInsertIndexTuples(target, row, executor, false, false, nullptr, NIL);
#endif
}

// Waits for room. The receiver may not see a message until one follows that is sent `at_once`.
inline shm_mq_result send(shm_mq_handle* queue, const void* message, Size size,
                          [[maybe_unused]] bool at_once) {
#if PG_VERSION_NUM >= 150000
  return shm_mq_send(queue, size, message, false, at_once);
#else
  return shm_mq_send(queue, size, message, false);
#endif
}

// The table's CHECK constraints as the executor runs them. It makes them if they are still null.
inline ExprState**& prepared_checks(ResultRelInfo& target) {
#if PG_VERSION_NUM >= 180000
  return target.ri_CheckConstraintExprs;
#else
  return target.ri_ConstraintExprs;
#endif
}

// One of those. Null passes every row.
inline ExprState* prepare_check(const ConstrCheck& check, [[maybe_unused]] Relation table,
                                EState* executor) {
  auto* tree = static_cast<Node*>(stringToNode(check.ccbin));
#if PG_VERSION_NUM >= 180000
  if (!check.ccenforced) return nullptr;
  tree = expand_generated_columns_in_expr(tree, table, 1);
#endif
  return ExecPrepareExpr(reinterpret_cast<Expr*>(tree), executor);
}

// Null when the partition has its root's layout.
inline TupleConversionMap* map_from_root(ResultRelInfo* partition,
                                         [[maybe_unused]] EState* executor) {
#if PG_VERSION_NUM >= 160000
  return ExecGetRootToChildMap(partition, executor);
#else
  return partition->ri_RootToPartitionMap;
#endif
}

// Null where there is no MERGE.
inline List** merge_actions([[maybe_unused]] ModifyTable& writer) {
#if PG_VERSION_NUM >= 150000
  return &writer.mergeActionLists;
#else
  return nullptr;
#endif
}

// What MERGE makes of the stored row in `context`, or inserts if there is none. Null for no row.
inline TupleTableSlot* merged_row([[maybe_unused]] ResultRelInfo* target, ExprContext* context) {
#if PG_VERSION_NUM >= 150000
  const bool is_new = context->ecxt_scantuple == nullptr;
#if PG_VERSION_NUM >= 170000
  const List* actions = target->ri_MergeActions[is_new ? MERGE_WHEN_NOT_MATCHED_BY_TARGET
                                                : ExecQual(target->ri_MergeJoinCondition, context)
                                                    ? MERGE_WHEN_MATCHED
                                                    : MERGE_WHEN_NOT_MATCHED_BY_SOURCE];
#else
  const List* actions = is_new ? target->ri_notMatchedMergeAction : target->ri_matchedMergeAction;
#endif
  for (int i = 0; i < list_length(actions); ++i) {
    const auto* action = static_cast<MergeActionState*>(list_nth(actions, i));
    if (!ExecQual(action->mas_whenqual, context)) continue;
    if (action->mas_action->commandType == CMD_NOTHING) break;
    return action->mas_action->commandType == CMD_DELETE ? nullptr : ExecProject(action->mas_proj);
  }
#endif
  return context->ecxt_scantuple;
}

}  // namespace rinse::pg::compat
