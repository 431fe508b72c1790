// trace and impact.

#include "pg/flow/lineage.h"

#include <fmt/core.h>

#include "pg/runtime/rows.h"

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
  throw Error(ERRCODE_WRONG_OBJECT_TYPE,
              fmt::format("{} is not a table of one of your flows", in_quotes(table.name())),
              "rinse.flow_steps lists those.");
}

RINSE_FUNCTION(trace) {
  const StepTable table = require_step_table(args.oid(0));
  const std::string key(args.text(1));
  Rows rows(args);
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
