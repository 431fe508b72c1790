#include "pg/flow/delegates.h"

#include "pg/sql/table.h"
#include "pg/store/reviewer.h"

namespace rinse::pg::flows {
namespace {

// By OID, whether it takes the grant as well. Call it as the flow's owner.
std::map<Oid, bool> tables_behind(const Graph& graph) {
  std::map<Oid, bool> tables;
  const auto add = [&](const std::string& name, bool takes_grant) {
    if (const Oid found = find_relation(name); found != InvalidOid) tables[found] |= takes_grant;
  };
  for (const StepState& step : graph.steps) {
    if (step.kind == Kind::load || step.kind == Kind::publish) {
      add(step.identity, step.kind == Kind::load);
    } else if (step.kind <= Kind::query) {
      for (const std::string& table : step.tables()) add(graph.flow.table(table), false);
    }
    for (const Edge& edge : step.edges) {
      if (!edge.is_step) add(edge.input, edge.is_by_row());
    }
  }
  return tables;
}

}  // namespace

std::optional<Graph> reviewable_in(Oid schema) {
  if (schema == InvalidOid) return std::nullopt;
  const Oid owner = owner_of_schema(schema);
  std::optional<Graph> graph;
  std::map<Oid, bool> tables;
  sql::as_role(owner, [&] {
    const std::optional<Flow> flow = Flow::visible_in(schema);
    if (flow) tables = tables_behind(graph.emplace(*flow, flow->name));
  });
  if (!graph || sql::has_rights_of(owner)) return graph;
  bool has_grant = false;
  for (const auto& [relation, takes_grant] : tables) {
    const Table table(relation);
    const bool is_granted = table.owner() == owner && store::has_review_grant(table);
    if (!table.is_wholly_readable() || (takes_grant && !is_granted)) return std::nullopt;
    // A view may show its reader other rows than it showed the flow.
    if (!table.is_local() && table.schema() != graph->schema) return std::nullopt;
    has_grant |= is_granted;
  }
  return has_grant ? graph : std::nullopt;
}

StepTable require_reviewed_step_table(const Source& table) {
  if (!sql::has_rights_of(table.owner())) {
    const std::optional<Graph> graph = reviewable_in(find_schema(table.schema()));
    if (graph && flow::maker_of(graph->steps, table.name()) != nullptr)
      return {*graph, table.name()};
  }
  return require_step_table(table.oid());
}

void as_owner_for_delegate(Oid schema, FunctionRef<void()> body) {
  if (schema == InvalidOid || sql::has_rights_of(owner_of_schema(schema)) || !reviewable_in(schema))
    return body();
  store::on_behalf_of_caller(owner_of_schema(schema), schema, body);
}

}  // namespace rinse::pg::flows
