// Taking a run back. An entry is deleted when it has been put back, so what remains of a run is
// what was left alone, and a second undo has nothing else to try.
#include <fmt/core.h>

#include "core/column/arena.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/subtransaction.h"
#include "pg/sql/as_text.h"
#include "pg/sql/reader.h"
#include "pg/sql/row_key.h"
#include "pg/sql/session.h"
#include "pg/write/change_log.h"
#include "pg/write/change_step.h"

extern "C" {
#include <utils/lsyscache.h>
}

namespace rinse::pg {
namespace {

constexpr std::string_view orphaned = "the row that it referred to is not back";

// A query for each logged row's old values in the columns whose numbers are in the array `numbers`.
std::string old_cells(const ChangeStep& step, std::string_view numbers) {
  const std::string logged = list_of(step.columns.size(), [&](size_t i) {
    return std::to_string(step.columns[i] ? step.columns[i]->number : 0);
  });
  return fmt::format(
      R"(SELECT row_number, ARRAY(SELECT olds[pg_catalog.array_position('{{{}}}', n)]
                                  FROM pg_catalog.unnest({}) n) cells
         FROM (SELECT row_number, {} olds FROM {} WHERE {} GROUP BY 1) r)",
      logged, numbers,
      step.kind == ChangeStep::Kind::deletion ? "pg_catalog.min(old_value)::pg_catalog.text[]"
                                              : "pg_catalog.array_agg(old_value ORDER BY place)",
      log_of(step.table).sql_name(), step.entries());
}

// Takes back one step: all its rows in one statement or, if the table refuses that, by halves.
class Reversal {
 public:
  explicit Reversal(const ChangeStep& step) : step_(step), log_(log_of(step.table).sql_name()) {
    for (size_t i = 0; i < step.columns.size(); ++i) {
      const auto& column = step.columns[i];
      if (column && call([&] { return get_attgenerated(step.table.oid(), column->number); }) == 0) {
        columns_.push_back({*column, i + 1});
      }
    }
    sql::execute(fmt::format("UPDATE {} SET why_left = NULL WHERE {} AND why_left IS NOT NULL",
                             log_, step.entries()));
  }

