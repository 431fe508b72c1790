// trace and impact.

#include "pg/flow/lineage.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/runtime/rows.h"
#include "pg/sql/source.h"

namespace rinse::pg::flows {
namespace {

using flow::Kind;

// Rows that a walk through the graph has come to.
class Walk {
 public:
  struct Reached {
    // By key.
    std::map<std::string, int32_t> depths;
    // Set when the table is reached as a whole.
    std::optional<int32_t> whole;
    // How to read its key.
    Edge edge;
  };

  explicit Walk(const Graph& graph) : graph_(graph) {}

  Reached& at(const Edge& edge) {
    Reached& reached = reached_[edge.input];
    if (reached.edge.key.empty()) reached.edge = edge;
    return reached;
  }
  Reached& at(const std::string& step) { return at({step, true, "row_id", {"row_id"}}); }

  void back_from(const StepState& step, const std::string& table) {
    const Reached from = at(table);
    const std::vector<Edge> edges = step.edges_into(table);
    Names members;
    for (const Edge& edge : edges) {
      if (from.whole) reach_whole(edge, *from.whole + 1);
      if (from.depths.empty()) continue;
      if (edge.via == "table") reach_whole(edge, least_depth(from) + 1);
      if (edge.via == "pairs") show_pairs(edge, members, least_depth(from) + 1);
      if (!edge.is_by_row() || !exists(edge)) continue;
      for (const sql::TextRow& link :
           query(graph_.links(step, edge, {}, "$1::bigint[]"), {keys_of(from)})) {
        at(edge).depths.emplace(*link[0], from.depths.at(*link[1]) + 1);
        if (&edge == edges.data()) members.push_back(*link[0]);
      }
    }
  }

  void forward_to(const StepState& step) {
    const Names tables = step.kind <= Kind::query ? step.tables() : Names{step.name};
    for (const Edge& edge : step.edges) {
      if (!reached_.contains(edge.input)) continue;
      const Reached from = at(edge);
      const Edge here = {step.name, true, "table"};
      if (from.whole) reach_whole(here, *from.whole + 1);
      if (edge.via == "table" && !from.depths.empty()) reach_whole(here, least_depth(from) + 1);
    }
    for (const std::string& table : tables) {
      for (const Edge& edge : step.edges_into(table)) {
        if (!edge.is_by_row() || !reached_.contains(edge.input)) continue;
        const Reached from = at(edge);
        if (from.depths.empty()) continue;
        const std::string links = fmt::format(
            "SELECT key, row_id FROM ({}) AS links WHERE row_id IN (SELECT row_id FROM {})",
            graph_.links(step, edge, "$1"), graph_.table_of(table, true));
        for (const sql::TextRow& link : query(links, {keys_of(from)})) {
          at(table).depths.emplace(*link[1], from.depths.at(*link[0]) + 1);
        }
      }
    }
  }

  // The key as its table prints it; nothing if there is no such row.
  std::optional<std::string> find(const Edge& edge, std::string_view key) const {
    const std::vector<sql::TextRow> found = records(edge, {std::string(key)});
    return found.empty() ? std::nullopt : found[0][0];
  }

  void write(Rows& rows, int32_t least = 0) {
    for (auto& [name, pairs] : pairs_) at(name).depths.merge(pairs);
    // Ordered by depth, table and key; shorter keys first puts numbers in their order.
    std::map<std::tuple<int32_t, std::string, size_t, std::string>, std::optional<std::string>>
        lines;
    for (const auto& [name, reached] : reached_) {
      if (reached.whole && reached.depths.empty()) lines[{*reached.whole, name, 0, {}}];
      if (reached.depths.empty()) continue;
      std::map<std::string, std::string> found;
      for (const sql::TextRow& row : records(reached.edge, keys_of(reached)))
        found[*row[0]] = *row[1];
      for (const auto& [key, depth] : reached.depths) {
        lines[{depth, name, key.size() + 1, key}] =
            found.contains(key) ? std::optional(found[key]) : std::nullopt;
      }
    }
    for (const auto& [place, record] : lines) {
      const auto& [depth, name, size, key] = place;
      if (depth < least) continue;
      rows.add({depth, name, size > 0 ? Value(key) : Value(),
                record ? parsed(*record, JSONBOID) : Value(), graph_.flow.name});
    }
  }

