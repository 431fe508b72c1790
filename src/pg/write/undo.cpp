// Taking a run back. An entry is deleted when it has been put back, so what remains of a run is
// what was left alone, and a second undo has nothing else to try.
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>

#include "pg/drift/ledger.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"
#include "pg/sql/as_text.h"
#include "pg/store/reference.h"
#include "pg/store/review_log.h"
#include "pg/store/reviewer.h"
#include "pg/store/store.h"
#include "pg/write/change_log.h"
#include "pg/write/closing.h"
#include "pg/write/insertion.h"
#include "pg/write/restoring.h"
#include "pg/write/ties.h"

extern "C" {
#include <access/xact.h>
#include <utils/array.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {
namespace {

constexpr std::string_view orphaned = "the row that it referred to is not back";
constexpr std::string_view key_is_taken = "another row has its key now";

// A query for each logged row's old values in these columns. One that was not logged gives NULL.
std::string old_cells(const ChangeStep& step, std::span<const SourceColumn> columns) {
  const std::string cells = joined(columns, ", ", [&](const SourceColumn& column) {
    const auto is_it = [&](const auto& logged) { return logged && logged->name == column.name; };
    const auto place = std::ranges::find_if(step.columns, is_it) - step.columns.begin() + 1;
    return step.kind == ChangeStep::Kind::deletion
               ? fmt::format("(min(old_value)::text[])[{}]", place)
               : fmt::format("min(old_value) FILTER (WHERE place = {})", place);
  });
  return fmt::format("SELECT row_number, ARRAY[{}] cells FROM {} WHERE {} GROUP BY 1", cells,
                     log_of(step.table).sql_name(), step.entries());
}

// Entries that an old snapshot does not see would pass for done, and their step be forgotten.
void require_visible(const ChangeStep& step) {
  if (!IsolationUsesXactSnapshot()) return;
  const std::string count = fmt::format("SELECT count(*) FROM {} WHERE {}",
                                        log_of(step.table).sql_name(), step.entries());
  if (sql::query_one<uint64_t>(count) == sql::query_one<uint64_t>(count, {}, sql::Sees::latest))
    return;
  throw Error(
      ERRCODE_T_R_SERIALIZATION_FAILURE,
      fmt::format("the log of run {} has changed since this transaction began", step.run_id),
      "Undo it in a new transaction.");
}

// Takes back a step that changed or deleted rows.
class Reversal {
 public:
  explicit Reversal(const ChangeStep& step) : step_(step), log_(log_of(step.table).sql_name()) {
    for (size_t i = 0; i < step.columns.size(); ++i) {
      const auto& column = step.columns[i];
      if (column && call([&] { return get_attgenerated(step.table.oid(), column->number); }) == 0) {
        columns_.push_back(*column);
        places_.push_back(std::to_string(i + 1));
      }
    }
    sql::execute(fmt::format("UPDATE {} SET why_left = NULL WHERE {} AND why_left IS NOT NULL",
                             log_, step.entries()));
    if (is_deletion()) hold_back_taken_keys();
  }

  // Sets aside the rows that would refer to a row which `deletion` has not put back: another row
  // may have its key by now.
  void hold_back_children_of(const ChangeStep& deletion) {
    const sql::BulkJoins planning;
    for (const std::string& children : children_of(deletion)) {
      held_back_ +=
          sql::execute(fmt::format("UPDATE {} SET why_left = '{}' WHERE {} AND row_number IN ({})",
                                   log_, orphaned, open_entries(), children));
    }
  }

  // Returns the number of cells or rows that are back.
  uint64_t run() {
    if (columns_.empty() || (!is_deletion() && step_.key.empty())) return 0;
    // A row's note is the tid[] of its entries.
    Overwrite overwrite(
        step_.table, columns_,
        is_deletion() ? Overwrite::Kind::restore_rows : Overwrite::Kind::restore_cells,
        RowKey(step_.key),
        fmt::format(R"(DELETE FROM {} WHERE ctid IN (SELECT unnest(note::tid[]) FROM written)
                       RETURNING (old_value IS DISTINCT FROM new_value)::int)",
                    log_));
    const auto plan = [&](std::span<const std::string> waiting) {
      const sql::BulkJoins planning;
      overwrite.plan(is_deletion() ? deleted_rows(waiting) : unchanged_rows());
    };
    uint64_t restored = 0;
    // Deleted rows that refer to each other come back together, or else each after its parent.
    const std::vector<std::string> waiting =
        is_deletion() ? children_of(step_) : std::vector<std::string>();
    if (!waiting.empty() && held_back_ == 0) {
      plan({});
      if (!try_in_subtransaction([&] { restored = overwrite.run(); })) return restored;
    }
    // A row may be refused for the sake of one that comes back after it.
    for (bool again = true; again;) {
      plan(waiting);
      bool refused = false;
      const uint64_t back = overwrite.run([&](Cell entries, const Failure& failure) {
        const ScratchContext scratch;
        sql::execute(fmt::format("UPDATE {} SET why_left = $1 WHERE ctid = ANY ($2::tid[])", log_),
                     {failure.message, entries});
        refused = true;
      });
      restored += back;
      again = back > 0 && (refused || !waiting.empty());
    }
    if (!waiting.empty()) hold_back_children_of(step_);
    return restored;
  }

  // Returns the number of entries that remain.
  uint64_t explain_the_rest() const {
    const std::string dropped = list_of(step_.columns.size(), [&](size_t i) {
      return step_.columns[i] ? std::string("0") : std::to_string(i + 1);
    });
    sql::execute(fmt::format("DELETE FROM {} WHERE {} AND place IN ({})", log_, step_.entries(),
                             dropped.empty() ? "0" : dropped));
    const bool lost = step_.key.empty() && !is_deletion();
    return sql::execute(
        fmt::format("UPDATE {} SET why_left = coalesce(why_left, $1) WHERE {}", log_,
                    step_.entries()),
        {lost ? "a column of the key has been dropped" : "it has been changed or deleted since"});
  }

 private:
  bool is_deletion() const { return step_.kind == ChangeStep::Kind::deletion; }

  // No constraint need see to the key of a load.
  void hold_back_taken_keys() {
    if (step_.key.empty() || names_of(step_.key) == names_of(step_.table.primary_key())) return;
    const sql::BulkJoins planning;
    held_back_ += sql::execute(fmt::format(
        "UPDATE {} SET why_left = '{}' WHERE {} AND key IN (SELECT {} FROM {} t)", log_,
        key_is_taken, step_.entries(), RowKey(step_.key).text("t"), step_.table.sql_name()));
  }

  // For each tie, a query for the row_number of this step's rows that referred to another row which
  // is still in the log of `deletion`.
  std::vector<std::string> children_of(const ChangeStep& deletion) const {
    std::vector<std::string> queries;
    for (const Tie& tie : ties_to(deletion.table)) {
      if (tie.child.oid() != step_.table.oid()) continue;
      queries.push_back(fmt::format(
          R"(SELECT row_number FROM ({}) c WHERE array_position(cells, NULL) IS NULL AND EXISTS (
               SELECT FROM ({}) p WHERE p.cells = c.cells AND ({} OR p.row_number <> c.row_number)))",
          old_cells(step_, tie.columns), old_cells(deletion, tie.referenced), &deletion != &step_));
    }
    return queries;
  }

  std::string open_entries() const {
    return fmt::format("{} AND (why_left IN ('{}', '{}')) IS NOT TRUE", step_.entries(), orphaned,
                       key_is_taken);
  }

  // These two are plans for an Overwrite.
  std::string deleted_rows(std::span<const std::string> waiting) const {
    std::string chosen = open_entries();
    for (const std::string& rows : waiting) {
      chosen += fmt::format(
          " AND NOT EXISTS (SELECT FROM ({}) w WHERE w.row_number = e.row_number)", rows);
    }
    return fmt::format(
        R"(SELECT 0::oid, '(0,0)'::tid, NULL, ARRAY[{}], ARRAY[entry]
           FROM (SELECT ctid entry, old_value::text[] cells FROM {} e WHERE {} ORDER BY row_number OFFSET 0) l)",
        joined(places_, ", ", [](const std::string& place) { return "cells[" + place + ']'; }),
        log_, chosen);
  }

  // Rows with equal keys are paired off with the logged ones, the last of those first.
  std::string unchanged_rows() const {
    const std::string present = joined(step_.columns, ", ", [](const auto& column) {
      return column ? sql::as_exact_text("t." + quote_name(column->name), *column) : "NULL";
    });
    // That a row's stamp has moved does not make the row a changed one.
    const Stamps stamps(step_.table);
    std::string stamped = "0";
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (step_.kind == ChangeStep::Kind::rows && stamps.moves(columns_[i]))
        stamped += ", " + places_[i];
    }
    const auto by_place = [&](std::string_view value) {
      return joined(places_, ", ", [&](const std::string& place) {
        return fmt::format("min({}) FILTER (WHERE same AND place = {})", value, place);
      });
    };
    return fmt::format(
        R"(WITH l AS (
             SELECT ctid entry, key, place, old_value, new_value,
                    dense_rank() OVER (PARTITION BY key ORDER BY row_number DESC) turn
             FROM {log} WHERE {entries} AND place IN ({places})),
           r AS (
             SELECT t.tableoid relation, t.ctid tid, {key} AS key, ARRAY[{present}] cells,
                    row_number() OVER (PARTITION BY {key}) turn
             FROM {table} t WHERE {key} IN (SELECT key FROM l))
           SELECT relation, tid, ARRAY[{news}], ARRAY[{olds}], array_agg(entry) FILTER (WHERE same)
           FROM (SELECT *, cells[place] IS NOT DISTINCT FROM new_value OR place IN ({stamped}) same
                 FROM l JOIN r USING (key, turn)) c
           GROUP BY relation, tid HAVING {quorum}(same))",
        fmt::arg("log", log_), fmt::arg("entries", open_entries()),
        fmt::arg("places", joined(places_, ", ", std::identity())),
        fmt::arg("key", RowKey(step_.key).text("t")), fmt::arg("present", present),
        fmt::arg("table", step_.table.sql_name()), fmt::arg("news", by_place("new_value")),
        fmt::arg("olds", by_place("old_value")), fmt::arg("stamped", stamped),
        fmt::arg("quorum", step_.kind == ChangeStep::Kind::rows ? "bool_and" : "bool_or"));
  }

  const ChangeStep& step_;
  std::string log_;
  // Those that can be written, and their places in the step.
  std::vector<SourceColumn> columns_;
  std::vector<std::string> places_;
  uint64_t held_back_ = 0;
};