  // Sets aside the rows that would refer to a row which `deletion` could not put back: another row
  // may have its key by now.
  void hold_back_children_of(const ChangeStep& deletion) const {
    for (const sql::TextRow& key : sql::query_texts(
             R"(SELECT conkey, confkey FROM pg_catalog.pg_constraint
                WHERE contype = 'f' AND conrelid = $1 AND confrelid = $2)",
             {oid(step_.table.oid()), oid(deletion.table.oid())})) {
      sql::execute(fmt::format(R"(UPDATE {} SET why_left = '{}' WHERE {} AND row_number IN (
                           SELECT row_number FROM ({}) c WHERE cells IN (SELECT cells FROM ({}) p)))",
                               log_, orphaned, step_.entries(), old_cells(step_, "$1"),
                               old_cells(deletion, "$2")),
                   {parsed(*key[0], INT2ARRAYOID), parsed(*key[1], INT2ARRAYOID)});
    }
  }

  // Returns the number of cells or rows that are back.
  uint64_t run() {
    const bool deletion = step_.kind == ChangeStep::Kind::deletion;
    if (columns_.empty() || (!deletion && step_.key.empty())) return 0;
    statement_ = deletion ? insert_statement() : update_statement();
    // A refused row may refer to one that came back after it.
    for (uint64_t before = UINT64_MAX; before != restored_;) {
      before = restored_;
      refused_ = false;
      find_rows(deletion ? deleted_rows() : unchanged_rows());
      if (!entries_.empty()) restore(0, entries_.size());
      if (!refused_) break;
    }
    return restored_;
  }

  // Returns the number of entries that remain.
  uint64_t explain_the_rest() const {
    const std::string dropped = list_of(step_.columns.size(), [&](size_t i) {
      return step_.columns[i] ? std::string("0") : std::to_string(i + 1);
    });
    sql::execute(fmt::format("DELETE FROM {} WHERE {} AND place IN ({})", log_, step_.entries(),
                             dropped.empty() ? "0" : dropped));
    const bool lost = step_.key.empty() && step_.kind != ChangeStep::Kind::deletion;
    return sql::execute(
        fmt::format("UPDATE {} SET why_left = coalesce(why_left, $1) WHERE {}", log_,
                    step_.entries()),
        {lost ? "a column of the key has been dropped" : "it has been changed or deleted since"});
  }

 private:
  struct PlacedColumn {
    SourceColumn column;
    size_t place;
  };

  std::string open_entries() const {
    return fmt::format("{} AND why_left IS DISTINCT FROM '{}'", step_.entries(), orphaned);
  }

  // These two give a row's entries as a tid[], and the row's own tableoid and ctid.
  std::string deleted_rows() const {
    return fmt::format("SELECT ARRAY[ctid], 0, '(0,0)' FROM {} WHERE {} ORDER BY row_number", log_,
                       open_entries());
  }

  // Rows with equal keys are paired off with the logged ones in turn.
  std::string unchanged_rows() const {
    const std::string present = list_of(step_.columns.size(), [&](size_t i) {
      return step_.columns[i] ? sql::as_text("t", *step_.columns[i]) : "NULL";
    });
    const std::string places =
        list_of(columns_.size(), [&](size_t i) { return std::to_string(columns_[i].place); });
    return fmt::format(
        R"(WITH l AS (
             SELECT ctid entry, key, place, new_value,
                    pg_catalog.dense_rank() OVER (PARTITION BY key ORDER BY row_number) turn
             FROM {log} WHERE {entries} AND place IN ({places})),
           r AS (
             SELECT t.tableoid relation, t.ctid tid, {key} AS key, ARRAY[{present}] cells,
                    pg_catalog.row_number() OVER (PARTITION BY {key}) turn
             FROM {table} t WHERE {key} IN (SELECT key FROM l))
           SELECT pg_catalog.array_agg(entry) FILTER (WHERE same), relation, tid
           FROM (SELECT *, cells[place] IS NOT DISTINCT FROM new_value same
                 FROM l JOIN r USING (key, turn)) c
           GROUP BY relation, tid HAVING pg_catalog.{quorum}(same))",
        fmt::arg("log", log_), fmt::arg("entries", open_entries()), fmt::arg("places", places),
        fmt::arg("key", RowKey(step_.key).text("t")), fmt::arg("present", present),
        fmt::arg("table", step_.table.sql_name()),
        fmt::arg("quorum", step_.kind == ChangeStep::Kind::rows ? "bool_and" : "bool_or"));
  }

  // The start of both statements: it takes the rows' entries out of the log.
  std::string taking_entries() const {
    return fmt::format(
        R"(WITH given AS MATERIALIZED (
             SELECT pg_catalog.unnest(e::pg_catalog.tid[]) entry, r::pg_catalog.oid relation,
                    t::pg_catalog.tid tid
             FROM ROWS FROM (pg_catalog.unnest($1), pg_catalog.unnest($2), pg_catalog.unnest($3))
                  u (e, r, t)),
           taken AS (DELETE FROM {} l USING given g WHERE l.ctid = g.entry
                     RETURNING g.relation, g.tid, l.*))",
        log_);
  }

  // Both give the number of rows, and of the cells or rows that count as restored.
  std::string insert_statement() const {
    return fmt::format(
        R"({}, r AS MATERIALIZED (SELECT old_value::pg_catalog.text[] cells FROM taken),
           done AS (INSERT INTO {} ({}) OVERRIDING SYSTEM VALUE SELECT {} FROM r RETURNING 1)
           SELECT pg_catalog.count(*), pg_catalog.count(*) FROM done)",
        taking_entries(), step_.table.sql_name(),
        list_of(columns_.size(), [&](size_t i) { return quote_name(columns_[i].column.name); }),
        list_of(columns_.size(), [&](size_t i) {
          return sql::from_text(fmt::format("cells[{}]", columns_[i].place), columns_[i].column);
        }));
  }

  std::string update_statement() const {
    const std::string assignments = list_of(columns_.size(), [&](size_t i) {
      const auto& [column, place] = columns_[i];
      const std::string old = fmt::format("r.olds[pg_catalog.array_position(r.places, {})]", place);
      return fmt::format("{0} = CASE WHEN {1} = ANY (r.places) THEN {2} ELSE t.{0} END",
                         quote_name(column.name), place, sql::from_text(old, column));
    });
    return fmt::format(
        R"({}, r AS (
             SELECT relation, tid, pg_catalog.array_agg(place) places,
                    pg_catalog.array_agg(old_value) olds,
                    pg_catalog.count(*) FILTER (WHERE old_value IS DISTINCT FROM new_value) cells
             FROM taken GROUP BY 1, 2),
           done AS (UPDATE {} t SET {} FROM r WHERE t.tableoid = r.relation AND t.ctid = r.tid
                    RETURNING r.cells)
           SELECT pg_catalog.count(*), coalesce(pg_catalog.sum(cells), 0) FROM done)",
        taking_entries(), step_.table.sql_name(), assignments);
  }

  void find_rows(const std::string& query) {
    texts_.clear();
    for (Vector<Cell>* cells : {&entries_, &relations_, &tids_}) cells->clear();
    sql::with_fresh_snapshot([&] {
      const sql::BulkJoins planning;
      scan(query, [&](const Batch& batch) {
        for (size_t row = 0; row < batch.rows(); ++row) {
          entries_.push_back(texts_.copy(batch.column(0)[row]));
          relations_.push_back(texts_.copy(batch.column(1)[row]));
          tids_.push_back(texts_.copy(batch.column(2)[row]));
        }
      });
    });
  }

  std::optional<Failure> attempt(size_t first, size_t count) {
    const ScratchContext scratch;
    const auto part = [&](const Vector<Cell>& cells) {
      return sql::text_array(std::span(cells).subspan(first, count));
    };
    const sql::Parameters rows = {part(entries_), part(relations_), part(tids_)};
    std::optional<Failure> failure = try_in_subtransaction(
        [&] {
          const sql::TextRow done = sql::query_texts(statement_, rows)[0];
          if (std::stoull(*done[0]) != count) {
            throw Error(ERRCODE_INTEGRITY_CONSTRAINT_VIOLATION, "a trigger has kept it out");
          }
          restored_ += std::stoull(*done[1]);
        },
        is_fault_of_data);
    if (failure && count == 1) {
      sql::execute(
          fmt::format("UPDATE {} SET why_left = $1 WHERE ctid = ANY ($2::pg_catalog.tid[])", log_),
          {failure->message, entries_[first]});
    }
    return failure;
  }

  void restore(size_t first, size_t count) {
    if (!attempt(first, count)) return;
    refused_ = true;
    if (count == 1) return;
    restore(first, count / 2);
    restore(first + count / 2, count - count / 2);
  }

  const ChangeStep& step_;
  std::string log_;
  // Those that can be written.
  std::vector<PlacedColumn> columns_;
  std::string statement_;
  Arena texts_;
  Vector<Cell> entries_;
  Vector<Cell> relations_;
  Vector<Cell> tids_;
  uint64_t restored_ = 0;
  bool refused_ = false;
};

}  // namespace

