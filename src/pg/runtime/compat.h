#pragma once

// All that differs between PostgreSQL 14 to 18. These are PostgreSQL calls, and may raise.

#include "pg/runtime/postgres.h"

extern "C" {
#include <catalog/namespace.h>
#include <catalog/pg_namespace_d.h>
#include <executor/executor.h>
#include <utils/acl.h>
#include <utils/sortsupport.h>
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