// In the order that the run took: its own table, and then the others by OID.
void lock_tables_of(const std::vector<ChangeStep>& steps) {
  std::map<Oid, const Source*> tables;
  for (const ChangeStep& step : steps) tables[step.table.oid()] = &step.table;
  if (!steps.empty()) lock_for_change(steps.front().table);
  for (const auto& [relation, table] : tables) lock_for_change(*table);
}

struct Totals {
  uint64_t cells_restored = 0;
  uint64_t rows_restored = 0;
  uint64_t rows_deleted = 0;
  uint64_t exceptions = 0;
  uint64_t left = 0;

  uint64_t undone() const { return cells_restored + rows_restored + rows_deleted; }
};

// Tries each step once, and forgets those that are done.
void take_back(const std::vector<ChangeStep>& steps, Totals& totals) {
  using enum ChangeStep::Kind;
  totals.left = 0;
  std::vector<const ChangeStep*> unfinished;
  for (const ChangeStep& step : steps) {
    require_visible(step);
    Reversed reversed;
    if (step.kind == insertion) {
      reversed = delete_inserted(step);
      totals.rows_deleted += reversed.undone;
    } else if (step.kind == exceptions || step.kind == retried) {
      reversed = step.kind == retried ? reopen_retried(step) : take_back_exceptions(step);
      totals.exceptions += reversed.undone;
    } else {
      Reversal reversal(step);
      if (step.kind != cells) {
        for (const ChangeStep* parents : unfinished) reversal.hold_back_children_of(*parents);
      }
      (step.kind == deletion ? totals.rows_restored : totals.cells_restored) += reversal.run();
      reversed.left = reversal.explain_the_rest();
    }
    if (reversed.left == 0) forget_step(step);
    if (reversed.left > 0 && step.kind == deletion) unfinished.push_back(&step);
    totals.left += reversed.left;
  }
}