 private:
  static Names keys_of(const Reached& reached) {
    Names keys;
    for (const auto& [key, depth] : reached.depths) keys.push_back(key);
    return keys;
  }

  static int32_t least_depth(const Reached& reached) {
    int32_t least = INT32_MAX;
    for (const auto& [key, depth] : reached.depths) least = std::min(least, depth);
    return least;
  }

  void reach_whole(const Edge& edge, int32_t depth) {
    std::optional<int32_t>& whole = at(edge).whole;
    whole = std::min(whole.value_or(depth), depth);
  }

  bool exists(const Edge& edge) const {
    return edge.via != "cluster" ||
           find_relation(graph_.table_of(edge.input, edge.is_step)) != InvalidOid;
  }

  // They say why the members are together, and lead to nothing that the members do not.
  void show_pairs(const Edge& edge, const Names& members, int32_t depth) {
    for (const sql::TextRow& row :
         query(fmt::format("SELECT row_id FROM {} WHERE key::text = ANY ($1)",
                           graph_.table_of(edge.input, true)),
               {members})) {
      pairs_[edge.input].emplace(*row[0], depth);
    }
  }

  // A source may have gone since the run.
  std::vector<sql::TextRow> records(const Edge& edge, const Names& keys) const {
    const std::string table = graph_.table_of(edge.input, edge.is_step);
    if (find_relation(table) == InvalidOid) return {};
    const std::string key = graph_.key_of(edge, "t");
    return query(fmt::format("SELECT {0}, to_jsonb(t.*) FROM {1} AS t WHERE {0} = ANY ($1{2})", key,
                             table, key.ends_with("::bigint") ? "::bigint[]" : ""),
                 {keys});
  }

