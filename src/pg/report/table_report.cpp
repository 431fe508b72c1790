// The page shows what the SQL functions return, so that a reader can reproduce each part.

#include <fmt/core.h>

#include <map>

#include "core/report/charts.h"
#include "core/report/page.h"
#include "pg/runtime/function.h"
#include "pg/sql/query.h"
#include "pg/sql/source.h"

namespace rinse::pg {
namespace {

using report::Bar;
using report::Grid;
using report::Page;

struct ColumnPart {
  std::string name;
  std::string facts;
  std::map<std::string, std::vector<Bar>> charts = {};
};

struct Columns {
  uint64_t rows = 0;
  std::vector<ColumnPart> parts;
};

Columns describe_columns(const Source& source) {
  using Text = std::optional<std::string>;
  const auto rows = sql::query<std::string, Text, Text, Text, uint64_t>(R"(
    SELECT column_name, chart, label, high, count
    FROM rinse.summaries($1) WITH ORDINALITY AS s (column_name, summary, place),
         rinse.stats(summary) AS facts,
         LATERAL (
           SELECT NULL, concat_ws('; ',
                    looks_like || CASE WHEN fit < 1 THEN format(' (%s%% fit)', trunc(100 * fit, 1)) ELSE '' END,
                    concat(CASE WHEN NOT exact THEN 'about ' END, distinct_values, ' distinct'),
                    nullif(nulls, 0) || ' NULL', nullif(missing, 0) || ' missing',
                    CASE WHEN is_unique THEN 'unique' END, 'as ' || suggested_type),
                  NULL, row_count, 0
           UNION ALL
           SELECT CASE WHEN mean IS NULL AND mean_time IS NULL THEN 'Lengths' ELSE 'Distribution' END,
                  low, high, count, ordinality
           FROM rinse.histogram(summary, 20) WITH ORDINALITY
           UNION ALL
           SELECT 'Values', left(value, 100), NULL, count, ordinality
           FROM rinse.top_values(summary, 5) WITH ORDINALITY
           UNION ALL
           SELECT 'Formats', left(format, 100), NULL, count, ordinality
           FROM rinse.top_formats(summary, 5) WITH ORDINALITY
         ) AS part (chart, label, high, count, rank)
    ORDER BY place, rank)",
                                                                        {regclass(source.oid())});

  Columns columns;
  for (const auto& [name, chart, label, high, count] : rows) {
    if (chart) {
      columns.parts.back().charts[*chart].push_back({label.value_or(""), count, high.value_or("")});
    } else {
      columns.rows = count;
      columns.parts.push_back({name, *label});
    }
  }
  return columns;
}

void add_column(Page& page, const ColumnPart& column) {
  page.markup("<section>");
  page.heading(3, column.name);
  page.note(column.facts);
  page.markup(R"(<div class="charts">)");
  for (const std::string title : {"Distribution", "Lengths", "Values", "Formats"}) {
    const auto chart = column.charts.find(title);
    if (chart == column.charts.end()) continue;
    const bool is_list = title == "Values" || title == "Formats";
    page.markup("<div>");
    page.heading(4, title);
    page.markup(is_list ? report::bar_list(chart->second) : report::histogram(chart->second));
    page.markup("</div>");
  }
  page.markup("</div></section>\n");
}

void add_problems(Page& page, const Source& source) {
  page.heading(2, "Problems");
  page.grid(
      {{{"Column"},
        {"Problem"},
        {"Count", Grid::Style::number},
        {"Example"},
        {"Fix", Grid::Style::code}},
       sql::query_texts("SELECT column_name, problem, count, example, fix FROM rinse.problems($1)",
                        {regclass(source.oid())})},
      "None found.");
}

// Discovery is exponential in the columns, so a report looks only so far.
void add_structure(Page& page, const Source& source) {
  constexpr size_t max_columns = 50;
  std::vector<std::string> names;
  for (const SourceColumn& column : source.columns()) {
    if (names.size() < max_columns) names.push_back(column.name);
  }
  if (names.empty()) return;
  const sql::Parameters parameters = {regclass(source.oid()), names};

  page.heading(2, "Keys and dependencies");
  if (names.size() < source.columns().size()) {
    page.note(fmt::format("Among the first {} columns.", max_columns));
  }
  page.grid({{{"Key"}},
             sql::query_texts(R"(
              SELECT array_to_string(key_columns, ', ') FROM rinse.discover_keys($1, $2, max_size => 2)
              WHERE cardinality(key_columns) > 0 LIMIT 10)",
                              parameters)},
            "No column, and no pair of columns, is a key.");
  page.markup("<br>");
  page.grid({{{"Column"}, {"Determines"}},
             sql::query_texts(R"(
              SELECT determinant[1], string_agg(dependent, ', ' ORDER BY ordinality)
              FROM rinse.discover_dependencies($1, $2, max_size => 1) WITH ORDINALITY
              WHERE cardinality(determinant) = 1
                AND determinant NOT IN (SELECT key_columns FROM rinse.discover_keys($1, $2, max_size => 1))
              GROUP BY 1 ORDER BY min(ordinality))",
                              parameters)},
            "No column but a key determines another.");
}

}  // namespace

RINSE_FUNCTION(report) {
  const Source source(args.oid(0));
  const Columns columns = describe_columns(source);
  Page page(source.name(),
            fmt::format("{} rows of {} columns, in the schema {}", report::grouped(columns.rows),
                        columns.parts.size(), source.schema()));
  add_problems(page, source);
  page.heading(2, "Columns");
  for (const ColumnPart& column : columns.parts) add_column(page, column);
  add_structure(page, source);
  return std::move(page).finish();
}

}  // namespace rinse::pg