// A load or a retry that has changed rows, and whose steps are gone though it has not been undone.
void refuse_forgotten_load(int64_t run_id) {
  if (store::query<bool>(
          R"(SELECT true FROM rinse.run_store run WHERE run_id = $1 AND verb IN ('load', 'retry')
               AND (counts->'inserted' > '0' OR counts->'updated' > '0' OR counts->'deleted' > '0'
                    OR counts->'resolved' > '0')
               AND NOT EXISTS (SELECT FROM rinse.run_store WHERE run_id > $1 AND verb = 'undo'
                                 AND counts->'undid_run' = to_jsonb($1)))",
          {run_id})
          .empty()) {
    return;
  }
  throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
              fmt::format("the record of what run {} wrote has not been kept", run_id),
              "Load an earlier delivery again, or see rinse.history for the old values.",
              "It has expired or been pruned. A load may be told to keep none, and a retry keeps "
              "one only under review.");
}

// Of the row `run` of rinse.run_store.
constexpr std::string_view is_standing =
    R"(run.run_id NOT IN (
         SELECT (counts->>'undid_run')::int8 FROM rinse.run_store
         WHERE target_table = run.target_table AND verb = 'undo' AND counts ? 'undid_run'))";

// Later runs may rely on the rows of a load or a retry, and nothing tells on which. An upsert keeps
// no record of what it found as it wanted it, nor a mirror of the keys that it found absent. A
// purge may have deleted a row's only twin. And a later load's exception may be about a retried
// row.
void require_nothing_relies_on(int64_t run_id, bool is_retry, const Source& table) {
  const auto later =
      store::query<int64_t, std::string>(fmt::format(R"(SELECT run_id, verb FROM rinse.run_store run
                     WHERE target_table = $1 AND run_id > $2 AND {} AND CASE verb
                       WHEN 'load' THEN counts->'unchanged' > '0' OR counts->'updated' > '0'
                                        OR counts ? 'rows_before' OR $3 AND counts->'rejected' > '0'
                       WHEN 'retry' THEN $3 AND counts->'unchanged' > '0'
                       WHEN 'purge' THEN counts->'deleted' > '0' END
                     ORDER BY run_id DESC LIMIT 1)",
                                                     is_standing),
                                         {store::reference(table.oid()), run_id, is_retry});
  if (later.empty()) return;
  const auto& [later_run, verb] = later[0];
  throw Error(
      ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
      fmt::format("a later {} of {} may have {}", verb, in_quotes(table.name()),
                  verb == "purge" ? "deleted the duplicates of these rows"
                                  : "delivered the same rows as this one"),
      fmt::format("Undo run {} first, or load a delivery that puts things right.", later_run));
}

