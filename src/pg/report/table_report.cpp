// The page shows what the SQL functions return, so that a reader can reproduce each part.

#include <fmt/core.h>

#include <map>

#include "core/profile/distribution.h"
#include "core/report/charts.h"
#include "core/report/page.h"
#include "core/text/utf8.h"
#include "pg/profile/examination.h"
#include "pg/report/feed_report.h"
#include "pg/runtime/function.h"
#include "pg/sql/query.h"
#include "pg/sql/source.h"
#include "pg/summary/summary.h"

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

std::string facts_of(const profile::Summary& summary, const profile::Stats& stats,
                     const semantics::Reading& reading) {
  const profile::InferredType& inferred = stats.inferred;
  std::string facts(name_of(inferred.kind));
  if (inferred.fitting < inferred.present) {
    const uint64_t tenths = inferred.fitting * 1000 / inferred.present;
    facts += fmt::format(" ({}.{}% fit)", tenths / 10, tenths % 10);
  }
  facts += fmt::format("; {}{} distinct", summary.exact() ? "" : "about ", stats.distinct);
  if (summary.nulls() > 0) facts += fmt::format("; {} NULL", summary.nulls());
  if (inferred.missing > 0) facts += fmt::format("; {} missing", inferred.missing);
  if (stats.is_unique == true) facts += "; unique";
  return facts + "; as " + short_name_of(reading.sql_type, summary);
}

std::map<std::string, std::vector<Bar>> charts_of(const profile::Summary& summary,
                                                  const profile::Stats& stats) {
  std::map<std::string, std::vector<Bar>> charts;
  for (const auto& [low, high, count] : profile::histogram(summary, stats, 20)) {
    charts[stats.mean() ? "Distribution" : "Lengths"].push_back({low, count, high});
  }
  const auto list = [&](const char* title, const Dictionary& top) {
    for (Code code = 0; code < top.size(); ++code) {
      charts[title].push_back(
          {std::string(utf8::prefix(top.value(code), 100)), top.count(code), ""});
    }
  };
  list("Values", profile::top_values(summary, 5));
  list("Formats", profile::top_formats(summary, 5));
  return charts;
}

Columns describe_columns(const Source& source) {
  const Selection all{source.columns()};
  std::vector<profile::Summary> summaries =
      summarize_columns(source, all, profile::Summary::default_max_bytes);
  const Examination examined(source, all, summaries);
  Columns columns;
  for (size_t i = 0; i < summaries.size(); ++i) {
    columns.rows = summaries[i].rows();
    columns.parts.push_back({all.columns[i].name,
                             facts_of(summaries[i], examined.stats[i], examined.readings[i]),
                             charts_of(summaries[i], examined.stats[i])});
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
  Page page(source.name(), fmt::format("{} rows of {} columns, in the schema {}, as of {}",
                                       report::grouped(columns.rows), columns.parts.size(),
                                       source.schema(), report_date()));
  add_open_exceptions(page, source);
  add_deliveries(page, source);
  add_problems(page, source);
  page.heading(2, "Columns");
  for (const ColumnPart& column : columns.parts) add_column(page, column);
  add_structure(page, source);
  return std::move(page).finish();
}

}  // namespace rinse::pg
