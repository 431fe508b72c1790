#include "pg/report/feed_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/drift/finding.h"
#include "core/report/charts.h"
#include "pg/sql/query.h"
#include "pg/write/exception_table.h"

namespace rinse::pg {
namespace {

constexpr int listed_rows = 31;

std::string in_utc(std::string_view instant) {
  return fmt::format("to_char({} AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI')", instant);
}

struct Timeline {
  std::string column;
  rinse::drift::Measure measure;
  std::vector<report::Moment> moments = {};

  bool is_eventful() const {
    return std::ranges::any_of(moments, [&](const report::Moment& moment) {
      return moment.is_alarm || shown(measure, moment.value) != shown(measure, moments[0].value);
    });
  }
};

std::vector<Timeline> timelines_of(const Source& table) {
  using Bound = std::optional<double>;
  std::vector<Timeline> timelines;
  std::map<std::pair<std::string, std::string>, size_t> places;
  for (const auto& [column, measure, label, low, high, got, is_alarm] :
       sql::query<std::string, std::string, std::string, Bound, Bound, double, bool>(
           R"(SELECT coalesce(column_name, ''), measure, 'run ' || run_id, low, high, got,
                     severity IS NOT DISTINCT FROM 'stop' FROM rinse.drift_history($1))",
           {regclass(table.oid())})) {
    const auto [place, is_new] = places.try_emplace({column, measure}, timelines.size());
    if (is_new) timelines.push_back({column, choose<rinse::drift::Measure>(measure)});
    timelines[place->second].moments.push_back({label, got, low, high, is_alarm});
  }
  return timelines;
}

void add_timelines(report::Page& page, const Source& table) {
  std::vector<Timeline> timelines = timelines_of(table);
  std::erase_if(timelines, [](const Timeline& timeline) { return !timeline.is_eventful(); });
  if (timelines.empty()) return;
  page.heading(2, "Measures over time");
  page.note(
      "The band is what earlier deliveries led one to expect, and red is outside it. A measure "
      "that has never changed is left out.");
  page.markup(R"(<div class="charts">)");
  for (const Timeline& timeline : timelines) {
    page.markup("<section>");
    page.heading(4, (timeline.column.empty() ? "" : timeline.column + ": ") +
                        std::string(rinse::name_of(timeline.measure)));
    page.markup(report::timeline(timeline.moments,
                                 [&](double value) { return shown(timeline.measure, value); }));
    page.markup("</section>\n");
  }
  page.markup("</div>\n");
}

}  // namespace

std::string report_date() {
  return sql::query_one<std::string>("SELECT " + in_utc("now()")) + " UTC";
}

void add_open_exceptions(report::Page& page, const Source& table) {
  const std::optional<Source> exceptions = find_side_table(table, SideTableKind::exceptions);
  if (!exceptions || exceptions->owner() != table.owner() ||
      !sql::query_one<bool>("SELECT has_table_privilege($1, 'SELECT')", {oid(exceptions->oid())})) {
    return;
  }
  const std::string open =
      fmt::format("FROM {} WHERE rinse_status = 'open'", exceptions->sql_name());
  const auto count = sql::query_one<uint64_t>("SELECT count(*) " + open);
  page.heading(2, "Open exceptions");
  if (count > 0) {
    page.note(fmt::format("{} in {}{}.", report::grouped(count), exceptions->name(),
                          count > listed_rows ? "; these are the latest" : ""));
  }
  constexpr auto number = report::Grid::Style::number;
  page.grid({{{"Id", number}, {"Run", number}, {"At (UTC)", number}, {"Reason"}},
             sql::query_texts(fmt::format("SELECT rinse_id, rinse_run_id, {}, rinse_comment {} "
                                          "ORDER BY rinse_id DESC LIMIT $1",
                                          in_utc("rinse_at"), open),
                              {listed_rows})},
            "None.");
}

void add_deliveries(report::Page& page, const Source& table) {
  constexpr auto number = report::Grid::Style::number;
  const report::Grid grid{
      {{"Run", number},
       {"At (UTC)", number},
       {"Source"},
       {"Status"},
       {"Rows", number},
       {"Inserted", number},
       {"Updated", number},
       {"Deleted", number},
       {"Rejected", number},
       {"Drift"}},
      sql::query_texts(
          fmt::format(
              R"(SELECT run_id, {}, source, status || CASE WHEN accepted THEN ', accepted' ELSE '' END,
                                             rows_read, inserted, updated, deleted, rejected, drift
                                      FROM rinse.deliveries($1) ORDER BY run_id DESC LIMIT $2)",
              in_utc("loaded_at")),
          {regclass(table.oid()), listed_rows})};
  if (grid.rows.empty()) return;
  page.heading(2, "Deliveries");
  page.grid(grid, "");
  add_timelines(page, table);
}

}  // namespace rinse::pg
