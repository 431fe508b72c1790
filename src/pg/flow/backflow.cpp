#include <fmt/core.h>

#include "pg/flow/lineage.h"
#include "pg/flow/workspace.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"
#include "pg/sql/as_text.h"
#include "pg/sql/reader.h"
#include "pg/sql/row_key.h"
#include "pg/write/change_log.h"

namespace rinse::pg::flows {
namespace {

// SQL for the text that the column would hold, given its namesake in the step `s`. A cast to the
// declared type would cut short a value that is too long, which the write must refuse.
std::string as_stored(const SourceColumn& column) {
  const std::string text = fmt::format(
      "rinse.stable_text({})",
      sql::from_text(fmt::format("rinse.stable_text(s.{})", quote_name(column.name)), column));
  if (sql::without_domain(column).typmod < 0) return text;
  return fmt::format("coalesce(rinse.stable_text(rinse.try_cast({0}, NULL::{1})), {0})", text,
                     sql::base_type(column));
}

// The values that the steps of a flow have for the cells of a source.
class CleanedCells {
 public:
  CleanedCells(const Graph& graph, const Source& source)
      : graph_(graph), source_(source), paths_(graph, source.sql_name()) {
    if (!paths_.steps().empty()) return;
    throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
                fmt::format("no step of flow {} can be traced to the rows of {}",
                            in_quotes(graph.flow.name), in_quotes(source.name())),
                "Run the flow first. A MAPPING must read the table itself, by a key.");
  }

  const Edge& edge() const { return paths_.first_edge(); }

  // The named step, or the last that has one row for a source row and shares a column with it.
  std::string choose_step(std::optional<std::string_view> wanted) const {
    const Names& steps = paths_.steps();
    const auto last = std::find_if(steps.rbegin(), steps.rend(), [&](const std::string& step) {
      return (!wanted || *wanted == step) && !shared_columns(step).empty() &&
             execute(paths_.with(
                 step, "SELECT FROM rinse_path GROUP BY key HAVING count(*) > 1 LIMIT 1")) == 0;
    });
    if (last != steps.rend()) return *last;
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                fmt::format("{} values for the columns of {}",
                            wanted ? in_quotes(*wanted) + " has no" : "no step has",
                            in_quotes(source_.name())),
                "The step needs one row for a row of the source, and a column of the same name.");
  }

  // Key, column name, value and new value, as the change log takes them, and `erases`.
  std::string changes(const std::string& step, const std::optional<Names>& only,
                      bool in_order) const {
    const Names shared = shared_columns(step);
    for (const std::string& name : only.value_or(Names())) {
      if (contains(shared, name)) continue;
      throw Error(
          ERRCODE_UNDEFINED_COLUMN,
          fmt::format("column {} cannot flow back from step {}", in_quotes(name), in_quotes(step)),
          "It must be in both tables, and be neither a key nor generated.");
    }
    std::string cells = "(NULL::text, NULL::text, NULL::text)";
    for (const SourceColumn& column : source_.columns(only.value_or(shared))) {
      cells += fmt::format(", ({}, rinse.stable_text(t.{}), {})", quote_text(column.name),
                           quote_name(column.name), as_stored(column));
    }
    const RowKey key(source_.columns(edge().key));
    return paths_.with(
        step, fmt::format(
                  R"(SELECT {} AS key, cell.*,
                  cell.new_value IS NULL AND rinse.null_if_missing(cell.value) IS NOT NULL AS erases
           FROM {} AS t JOIN rinse_path AS p ON p.key = {}::text JOIN {} AS s ON s.row_id = p.row_id,
             LATERAL (VALUES {}) AS cell (name, value, new_value)
           WHERE cell.value COLLATE "C" IS DISTINCT FROM cell.new_value COLLATE "C"{})",
                  key.text("t"), source_.sql_name(), graph_.key_of(edge()), graph_.table_of(step),
                  cells, in_order ? " ORDER BY " + column_list(key.columns, "t") + ", 2" : ""));
  }

 private:
  Names shared_columns(const std::string& step) const {
    return sql::query<std::string>(
        R"(SELECT attname FROM pg_attribute
           WHERE attrelid = $1 AND attname = ANY ($2) AND attname <> ALL ($3) AND attname <> 'row_id'
             AND attgenerated = '' AND attidentity = '' ORDER BY attnum)",
        {oid(source_.oid()), names_of(source_named(graph_.table_of(step)).columns()), edge().key});
  }

  const Graph& graph_;
  const Source& source_;
  flow::Paths paths_;
};

// The cleaned values would undo whatever was written since the run.
void complain_of_change(const Source& source, bool dry_run) {
  const std::string message =
      fmt::format("{} has changed since the flow read it", in_quotes(source.name()));
  const char* hint =
      "Run the flow again first; on a busy table, in one transaction with LOCK TABLE.";
  if (!dry_run) throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE, message, hint);
  notice(message, hint);
}

// A NULL may mean no more than that a UNION, a handler or a lenient reader had no value to give.
void list_changes(const std::string& changes, bool erase, const std::string& step, Value run_id,
                  Rows& rows) {
  uint64_t spared = 0;
  sql::with_fresh_snapshot([&] {
    scan(changes, [&](const Batch& batch) {
      for (size_t i = 0; i < batch.rows(); ++i) {
        const auto field = [&](size_t column) { return batch.column(column)[i]; };
        if (!erase && field(4) == "true") {
          ++spared;
        } else {
          rows.add({field(0), field(1), field(2), field(3), step, run_id});
        }
      }
    });
  });
  if (spared == 0) return;
  notice(fmt::format("step {} has NULL for {} of the source's values, which is not written back",
                     in_quotes(step), spared),
         "To write NULL there too, pass erase => true.");
}

// The key as the change log takes it: one column, or none for the primary key.
std::optional<std::string_view> key_column_of(const Source& source, const Names& key) {
  if (key.size() == 1) return key[0];
  if (key == names_of(source.primary_key())) return {};
  throw Error(ERRCODE_FEATURE_NOT_SUPPORTED,
              "a KEY of several columns must be the primary key for backflow",
              "Make it the primary key.");
}

}  // namespace

RINSE_FUNCTION(backflow) {
  const bool dry_run = args.boolean(2);
  const Flow flow = dry_run ? Flow::named(args.text(0)) : Flow::locked(args.text(0));
  const Source source(args.oid(1));
  const std::optional<std::string_view> wanted = args.optional_text(3);
  const std::optional<Names> columns = args.optional_texts(4);
  const bool erase = args.boolean(5);
  const Graph graph(flow, flow.name);
  Rows rows(args);
  flow.as_owner([&] {
    if (!dry_run) lock_for_change(source);
    const CleanedCells cells(graph, source);
    const std::string step = cells.choose_step(wanted);
    const std::string changes =
        fmt::format("SELECT key, name, value, new_value FROM ({}) AS cells WHERE {} OR NOT erases",
                    cells.changes(step, columns, false), erase);
    const Edge& edge = cells.edge();
    if (contents_of(plain_rows(edge.input, edge.key)).hash != edge.contents) {
      if (execute(changes + " LIMIT 1") == 0) return;
      complain_of_change(source, dry_run);
    }
    std::optional<store::Run> run;
    if (!dry_run) run.emplace("backflow", source);
    list_changes(cells.changes(step, columns, true), erase, step, run ? Value(run->id()) : Value(),
                 rows);
    if (!run) return;
    run->finish({{"cells_changed",
                  ChangeLog(*run).change_cells(source, key_column_of(source, edge.key), changes)}});
  });
  return Rows::done();
}

}  // namespace rinse::pg::flows
