// The flows that read or write a table under review, and corrections of their exceptions.
#include <fmt/core.h>

#include <algorithm>

#include "pg/flow/corrections.h"
#include "pg/flow/delegates.h"
#include "pg/review/review.h"
#include "pg/runtime/rows.h"
#include "pg/sql/statement.h"

namespace rinse::pg::review {
namespace {

using flows::Graph;

bool touches(const Graph& graph, const Source& source) {
  const std::string name = source.sql_name();
  return std::ranges::any_of(graph.steps, [&](const flow::StepState& step) {
    const auto reads_it = [&](const flow::Edge& edge) {
      return !edge.is_step && edge.input == name;
    };
    return step.identity == name || graph.flow.table(step.name) == name ||
           std::ranges::any_of(step.edges, reads_it);
  });
}

std::vector<Graph> flows_of(const Source& source) {
  std::vector<Graph> graphs;
  for (const Oid schema : sql::query<Oid>(
           R"(SELECT n.oid FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
              WHERE relname = 'rinse_flow' AND (nspowner = $1 OR pg_has_role(nspowner, 'USAGE'))
              ORDER BY nspname)",
           {oid(source.owner())})) {
    std::optional<Graph> graph = flows::reviewable_in(schema);
    if (graph && touches(*graph, source)) graphs.push_back(std::move(*graph));
  }
  return graphs;
}

Graph flow_named(const Source& source, std::string_view name) {
  for (Graph& graph : flows_of(source)) {
    if (graph.flow.name == name) return std::move(graph);
  }
  throw Error(ERRCODE_INSUFFICIENT_PRIVILEGE,
              fmt::format("{} is no flow of {} that you may review", in_quotes(name),
                          in_quotes(source.name())),
              "rinse.flow_steps_of lists those.");
}

const flow::StepState& step_that_set_aside(const Graph& graph, const Source& table) {
  const flow::StepState* step = flow::maker_of(graph.steps, table.name());
  if (step != nullptr && step->name != table.name()) return *step;
  throw Error(ERRCODE_WRONG_OBJECT_TYPE,
              fmt::format("{} does not hold the exceptions of a step", in_quotes(table.name())),
              "rinse.flow_steps_of lists those tables.");
}

// The corrections to columns of one name, as a jsonb array.
Value corrections_to(const flows::Flow& flow, std::string_view column) {
  Value all;
  flow.as_owner([&] {
    all = sql::query_one<Value>(
        fmt::format("SELECT coalesce(jsonb_agg(c), '[]') FROM {} c WHERE column_name = $1",
                    flows::ensure_corrections(flow)),
        {column});
  });
  return all;
}

void correct(const Source& table, const Value& key, std::string_view column, const Value& value) {
  sql::execute("SELECT rinse.correct($1, $2::text, $3, $4)",
               {regclass(table.oid()), key, column, value});
}

}  // namespace

std::vector<std::pair<std::string, uint64_t>> count_in_flows(const Reviewer& reviewer) {
  std::vector<std::pair<std::string, uint64_t>> counts;
  for (const Graph& graph : flows_of(reviewer.source())) {
    uint64_t exceptions = 0;
    for (const flow::StepState& step : graph.steps)
      exceptions += step.kind <= flow::Kind::query ? step.exceptions.value_or(0) : 0;
    counts.emplace_back(graph.flow.name, exceptions);
  }
  return counts;
}

// A step's table was given the value at once, and so gets its former one back in the same way.
uint64_t take_back_correction(const Reviewer& reviewer, const Entry& entry) {
  const Graph graph = flow_named(
      reviewer.source(), sql::query_one<std::string>("SELECT $1->>'flow'", {entry.details}));
  uint64_t changed = 0;
  graph.flow.as_owner([&] {
    flows::Flow::locked(graph.flow.name);
    const std::string table = flows::ensure_corrections(graph.flow);
    const auto rows_in = [&](std::string_view part) {
      return fmt::format("jsonb_populate_recordset(NULL::{}, $1->'{}')", table, part);
    };
    constexpr std::string_view same_cell = "step, identity, key, column_name";
    const auto added = sql::query<std::string, std::string, std::string, Value>(
        fmt::format(
            R"(SELECT step, key, column_name, CASE WHEN f.applies THEN f.value ELSE a.old_value END
                       FROM {0} a JOIN {1} USING ({3}, corrected_at) LEFT JOIN {2} f USING ({3}))",
            rows_in("added"), table, rows_in("removed"), same_cell),
        {entry.details});
    if (added.empty()) store::refuse_stale("the correction");
    for (const auto& [step, key, column, value] : added) {
      if (!step.empty()) correct(flows::source_named(graph.flow.table(step)), key, column, value);
    }
    changed =
        sql::execute(fmt::format("DELETE FROM {0} WHERE applies AND ({1}) IN (SELECT {1} FROM {2})",
                                 table, same_cell, rows_in("added")),
                     {entry.details});
    sql::execute(fmt::format("INSERT INTO {} SELECT * FROM {}", table, rows_in("removed")),
                 {entry.details});
  });
  return changed;
}

