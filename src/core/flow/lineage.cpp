#include "core/flow/lineage.h"

#include <fmt/core.h>

namespace rinse::flow {
namespace {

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

  explicit Walk(const Lineage& lineage) : lineage_(lineage) {}

  Reached& at(const Edge& edge) {
    Reached& reached = reached_[edge.input];
    if (reached.edge.key.empty()) reached.edge = edge;
    return reached;
  }
  Reached& at(const std::string& step) { return at(edge_to_step(step)); }

  static Names tables_of(const StepState& step) {
    return step.kind <= Kind::query ? step.tables() : Names{step.name};
  }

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
      for (const auto& [key, row_id] :
           lineage_.pairs(lineage_.links(step, edge, {}, "$1::bigint[]"), keys_of(from))) {
        at(edge).depths.emplace(key, from.depths.at(row_id) + 1);
        if (&edge == edges.data()) members.push_back(key);
      }
    }
  }

  void forward_to(const StepState& step) {
    for (const Edge& edge : step.edges) {
      if (!reached_.contains(edge.input)) continue;
      const Reached from = at(edge);
      const Edge here = {step.name, true, "table"};
      if (from.whole) reach_whole(here, *from.whole + 1);
      if (edge.via == "table" && !from.depths.empty()) reach_whole(here, least_depth(from) + 1);
    }
    for (const std::string& table : tables_of(step)) {
      for (const Edge& edge : step.edges_into(table)) {
        if (!edge.is_by_row() || !reached_.contains(edge.input)) continue;
        const Reached from = at(edge);
        if (from.depths.empty()) continue;
        const std::string links = fmt::format(
            "SELECT key, row_id FROM ({}) AS links WHERE row_id IN (SELECT row_id FROM {})",
            lineage_.links(step, edge, "$1"), lineage_.table_of(table));
        for (const auto& [key, row_id] : lineage_.pairs(links, keys_of(from))) {
          at(table).depths.emplace(row_id, from.depths.at(key) + 1);
        }
      }
    }
  }

  void start(const Edge& edge, std::string_view key) {
    constexpr int no_data_found = sqlstate::pack("P0002");
    const Lineage::Pairs found = records(edge, {std::string(key)});
    if (found.empty()) {
      throw Error(
          no_data_found,
          fmt::format("{} has no row with the key {}", in_quotes(edge.input), in_quotes(key)),
          edge.is_step ? "Give a row_id." : "Give the key by which the flow reads the table.");
    }
    at(edge).depths[std::get<0>(found[0])] = 0;
  }

  std::vector<ReachedRow> rows() {
    for (auto& [name, pairs] : pairs_) at(name).depths.merge(pairs);
    std::vector<ReachedRow> rows;
    for (const auto& [name, reached] : reached_) {
      if (reached.whole && reached.depths.empty()) rows.push_back({*reached.whole, name, {}, {}});
      if (reached.depths.empty()) continue;
      std::map<std::string, std::optional<std::string>> found;
      for (const auto& [key, record] : records(reached.edge, keys_of(reached))) found[key] = record;
      for (const auto& [key, depth] : reached.depths)
        rows.push_back({depth, name, key, found[key]});
    }
    // Shorter keys first puts numbers in their order.
    const auto place = [](const ReachedRow& row) {
      return std::tuple(row.depth, std::string_view(row.table), row.key ? row.key->size() : 0);
    };
    std::stable_sort(rows.begin(), rows.end(),
                     [&](const ReachedRow& a, const ReachedRow& b) { return place(a) < place(b); });
    return rows;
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
    return edge.via != "cluster" || lineage_.exists(lineage_.table_of(edge.input, edge.is_step));
  }

  // They say why the members are together, and lead to nothing that the members do not.
  void show_pairs(const Edge& edge, const Names& members, int32_t depth) {
    const std::string select = fmt::format("SELECT key, row_id FROM {} WHERE key::text = ANY ($1)",
                                           lineage_.table_of(edge.input));
    for (const auto& [key, row_id] : lineage_.pairs(select, members))
      pairs_[edge.input].emplace(row_id, depth);
  }

  // A source may have gone since the run.
  Lineage::Pairs records(const Edge& edge, const Names& keys) const {
    const std::string table = lineage_.table_of(edge.input, edge.is_step);
    if (!lineage_.exists(table)) return {};
    const std::string key = lineage_.key_of(edge);
    return lineage_.pairs(
        fmt::format("SELECT {0}, to_jsonb(t.*) FROM {1} AS t WHERE {0} = ANY ($1{2})", key, table,
                    key.ends_with("::bigint") ? "::bigint[]" : ""),
        keys);
  }

  const Lineage& lineage_;
  std::map<std::string, Reached> reached_;
  std::map<std::string, std::map<std::string, int32_t>> pairs_;
};

}  // namespace

