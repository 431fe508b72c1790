// trace and impact.

#include "pg/flow/lineage.h"

#include <fmt/core.h>

#include "pg/flow/delegates.h"
#include "pg/runtime/rows.h"
#include "pg/sql/as_text.h"
#include "pg/sql/row_key.h"

namespace rinse::pg::flows {
namespace {

std::optional<StepTable> find_step_table(const Source& table) {
  for (const Flow& flow : Flow::all_visible()) {
    const bool is_sample = table.schema() == flow.sample_schema() && table.owner() == flow.owner;
    const Graph graph(flow, is_sample ? table.schema() : flow.name);
    if (table.schema() == graph.schema && flow::maker_of(graph.steps, table.name()) != nullptr)
      return StepTable{graph, table.name()};
    for (const StepState& step : graph.steps) {
      if (step.kind == Kind::publish && step.identity == table.sql_name())
        return StepTable{graph, step.name};
    }
  }
  return {};
}

void add_reached(const Graph& graph, const flow::ReachedRow& row, Rows& rows) {
  rows.add({row.depth, row.table, row.key, row.record ? parsed(*row.record, JSONBOID) : Value(),
            graph.flow.name});
}

// A LOAD keeps no record of where its rows went, so a row of its table is matched with the step's:
// by the columns after UPSERT ON, by the primary key, or else by all that they share.
Names rows_loaded_as(const Graph& graph, const StepState& load, const Source& table,
                     const std::string& key) {
  const Edge& edge = load.edges.at(0);
  if (!graph.exists(graph.table_of(edge.input))) return {};
  const Source step = source_named(graph.table_of(edge.input));
  const auto are_shared = [&](const Names& names) {
    return !names.empty() && std::ranges::all_of(names, [&](const std::string& name) {
      return step.find_column(name) != nullptr && table.find_column(name) != nullptr;
    });
  };
  Names names = are_shared(edge.key) ? edge.key : names_of(table.primary_key());
  if (!are_shared(names)) names = names_of(table.columns());
  std::string same = "true";
  for (const SourceColumn& column : table.columns(names)) {
    if (step.find_column(column.name) == nullptr) continue;
    same += fmt::format(
        " AND rinse.stable_text(t.{0}) IS NOT DISTINCT FROM rinse.stable_text("
        "rinse.try_cast(rinse.stable_text(s.{0}), NULL::{1})) COLLATE \"C\"",
        quote_name(column.name), sql::base_type(column));
  }
  return query<std::string>(
      fmt::format("SELECT s.row_id FROM {} AS t JOIN {} AS s ON {} WHERE {}::text = $1 ORDER BY 1",
                  table.sql_name(), step.sql_name(), same,
                  key_of(table, names_of(table.primary_key()))),
      {key});
}

// Says whether some flow loads the table.
bool trace_through_loads(const Source& table, const std::string& key, Rows& rows) {
  bool is_loaded = false;
  for (const Flow& flow : Flow::all_visible()) {
    const Graph graph(flow, flow.name);
    for (const StepState& load : graph.steps) {
      if (load.kind != Kind::load || load.identity != table.sql_name()) continue;
      const Edge start{load.identity, false, "key",
                       names_of(RowKey::lasting(table, std::nullopt).columns)};
      flow.as_owner([&] {
        for (const flow::ReachedRow& row : flow::impact(graph, start, key)) {
          if (row.depth == 0 && !is_loaded) add_reached(graph, row, rows);
        }
        for (const std::string& row_id : rows_loaded_as(graph, load, table, key)) {
          for (flow::ReachedRow& row : flow::trace(graph, load.edges[0].input, row_id)) {
            ++row.depth;
            add_reached(graph, row, rows);
          }
        }
      });
      is_loaded = true;
    }
  }
  return is_loaded;
}

}  // namespace

Graph::Graph(Flow owner_flow, std::string steps_schema) : flow(std::move(owner_flow)) {
  flow_name = flow.name;
  schema = std::move(steps_schema);
  flow.as_owner([&] { steps = FlowState(schema).steps(); });
}

bool Graph::exists(const std::string& table) const { return find_relation(table) != InvalidOid; }

std::string Graph::key_of(const Edge& edge) const {
  return flows::key_of(source_named(table_of(edge.input, edge.is_step)), edge.key);
}

Graph::Pairs Graph::pairs(const std::string& select, const Names& keys) const {
  return query<std::string, std::string>(select, {keys});
}

StepTable require_step_table(Oid relation) {
  const Source table(relation);
  if (std::optional<StepTable> found = find_step_table(table)) return std::move(*found);
  Flow::refuse_if_anothers(relation);
  throw Error(ERRCODE_WRONG_OBJECT_TYPE,
              fmt::format("{} is not a table of one of your flows", in_quotes(table.name())),
              "rinse.flow_steps lists those.");
}

RINSE_FUNCTION(trace) {
  const Source source(args.oid(0));
  const std::string key(args.text(1));
  Rows rows(args);
  if (!find_step_table(source) && trace_through_loads(source, key, rows)) return Rows::done();
  const StepTable table = require_reviewed_step_table(source);
  table.graph.flow.as_owner([&] {
    for (const flow::ReachedRow& row : flow::trace(table.graph, table.name, key))
      add_reached(table.graph, row, rows);
  });
  return Rows::done();
}

RINSE_FUNCTION(impact) {
  const Source source(args.oid(0));
  const std::string key(args.text(1));
  std::vector<std::pair<Graph, Edge>> starts;
  if (std::optional<StepTable> own = find_step_table(source))
    starts.emplace_back(own->graph, flow::edge_to_step(own->name));
  for (const Flow& flow : Flow::all_visible()) {
    const Graph graph(flow, flow.name);
    std::optional<Edge> edge = graph.edge_from(source.sql_name());
    if (edge && edge->key.empty()) edge->key = names_of(source.primary_key());
    if (edge) starts.emplace_back(graph, *edge);
  }
  if (starts.empty()) {
    throw Error(ERRCODE_WRONG_OBJECT_TYPE,
                fmt::format("none of your flows has read {}", in_quotes(source.name())),
                "rinse.flow_steps lists the inputs of each step that has run.");
  }
  Rows rows(args);
  for (const std::pair<Graph, Edge>& from : starts) {
    from.first.flow.as_owner([&] {
      // The row itself is shown once.
      for (const flow::ReachedRow& row : flow::impact(from.first, from.second, key)) {
        if (row.depth > 0 || &from == starts.data()) add_reached(from.first, row, rows);
      }
    });
  }
  return Rows::done();
}

}  // namespace rinse::pg::flows