// A load that changed nothing has no steps, but stands in the way of earlier ones until undone.
void withdraw_idle_load(int64_t run_id) {
  for (const int64_t relation :
       store::query<int64_t>(fmt::format(R"(SELECT c.oid::int8 FROM rinse.run_store run
                            JOIN pg_class c ON c.oid = rinse.relation_of(target_table)
                          WHERE run_id = $1 AND verb = 'load' AND {})",
                                         is_standing),
                             {run_id})) {
    const Source table(static_cast<Oid>(relation));
    lock_for_change(table);
    const store::Run run("undo", table);
    drift::Ledger(table).mark_undone(run_id);
    run.finish({{"undid_run", run_id}});
  }
}

// Nothing says which row came from which exception. Undone in part, a retry would lose a row, or
// have it both in the table and waiting.
[[noreturn]] void refuse_part_of_retry(int64_t run_id, const Source& table) {
  throw Error(
      ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
      fmt::format("not all that run {} wrote to {} can be taken back", run_id,
                  in_quotes(table.name())),
      "Take back what has been done with them since, or change them in the table.",
      sql::query_one<std::string>(
          fmt::format("SELECT 'Of one row: ' || min(why_left) || '.' FROM {} WHERE run_id = $1",
                      log_of(table).sql_name()),
          {run_id}));
}