std::string Lineage::table_of(const std::string& name, bool is_step) const {
  if (!is_step) return name;
  const StepState* step = maker_of(steps, name);
  return step != nullptr && step->kind == Kind::publish ? step->identity : quote_name(schema, name);
}

std::string Lineage::links(const StepState& step, const Edge& edge, std::string_view keys,
                           std::string_view row_ids) const {
  std::string all;
  if (edge.via == "cluster") {
    all = fmt::format("SELECT {}::text AS key, cluster::bigint AS row_id FROM {} AS t",
                      key_of(edge), table_of(edge.input, edge.is_step));
  } else if (edge.via != "row_id") {
    // An exception of a MATCHING may be about one row, and so lack the other key.
    all = fmt::format(
        "SELECT {0} AS key, row_id FROM {1} WHERE origin = {2}{3}", quote_name(edge.via),
        quote_name(flow_name, ids_of(step.name)), edge.origin,
        step.kind == Kind::matching ? fmt::format(" AND {} <> ''", quote_name(edge.via)) : "");
  } else if (keys.empty() && row_ids.empty()) {
    all = "SELECT row_id::text AS key, row_id FROM " + table_of(step.name);
  } else {
    all = fmt::format("SELECT id::text AS key, id::bigint AS row_id FROM unnest({}{}) AS id", keys,
                      row_ids);
  }
  if (keys.empty() && row_ids.empty()) return all;
  return fmt::format("SELECT * FROM ({}) AS links WHERE {} = ANY ({}{})", all,
                     keys.empty() ? "row_id" : "key", keys, row_ids);
}

std::optional<Edge> Lineage::edge_from(std::string_view source) const {
  std::optional<Edge> best;
  for (const StepState& step : steps) {
    for (const Edge& edge : step.edges) {
      if (!edge.is_step && edge.input == source && (!best || best->key.empty())) best = edge;
    }
  }
  return best;
}

std::vector<ReachedRow> trace(const Lineage& lineage, const std::string& table,
                              std::string_view key) {
  Walk walk(lineage);
  walk.start(edge_to_step(table), key);
  std::for_each(lineage.steps.rbegin(), lineage.steps.rend(), [&](const StepState& step) {
    for (const std::string& name : Walk::tables_of(step)) walk.back_from(step, name);
  });
  return walk.rows();
}

std::vector<ReachedRow> impact(const Lineage& lineage, const Edge& input, std::string_view key) {
  Walk walk(lineage);
  if (input.key.empty()) {
    walk.at(input).whole = 0;
  } else {
    walk.start(input, key);
  }
  for (const StepState& step : lineage.steps) walk.forward_to(step);
  return walk.rows();
}

Paths::Paths(const Lineage& lineage, std::string_view source) {
  for (const StepState& step : lineage.steps) {
    if (step.kind == Kind::matching || step.kind >= Kind::query) continue;
    std::string select;
    for (const Edge& edge : step.edges) {
      if (!edge.is_by_row()) continue;
      if (!edge.is_step && edge.input == source && (first_ == nullptr || first_->key == edge.key)) {
        if (first_ == nullptr) first_ = &edge;
        append(select, lineage.links(step, edge), " UNION ALL ");
      } else if (edge.is_step && contains(steps_, edge.input)) {
        append(select,
               fmt::format("SELECT p.key, links.row_id FROM {} AS p JOIN ({}) AS links ON "
                           "links.key = p.row_id::text",
                           name_of_path(edge.input), lineage.links(step, edge)),
               " UNION ALL ");
      }
    }
    if (select.empty()) continue;
    steps_.push_back(step.name);
    paths_ +=
        fmt::format("{} AS (SELECT * FROM ({}) AS p WHERE row_id IN (SELECT row_id FROM {})), ",
                    name_of_path(step.name), select, lineage.table_of(step.name));
  }
}

std::string Paths::name_of_path(const std::string& step) const {
  return fmt::format("rinse_path{}",
                     std::find(steps_.begin(), steps_.end(), step) - steps_.begin());
}

std::string Paths::with(const std::string& step, std::string_view select) const {
  return fmt::format("WITH {} rinse_path AS (TABLE {}) {}", paths_, name_of_path(step), select);
}

}  // namespace rinse::flow