RINSE_FUNCTION(undo) {
  const int64_t run_id = args.int8(0);
  for (const ChangeStep& step : steps_of(run_id)) lock_for_change(step.table);
  // Another undo may have finished while we waited.
  const std::vector<ChangeStep> steps = steps_of(run_id);
  if (steps.empty()) {
    notice(fmt::format("run {} has nothing to undo", run_id),
           "It logged no change, or has been undone or pruned.");
    return row(args, {int64_t{0}, int64_t{0}, int64_t{0}, std::nullopt});
  }
  const store::Run run("undo", steps.front().table);
  uint64_t cells = 0;
  uint64_t rows = 0;
  uint64_t left = 0;
  std::vector<const ChangeStep*> unfinished;
  for (const ChangeStep& step : steps) {
    Reversal reversal(step);
    if (step.kind != ChangeStep::Kind::cells) {
      const sql::BulkJoins planning;
      for (const ChangeStep* deletion : unfinished) reversal.hold_back_children_of(*deletion);
    }
    (step.kind == ChangeStep::Kind::deletion ? rows : cells) += reversal.run();
    const uint64_t remaining = reversal.explain_the_rest();
    if (remaining == 0) forget_step(step);
    if (remaining > 0 && step.kind == ChangeStep::Kind::deletion) unfinished.push_back(&step);
    left += remaining;
  }
  if (left > 0) {
    notice(fmt::format("{} of the run's changes could not be undone", left),
           "rinse.changes(run_id) lists them, with the reasons.");
  }
  run.finish({{"undid_run", run_id},
              {"cells_restored", cells},
              {"rows_restored", rows},
              {"left_alone", left}});
  return row(args, {cells, rows, left, run.id()});
}

}  // namespace rinse::pg
