// Profiles over time, and the values of two columns side by side.

#include "core/profile/snapshot.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/profile/examination.h"
#include "pg/runtime/rows.h"
#include "pg/sql/query.h"
#include "pg/store/reference.h"
#include "pg/store/run.h"
#include "pg/store/side_table.h"
#include "pg/summary/summary.h"

extern "C" {
#include <utils/fmgrprotos.h>
}

namespace rinse::pg {
namespace {

using profile::Figure;
using profile::Figures;

constexpr std::string_view purpose = "snapshots";

void add_rule_failures(Figures& figures, const Source& source) {
  for (sql::TextRow& rule :
       sql::query_texts("SELECT rule, failed FROM rinse.validate($1)", {regclass(source.oid())})) {
    figures.push_back({0, "rule_failures", std::move(rule[0]), std::move(rule[1])});
  }
}

void add_last_load(Figures& figures, const Source& source) {
  const std::vector<sql::TextRow> loads = sql::query_texts(
      R"(SELECT date_trunc('second', started_at), rows_read, rejected,
                round(1 - rejected / nullif(rows_read, 0), 4)
         FROM rinse.runs, jsonb_to_record(counts) AS c (rows_read numeric, rejected numeric)
         WHERE verb = 'load' AND target_table = $1 ORDER BY run_id DESC LIMIT 1)",
      {regclass(source.oid())});
  if (loads.empty()) return;
  figures.push_back({0, "load_at", {}, loads[0][0], false});
  figures.push_back({0, "load_rows", {}, loads[0][1]});
  figures.push_back({0, "load_rejected", {}, loads[0][2]});
  figures.push_back({0, "load_accepted", {}, loads[0][3]});
}

// The first is the number of rows.
Figures figures_of(const Source& source) {
  std::vector<profile::Summary> summaries = summarize_columns(source, {source.columns()});
  if (summaries.empty()) {
    throw Error(ERRCODE_UNDEFINED_COLUMN,
                fmt::format("{} has no columns", in_quotes(source.name())),
                "Name a table that has some.");
  }
  const Examination examined(source, {source.columns()}, summaries);
  Figures figures = {{0, "rows", {}, std::to_string(summaries[0].rows())}};
  for (size_t i = 0; i < summaries.size(); ++i) {
    report_progress("counting formats", i, summaries.size());
    add_figures(figures, source.columns()[i].number, summaries[i], examined.stats[i]);
    summaries[i] = profile::Summary();
  }
  add_rule_failures(figures, source);
  add_last_load(figures, source);
  return figures;
}

std::string name_of_column(const Source& source, int number) {
  for (const SourceColumn& column : source.columns()) {
    if (column.number == number) return column.name;
  }
  return {};
}

// Columns that have been dropped since, which no longer have a number.
class DroppedColumns {
 public:
  static constexpr int first_number = 10000;

  int number_of(std::string_view name) { return first_number + static_cast<int>(names_.add(name)); }
  std::string_view name_of(int number) const { return names_.value(number - first_number); }

 private:
  Dictionary names_;
};

// It is the caller's rights on the table of snapshots that count.
Figures stored_figures(const Source& source, std::string_view label, DroppedColumns& dropped) {
  const std::optional<Source> table = store::find_side_table(source, purpose);
  using Text = std::optional<std::string>;
  std::vector<std::tuple<int, Text, std::string, Text, Text, bool>> rows;
  if (table) {
    rows = sql::query<int, Text, std::string, Text, Text, bool>(
        fmt::format(R"(SELECT coalesce(source_column::int8 & 65535, 0), column_name,
                                              coalesce(measure, ''), subject, value, is_number IS TRUE
                                       FROM {} WHERE label = $1 ORDER BY column_name COLLATE "C")",
                    table->sql_name()),
        {label});
  }
  if (rows.empty()) {
    throw Error(ERRCODE_UNDEFINED_OBJECT,
                fmt::format("{} has no snapshot {}", in_quotes(source.name()), in_quotes(label)),
                table ? fmt::format("SELECT DISTINCT label FROM {} lists them.", table->sql_name())
                      : "Take one with rinse.snapshot.");
  }
  Figures figures;
  for (const auto& [number, name, measure, subject, value, is_number] : rows) {
    int column = name ? number : 0;
    if (name && name_of_column(source, column).empty()) column = dropped.number_of(*name);
    figures.push_back({column, measure, subject, value, is_number});
  }
  return figures;
}

