#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/repair/problems.h"
#include "core/report/charts.h"
#include "core/report/page.h"
#include "pg/flow/changes.h"
#include "pg/report/feed_report.h"
#include "pg/runtime/function.h"
#include "pg/sql/query.h"
#include "pg/sql/source.h"

namespace rinse::pg {
namespace {

using report::Grid;
using report::Page;
using Style = Grid::Style;

struct Step {
  report::Node node;
  // InvalidOid until the step has run.
  Oid table;
  Oid exceptions_table;
};

std::vector<Step> steps_of(std::string_view flow) {
  std::vector<Step> steps;
  for (const auto& [name, kind, input, rows, exceptions, table, exceptions_table] :
       sql::query<std::string, std::string, std::optional<std::string>, std::optional<uint64_t>,
                  uint64_t, Oid, Oid>(R"(
      SELECT step, kind, input, rows_out, coalesce(exceptions, 0), coalesce(step_table::oid, 0),
             coalesce(exceptions_table::oid, 0)
      FROM rinse.flow_steps LEFT JOIN unnest(inputs) WITH ORDINALITY AS i (input, rank) ON true
      WHERE flow = $1 ORDER BY place, rank)",
                                      {flow})) {
    if (steps.empty() || steps.back().node.name != name) {
      steps.push_back({{name, kind, {}, rows, exceptions}, table, exceptions_table});
    }
    if (input) steps.back().node.inputs.push_back(*input);
  }
  return steps;
}

// By column and kind, with the first of each.
Grid tally(const flows::Changes& changes) {
  Grid grid{{{"Column"},
             {"Kind"},
             {"Basis"},
             {"Count", Style::number},
             {"First key", Style::number},
             {"From", Style::code},
             {"To", Style::code}},
            {}};
  std::map<std::array<std::string, 3>, std::pair<uint64_t, std::array<std::string, 3>>> kinds;
  changes.for_each([&](const flows::Change& change) {
    const std::string column(is_null(change.column) ? "(whole rows)" : change.column);
    auto& [count, first] = kinds[{column, std::string(change.kind), std::string(change.basis)}];
    if (count++ > 0) return;
    first = {std::string(change.key), repair::shown(change.old_value, 80),
             repair::shown(change.new_value, 80)};
    if (is_null(change.column)) first = {first[0], "", fmt::format("row {}", change.new_value)};
  });
  for (const auto& [subject, found] : kinds) {
    const auto& [count, first] = found;
    grid.rows.push_back(
        {subject[0], subject[1], subject[2], report::grouped(count), first[0], first[1], first[2]});
  }
  return grid;
}

// For each table that the flow publishes, and each source whose rows end there.
void add_changes(Page& page, std::string_view name) {
  const flows::Graph graph(flows::Flow::named(name), std::string(name));
  flows::Names sources;
  for (const flow::StepState& step : graph.steps) {
    for (const flow::Edge& edge : step.edges) {
      if (!edge.is_step && !flow::contains(sources, edge.input)) sources.push_back(edge.input);
    }
  }
  for (const flow::StepState& step : graph.steps) {
    if (step.kind != flow::Kind::publish) continue;
    for (const std::string& source : sources) {
      const flows::Changes changes(graph, step, source);
      if (!changes.has_steps()) continue;
      page.heading(2, fmt::format("Changes from {} to {}", source, step.identity));
      graph.flow.as_owner([&] {
        if (!changes.can_be_told()) return page.note("The source has changed since the run.");
        page.note("Besides the types. rinse.clean_changes lists each with its reason.");
        page.grid(tally(changes), "No cell was changed, and no row was merged.");
      });
    }
  }
}

void add_exceptions(Page& page, const std::vector<Step>& steps) {
  constexpr uint64_t shown = 20;
  page.heading(2, "Exceptions");
  bool any = false;
  for (const Step& step : steps) {
    if (step.node.exceptions == 0 || step.exceptions_table == InvalidOid) continue;
    any = true;
    const std::string table = Source(step.exceptions_table).sql_name();
    page.heading(3, step.node.name);
    page.note(
        fmt::format("{} in {}{}.", report::grouped(step.node.exceptions), table,
                    step.node.exceptions > shown ? fmt::format("; the first {}", shown) : ""));
    page.grid({{{"Key", Style::number}, {"Reason"}, {"Record", Style::code}},
               sql::query_texts(
                   fmt::format("SELECT key, left(reason, 400), left(record::text, 400) FROM {} "
                               "ORDER BY row_id LIMIT {}",
                               table, shown))},
              "They are gone from the table.");
  }
  if (!any) page.note("No row was set aside.");
}

void add_clusters(Page& page, const Step& step) {
  constexpr size_t max_columns = 9;
  const Source table(step.table);
  Grid grid{{{"Cluster", Style::number}}, {}};
  std::string fields = "cluster";
  for (const SourceColumn& column : table.columns()) {
    if (column.name == "cluster" || column.name.starts_with("rinse_")) continue;
    if (grid.headings.size() > max_columns) break;
    grid.headings.push_back({column.name});
    fields += fmt::format(", left({}::text, 80)", quote_name(column.name));
  }
  grid.rows = sql::query_texts(fmt::format(R"(
      SELECT {1} FROM (
        SELECT t.*, row_number() OVER (PARTITION BY cluster ORDER BY row_id) AS rinse_place
        FROM {0} t WHERE cluster IN (SELECT cluster FROM {0} GROUP BY 1 HAVING count(*) > 1
                                     ORDER BY count(*) DESC, 1 LIMIT 8)) AS members
      WHERE rinse_place <= 6 ORDER BY members.cluster, members.row_id)",
                                           table.sql_name(), fields));
  page.heading(2, "Clusters of " + step.node.name);
  if (!grid.rows.empty())
    page.note("The largest, where a false merge would show, with up to six members each.");
  page.grid(grid, "Every row is a cluster of its own.");
}