RINSE_FUNCTION(flow_steps_of) {
  const Reviewer reviewer{Source(args.oid(0))};
  const std::vector<Graph> graphs = flows_of(reviewer.source());
  Rows rows(args);
  for (const Graph& graph : graphs) flows::add_steps(graph.flow, rows);
  return Rows::done();
}

RINSE_FUNCTION(flow_exceptions) {
  const Reviewer reviewer{Source(args.oid(0))};
  const Source table(args.oid(1));
  const Graph graph = flow_named(reviewer.source(), table.schema());
  const flow::StepState& step = step_that_set_aside(graph, table);
  graph.flow.as_owner([&] {
    std::vector<std::string> columns;
    std::string of_input = "false";
    for (const flow::Edge& edge : step.edges) {
      const Oid input = flows::find_relation(graph.table_of(edge.input, edge.is_step));
      if (!edge.is_by_row() || input == InvalidOid) continue;
      const Source source(input);
      for (const SourceColumn& column : source.columns()) columns.push_back(column.name);
      of_input += edge.is_step
                      ? " OR c.step = " + quote_text(edge.input)
                      : " OR c.identity = " + quote_text(flows::source_identity(source, edge.key));
    }
    // The exception of a cluster has an array of records.
    const std::string query = fmt::format(
        R"(SELECT e.row_id, e.reason, e.key, cells.record, cells.names,
                  (SELECT coalesce(jsonb_object_agg(c.column_name, c.value), '{{}}') FROM {} c
                   WHERE c.key = e.key AND c.applies AND ({})
                     AND c.value IS DISTINCT FROM cells.record->>c.column_name)
           FROM (SELECT * FROM {} WHERE row_id > {} ORDER BY row_id{}) e,
             LATERAL (SELECT coalesce(jsonb_object_agg(key, value), '{{}}') AS record,
                             coalesce(array_agg(key ORDER BY array_position(ARRAY[{}]::text[], key), key),
                                      '{{}}') AS names
                      FROM jsonb_each_text(CASE jsonb_typeof(e.record) WHEN 'object' THEN e.record
                                             ELSE jsonb_build_object('rows', e.record) END)) cells
           ORDER BY 1)",
        graph.flow.table("rinse_corrections"), of_input, table.sql_name(), after_argument(args, 2),
        limit_clause(args.optional_count(3)), joined(columns, ", ", quote_text));
    rows_of_query(args, query);
  });
  return Rows::done();
}

RINSE_FUNCTION(correct_exception) {
  const Reviewer reviewer{Source(args.oid(0))};
  const Source table(args.oid(1));
  const Graph graph = flow_named(reviewer.source(), table.schema());
  step_that_set_aside(graph, table);
  const std::string column(args.text(3));
  const std::optional<std::string> value(args.optional_text(4));
  const std::optional<std::string> was(args.optional_text(5));
  const store::Run run("correct_exception", reviewer.source());
  Value details;
  flows::as_owner_for_delegate(graph.flow.schema, [&] {
    const flows::Flow flow = flows::Flow::locked(graph.flow.name);
    const Value before = corrections_to(flow, column);
    correct(table, args.int8(2), column, nullable_text(value));
    details = sql::query_one<Value>(
        R"(WITH before AS (SELECT jsonb_array_elements($1)), after AS (SELECT jsonb_array_elements($2))
           SELECT jsonb_build_object('flow', $3, 'column', $4,
                                     'added', ARRAY(TABLE after EXCEPT TABLE before),
                                     'removed', ARRAY(TABLE before EXCEPT TABLE after)))",
        {before, corrections_to(flow, column), flow.name, column});
  });
  for (const auto& [author, theirs] : sql::query<std::string, std::optional<std::string>>(
           "SELECT c->>'corrected_by', c->>'value' FROM jsonb_array_elements($1->'removed') c",
           {details})) {
    if (author == reviewer.name() || theirs == was || theirs == value) continue;
    store::refuse_stale(in_quotes(column), fmt::format("{} has corrected it to {}.", author,
                                                       theirs ? in_quotes(*theirs) : "NULL"));
  }
  store::ensure_review_log(reviewer.source());
  store::log_decision(
      reviewer.source(), run,
      {"correct_exception", table.oid(), 0, {std::to_string(args.int8(2))}, was, value, details});
  run.finish({{"changed", 1}});
  return row(args, {int64_t{1}, Value(), run.id()});
}

}  // namespace rinse::pg::review