Value arithmetic(PGFunction function, Value a, Value b) {
  return {call([&] { return DirectFunctionCall2(function, a.datum, b.datum); }), NUMERICOID};
}

// The difference, and that as a share of the former size.
std::pair<Value, Value> change_of(const profile::Difference& difference) {
  const auto& [before, after] = difference;
  if (!before.numeric || !after.numeric || !before.value || !after.value) return {};
  const Value former = parsed(*before.value, NUMERICOID);
  const Value change = arithmetic(numeric_sub, parsed(*after.value, NUMERICOID), former);
  if (before.value->find_first_not_of("-0.") == std::string::npos) return {change, {}};
  const Value size(call([&] { return DirectFunctionCall1(numeric_abs, former.datum); }),
                   NUMERICOID);
  return {change, arithmetic(numeric_round, arithmetic(numeric_div, change, size), 4)};
}

}  // namespace

RINSE_FUNCTION(snapshot) {
  const Source source(args.oid(0));
  store::lock_for_review(source);
  const store::Run run("snapshot", source);
  const std::string label = args.is_null(1)
                                ? sql::query_one<std::string>("SELECT clock_timestamp()")
                                : std::string(args.text(1));
  const Figures figures = figures_of(source);
  const Source table = store::side_table(
      source, purpose,
      "label pg_catalog.text NOT NULL, taken_at pg_catalog.timestamptz NOT NULL, "
      "source_column rinse.reference, column_name pg_catalog.text, measure pg_catalog.text, "
      "subject pg_catalog.text, value pg_catalog.text, is_number boolean",
      "label");

  std::array<std::vector<Value>, 6> fields;
  for (const Figure& figure : figures) {
    fields[0].push_back(store::reference(source.oid(), figure.column));
    fields[1].push_back(figure.column == 0 ? Value()
                                           : Value(name_of_column(source, figure.column)));
    fields[2].emplace_back(figure.measure);
    fields[3].emplace_back(figure.subject);
    fields[4].emplace_back(figure.value);
    fields[5].emplace_back(figure.numeric);
  }
  sql::as_role(table.owner(), [&] {
    sql::execute(fmt::format("DELETE FROM {} WHERE label = $1", table.sql_name()), {label});
    sql::execute(
        fmt::format("INSERT INTO {} SELECT $1, now(), * FROM unnest($2, $3, $4, $5, $6, $7)",
                    table.sql_name()),
        {label, array(fields[0], fields[0][0].type), array(fields[1], TEXTOID),
         array(fields[2], TEXTOID), array(fields[3], TEXTOID), array(fields[4], TEXTOID),
         array(fields[5], BOOLOID)});
  });
  const uint64_t rows = std::stoull(*figures[0].value);
  run.finish({{"rows", rows}});
  return row(args, {label, rows, run.id()});
}

RINSE_FUNCTION(compare) {
  const Source source(args.oid(0));
  const bool unchanged = args.boolean(3);
  DroppedColumns dropped;
  const Figures earlier = stored_figures(source, args.text(1), dropped);
  const Figures later =
      args.is_null(2) ? figures_of(source) : stored_figures(source, args.text(2), dropped);
  Rows rows(args);
  for (const profile::Difference& difference : side_by_side(earlier, later)) {
    const auto& [before, after] = difference;
    if (before.value == after.value && !unchanged) continue;
    const auto [change, relative_change] = change_of(difference);
    const Value column = before.column == 0 ? Value()
                         : before.column < DroppedColumns::first_number
                             ? Value(name_of_column(source, before.column))
                             : Value(dropped.name_of(before.column));
    rows.add({column, before.measure, before.subject, before.value, after.value, change,
              relative_change});
  }
  return Rows::done();
}

RINSE_FUNCTION(compare_values) {
  const Dictionary ours = read_distinct(Source(args.oid(0)), args.text(1));
  Dictionary both =
      read_distinct(Source(args.oid(2)), args.optional_text(3).value_or(args.text(1)));
  InterruptTicker ticker;
  for (Code code = 0; code < ours.size(); ++code, ticker.tick()) {
    both.add(ours.value(code), ours.count(code));
  }
  Rows rows(args);
  for (const Code code : both.codes_by_count()) {
    const std::optional<Code> own = ours.find(both.value(code));
    const uint64_t count = own ? ours.count(*own) : 0;
    rows.add({both.value(code), count, both.count(code) - count});
  }
  return Rows::done();
}

}  // namespace rinse::pg