// The first input that is no step, against the last step that keeps rows of the same kind.
void add_before_and_after(Page& page, const std::vector<Step>& steps) {
  const auto last = std::find_if(steps.rbegin(), steps.rend(), [](const Step& step) {
    return step.table != InvalidOid && (step.node.kind == "mapping" || step.node.kind == "merging");
  });
  if (last == steps.rend() || steps.front().node.inputs.empty()) return;
  const std::string& first = steps.front().node.inputs.front();
  page.heading(2, "Before and after");
  page.note(fmt::format("{} against {}.", first, last->node.name));
  page.grid(
      {{{"Column"}, {"Type after"}, {"Fit"}, {"NULL"}, {"Missing"}, {"Distinct"}, {"Usual format"}},
       sql::query_texts(R"(
      WITH sides AS (
        SELECT side, p.*, format_type(atttypid, atttypmod) AS type
        FROM (VALUES (1, to_regclass($1)), (2, $2)) AS t (side, source),
             rinse.profile(source) WITH ORDINALITY AS p, pg_attribute
        WHERE source IS NOT NULL AND attrelid = source AND attname = column_name
          AND column_name <> 'row_id' AND NOT starts_with(column_name, 'rinse_')
      ), change AS (
        SELECT column_name, side, ordinality, type,
               ARRAY[trunc(100 * fit, 1) || '%', nulls::text, missing::text, distinct_values::text,
                     top_format] AS facts
        FROM sides
      )
      SELECT column_name, coalesce(a.type, '(gone)'), shown[1], shown[2], shown[3], shown[4], shown[5]
      FROM (SELECT * FROM change WHERE side = 1) AS b
        FULL JOIN (SELECT * FROM change WHERE side = 2) AS a USING (column_name),
        LATERAL (SELECT ARRAY(SELECT concat_ws(' -> ', before, nullif(after, before))
                              FROM unnest(b.facts, a.facts) AS f (before, after)) AS shown) AS s
      ORDER BY a.ordinality, b.ordinality)",
                        {first, regclass(last->table)})},
      "They have no columns.");
}

}  // namespace

RINSE_FUNCTION(flow_report) {
  const std::string_view name = args.text(0);
  const auto program =
      sql::query<std::string>("SELECT program FROM rinse.flows WHERE name = $1", {name});
  if (program.empty()) {
    throw Error(ERRCODE_UNDEFINED_OBJECT, fmt::format("flow {} does not exist", in_quotes(name)),
                "The view rinse.flows lists those that you may run.");
  }
  const std::vector<Step> steps = steps_of(name);
  if (steps.empty()) {
    throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
                fmt::format("flow {} has not run yet", in_quotes(name)),
                "Call rinse.run_flow first.");
  }

  Page page(name, "The flow, as its last run left it; written " + report_date());
  std::vector<report::Node> nodes;
  nodes.reserve(steps.size());
  for (const Step& step : steps) nodes.push_back(step.node);
  page.markup(report::graph(nodes));
  add_changes(page, name);
  add_exceptions(page, steps);
  for (const Step& step : steps) {
    if (step.node.kind == "clustering" && step.table != InvalidOid) add_clusters(page, step);
  }
  add_before_and_after(page, steps);
  page.heading(2, "Program");
  page.markup("<pre>" + report::escaped(program[0], SIZE_MAX) + "</pre>");
  return std::move(page).finish();
}

}  // namespace rinse::pg