  const Graph& graph_;
  std::map<std::string, Reached> reached_;
  std::map<std::string, std::map<std::string, int32_t>> pairs_;
};

void start(Walk& walk, const Edge& edge, std::string_view key) {
  const std::optional<std::string> found = walk.find(edge, key);
  if (!found) {
    throw Error(
        ERRCODE_NO_DATA_FOUND,
        fmt::format("{} has no row with the key {}", in_quotes(edge.input), in_quotes(key)),
        edge.is_step ? "Give a row_id." : "Give the key by which the flow reads the table.");
  }
  walk.at(edge).depths[*found] = 0;
}

// The best of the ways in which the flow reads a source: by row, if it does.
std::optional<Edge> edge_from(const Graph& graph, const Source& source) {
  std::optional<Edge> best;
  for (const StepState& step : graph.steps) {
    for (const Edge& edge : step.edges) {
      if (!edge.is_step && edge.input == source.sql_name() && (!best || best->key.empty()))
        best = edge;
    }
  }
  if (best && best->key.empty()) best->key = names_of(source.primary_key());
  return best;
}

}  // namespace

Graph::Graph(Flow owner_flow, std::string schema)
    : flow(std::move(owner_flow)), shelf(std::move(schema)) {
  flow.as_owner([&] { steps = shelf.steps(); });
}

const StepState* Graph::maker_of(std::string_view table) const {
  const auto found = std::find_if(steps.begin(), steps.end(), [&](const StepState& step) {
    return step.name == table || (step.exceptions && flow::exceptions_of(step.name) == table);
  });
  return found == steps.end() ? nullptr : &*found;
}

std::string Graph::table_of(const std::string& name, bool is_step) const {
  if (!is_step) return name;
  const StepState* step = maker_of(name);
  return step != nullptr && step->kind == Kind::publish ? step->identity : shelf.table(name);
}

std::string Graph::key_of(const Edge& edge, std::string_view alias) const {
  return key_sql(edge.key, columns_of(table_of(edge.input, edge.is_step)), alias);
}

std::string Graph::links(const StepState& step, const Edge& edge, std::string_view keys,
                         std::string_view row_ids) const {
  std::string all;
  if (edge.via == "cluster") {
    all = fmt::format("SELECT {}::text AS key, cluster::bigint AS row_id FROM {} AS t",
                      key_of(edge, "t"), table_of(edge.input, edge.is_step));
  } else if (edge.via != "row_id") {
    // An exception of a MATCHING may be about one row, and so lack the other key.
    all = fmt::format(
        "SELECT {0} AS key, row_id FROM {1} WHERE origin = {2}{3}", identifier(edge.via),
        flow.ids_of(step.name), edge.origin,
        step.kind == Kind::matching ? fmt::format(" AND {} <> ''", identifier(edge.via)) : "");
  } else if (keys.empty() && row_ids.empty()) {
    all = "SELECT row_id::text AS key, row_id FROM " + table_of(step.name, true);
  } else {
    all = fmt::format("SELECT id::text AS key, id::bigint AS row_id FROM unnest({}{}) AS id", keys,
                      row_ids);
  }
  if (keys.empty() && row_ids.empty()) return all;
  return fmt::format("SELECT * FROM ({}) AS links WHERE {} = ANY ({}{})", all,
                     keys.empty() ? "row_id" : "key", keys, row_ids);
}

std::optional<StepTable> find_step_table(Oid relation) {
  const Source table(relation);
  for (const Flow& flow : Flow::all_visible()) {
    const bool is_sample = table.schema() == flow.sample_schema() && table.owner() == flow.owner;
    Graph graph(flow, is_sample ? table.schema() : flow.name);
    if (table.schema() == graph.shelf.schema() && graph.maker_of(table.name()) != nullptr) {
      return StepTable{std::move(graph), table.name()};
    }
    for (const StepState& step : graph.steps) {
      if (step.kind == Kind::publish && step.identity == qualified(table.schema(), table.name())) {
        return StepTable{graph, step.name};
      }
    }
  }
  return {};
}

StepTable require_step_table(Oid relation) {
  if (std::optional<StepTable> found = find_step_table(relation)) return std::move(*found);
  throw Error(
      ERRCODE_WRONG_OBJECT_TYPE,
      fmt::format("{} is not a table of one of your flows", in_quotes(Source(relation).name())),
      "rinse.flow_steps lists those.");
}

RINSE_FUNCTION(trace) {
  const auto [graph, name] = require_step_table(args.oid(0));
  const std::string key(args.text(1));
  Rows rows(args);
  graph.flow.as_owner([&, &graph = graph, &name = name] {
    Walk walk(graph);
    start(walk, walk.at(name).edge, key);
    std::for_each(graph.steps.rbegin(), graph.steps.rend(), [&](const StepState& step) {
      for (const std::string& table : step.kind <= Kind::query ? step.tables() : Names{step.name}) {
        walk.back_from(step, table);
      }
    });
    walk.write(rows);
  });
  return Rows::done();
}

RINSE_FUNCTION(impact) {
  const Source source(args.oid(0));
  const std::string key(args.text(1));
  std::vector<std::pair<Graph, Edge>> starts;
  if (std::optional<StepTable> own = find_step_table(source.oid())) {
    starts.emplace_back(own->graph, Edge{own->name, true, "row_id", {"row_id"}});
  }
  for (const Flow& flow : Flow::all_visible()) {
    const Graph graph(flow, flow.name);
    if (const std::optional<Edge> edge = edge_from(graph, source))
      starts.emplace_back(graph, *edge);
  }
  if (starts.empty()) {
    throw Error(ERRCODE_WRONG_OBJECT_TYPE,
                fmt::format("none of your flows has read {}", in_quotes(source.name())),
                "rinse.flow_steps lists the inputs of each step that has run.");
  }
  Rows rows(args);
  for (const std::pair<Graph, Edge>& from : starts) {
    from.first.flow.as_owner([&] {
      Walk walk(from.first);
      if (from.second.key.empty()) {
        walk.at(from.second).whole = 0;
      } else {
        start(walk, from.second, key);
      }
      for (const StepState& step : from.first.steps) walk.forward_to(step);
      walk.write(rows, &from == starts.data() ? 0 : 1);
    });
  }
  return Rows::done();
}

}  // namespace rinse::pg::flows
