#include "core/flow/graph.h"

#include <fmt/core.h>

namespace rinse::flow {

std::string Fingerprint::to_text() const {
  const auto list = [](const Names& hashes) {
    return joined(hashes, "", [](const std::string& one) { return one + ','; });
  };
  return fmt::format("{};{};{};", recipe, list(inputs), list(rows));
}

Fingerprint Fingerprint::from_text(std::string_view text) {
  const auto cut = [](std::string_view list, char end) {
    Names parts;
    for (size_t at = 0; (at = list.find(end)) != std::string_view::npos; list.remove_prefix(at + 1))
      parts.emplace_back(list.substr(0, at));
    return parts;
  };
  const Names parts = cut(text, ';');
  if (parts.size() != 3) return {};
  return {parts[0], cut(parts[1], ','), cut(parts[2], ',')};
}

Names StepState::inputs() const {
  Names all;
  for (const Edge& edge : edges) {
    if (std::find(all.begin(), all.end(), edge.input) == all.end()) all.push_back(edge.input);
  }
  return all;
}

Names StepState::tables() const {
  if (kind > Kind::query) return {};
  if (exceptions) return {name, exceptions_of(name)};
  return {name};
}

bool StepState::clusters_pairs() const {
  return std::any_of(edges.begin(), edges.end(),
                     [](const Edge& edge) { return edge.via == "pairs"; });
}

std::vector<Edge> StepState::edges_into(std::string_view table) const {
  if (table == name) return edges;
  for (const Edge& edge : edges) {
    if (edge.via == "pairs") return {edge_to_step(edge.input)};
  }
  return edges;
}

std::string StepState::merged_step() const {
  return !edges.empty() && edges[0].via == "cluster" && edges[0].is_step ? edges[0].input : "";
}

std::string json_of(const std::vector<Edge>& edges) {
  const auto object = [](const Edge& edge) {
    return fmt::format(
        "jsonb_build_object('input', {}, 'is_step', {}, 'via', {}, "
        "'key', ARRAY[{}]::text[], 'origin', {}, 'contents', {}, 'numbering', {})",
        quote_text(edge.input), edge.is_step, quote_text(edge.via),
        joined(edge.key, ", ", quote_text), edge.origin, quote_text(edge.contents),
        quote_text(edge.numbering));
  };
  return fmt::format("to_jsonb(ARRAY[{}]::jsonb[])", joined(edges, ", ", object));
}

std::string members_of(const StepState& step, std::string_view schema, FindMaker maker) {
  if (step.edges.empty() || !step.edges[0].is_step) return {};
  const Edge& edge = step.edges[0];
  const StepState* input = maker(edge.input);
  if (input == nullptr || (edge.via != "row_id" && edge.via != "cluster")) return {};
  std::string earlier = members_of(*input, schema, maker);
  if (edge.via == "row_id") return earlier;
  const std::string clusters = quote_name(schema, edge.input);
  if (earlier.empty()) return "SELECT row_id AS member, cluster::bigint AS row_id FROM " + clusters;
  return fmt::format(
      "SELECT m.member, c.cluster::bigint AS row_id FROM ({}) AS m JOIN {} AS c USING (row_id)",
      earlier, clusters);
}

// A merged row has the row_id of its first member, whose cluster may have been corrected since.
std::string successors_of(std::string_view table, std::string_view former_members,
                          std::string_view members) {
  if (members.empty()) return {};
  return fmt::format(R"(SELECT was.row_id, min(now.row_id)
                        FROM (SELECT row_id AS member, row_id FROM {}{}{}) AS was
                          JOIN ({}) AS now USING (member)
                        GROUP BY 1 HAVING min(now.row_id) = max(now.row_id))",
                     table, former_members.empty() ? "" : " UNION ALL ", former_members, members);
}

}  // namespace rinse::flow
