#include "core/flow/renumbering.h"

#include <fmt/core.h>

namespace rinse::flow {

std::vector<Edge> sources_of(const StepState& step, FindMaker maker) {
  std::vector<Edge> sources;
  std::vector<const StepState*> steps = {&step};
  for (size_t i = 0; i < steps.size(); ++i) {
    for (const Edge& edge : steps[i]->edges) {
      if (!edge.is_by_row()) continue;
      if (!edge.is_step) {
        sources.push_back(edge);
      } else if (const StepState* input = maker(edge.input);
                 input != nullptr && std::ranges::count(steps, input) == 0) {
        steps.push_back(input);
      }
    }
  }
  return sources;
}

bool is_renumbered(const std::vector<Edge>& former, const std::vector<Edge>& present) {
  return std::ranges::any_of(former, [&](const Edge& was) {
    return std::ranges::none_of(present, [&](const Edge& is) {
      return is.input == was.input && is.key == was.key && is.via == was.via &&
             (was.numbering.empty() || is.numbering == was.numbering);
    });
  });
}

Names telling_columns(Names columns, const std::vector<Edge>& sources) {
  std::erase(columns, "row_id");
  std::erase(columns, "cluster");
  for (const Edge& source : sources) {
    if (!source.numbering.empty()) std::erase(columns, source.key[0]);
  }
  return columns;
}

std::string record_digest(std::string_view alias, const Names& columns) {
  return fmt::format("rinse.row_digest(ROW({}))",
                     joined(columns, ", ", [&](const std::string& name) {
                       return fmt::format("{}.{}", alias, quote_name(name));
                     }));
}

std::string displaced_rows(std::string_view published, std::string_view staged,
                           const Names& columns) {
  std::string cells = "(0, NULL::text, NULL::text)";
  for (size_t i = 0; i < columns.size(); ++i) {
    cells += fmt::format(
        R"(, ({0}, rinse.stable_text(t.{1}) COLLATE "C", rinse.stable_text(s.{1}) COLLATE "C"))", i,
        quote_name(columns[i]));
  }
  return fmt::format(R"(
    SELECT row_id FROM {0} AS t JOIN {1} AS s USING (row_id) WHERE {2} <> {3}
    EXCEPT
    SELECT min(t.row_id) FROM {0} AS t LEFT JOIN {1} AS s USING (row_id),
      LATERAL (VALUES {4}) AS cell (place, was, now)
    WHERE cell.was <> t.row_id::text
    GROUP BY cell.place, cell.was HAVING count(*) = 1 AND bool_or(cell.was = cell.now))",
                     published, staged, record_digest("t", columns), record_digest("s", columns),
                     cells);
}

}  // namespace rinse::flow