// The rules that rows of the table were found to break, and that a retry has overwritten them for.
std::vector<std::string> flagged_rules(const std::vector<ChangeStep>& steps) {
  std::vector<std::string> names;
  for (const ChangeStep& step : steps) {
    if (step.kind != ChangeStep::Kind::retried) continue;
    std::ranges::move(sql::query<std::string>(fmt::format(
                          R"(SELECT DISTINCT coalesce(reason->>'rule', '')
                             FROM (SELECT old_value::jsonb->'rinse_details' FROM {} WHERE {} OFFSET 0) e (rinse_details),
                               jsonb_array_elements(rinse_details->'reasons') reason WHERE {})",
                          log_of(step.table).sql_name(), step.entries(), exception_sql::is_flag)),
                      std::back_inserter(names));
  }
  return names;
}

Value undo_run(Args args) {
  const int64_t run_id = args.int8(0);
  const Override<bool> null_elements(Array_nulls, true);
  lock_tables_of(steps_of(run_id));
  // Another undo may have finished while we waited.
  const std::vector<ChangeStep> steps = steps_of(run_id);
  Totals totals;
  const auto result = [&](const Value& own_run) {
    return row(args, {totals.cells_restored, totals.rows_restored, totals.left, own_run,
                      totals.rows_deleted, totals.exceptions});
  };
  if (steps.empty()) {
    refuse_forgotten_load(run_id);
    withdraw_idle_load(run_id);
    notice(fmt::format("run {} has nothing to undo", run_id),
           "It logged no change, or has been undone or pruned.");
    return result({});
  }
  const std::string verb =
      store::query<std::string>("SELECT verb FROM rinse.run_store WHERE run_id = $1", {run_id})[0];
  const bool is_load = verb == "load" || verb == "retry";
  if (is_load) require_nothing_relies_on(run_id, verb == "retry", steps.front().table);
  const store::Run run("undo", steps.front().table);
  std::optional<Restoring> restoring;
  if (verb == "retry") restoring.emplace(steps.front().table.oid(), flagged_rules(steps));
  take_back(steps, totals);
  // A load inserts, updates and deletes in no fixed order, so each may be in the way of another.
  for (uint64_t before = 0; is_load && totals.left > 0 && totals.undone() > before;) {
    before = totals.undone();
    take_back(steps_of(run_id), totals);
  }
  if (totals.left > 0) {
    if (verb == "retry") refuse_part_of_retry(run_id, steps.front().table);
    notice(fmt::format("{} of the run's changes could not be undone", totals.left),
           "rinse.changes(run_id) lists them, with the reasons.");
  }
  // After apply_repairs, rinse.take_back has yet to reopen the suggestions.
  if (totals.left == 0 && (verb == "retry" || verb == "repair"))
    store::log_taken_back(steps.front().table, run_id);
  if (verb == "load") drift::Ledger(steps.front().table).mark_undone(run_id);
  run.finish({{"undid_run", run_id},
              {"cells_restored", totals.cells_restored},
              {"rows_restored", totals.rows_restored},
              {"rows_deleted", totals.rows_deleted},
              {"left_alone", totals.left}});
  return result(run.id());
}

}  // namespace

RINSE_FUNCTION(undo) {
  // A delegate may undo its own repairs.
  const std::vector<Oid> repaired = store::query<Oid>(
      R"(SELECT c.oid FROM rinse.run_store JOIN pg_class c ON c.oid = rinse.relation_of(target_table)
         WHERE run_id = $1 AND verb IN ('repair', 'apply_repairs') AND run_by_role::oid = $2)",
      {args.int8(0), oid(store::acting_role())});
  if (repaired.empty()) return undo_run(args);
  Value result;
  store::as_owner_for_delegate(Source(repaired[0]), [&] { result = undo_run(args); });
  return result;
}

}  // namespace rinse::pg
