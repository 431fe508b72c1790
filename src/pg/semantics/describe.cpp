// Showing a relation's description, and taking its owner's word.

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "core/parse/plain.h"
#include "core/semantics/settings.h"
#include "pg/runtime/rows.h"
#include "pg/semantics/description.h"
#include "pg/sql/declared.h"
#include "pg/sql/query.h"
#include "pg/store/review_log.h"
#include "pg/store/reviewer.h"
#include "pg/store/run.h"
#include "pg/store/settings.h"
#include "pg/store/side_table.h"

extern "C" {
#include <access/transam.h>
#include <utils/builtins.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {
namespace {

bool gives_nothing_after(Args args, int index) {
  while (++index < args.count()) {
    if (!args.is_null(index)) return false;
  }
  return true;
}

std::string type_argument(Args args, int index, const store::Reviewer& reviewer) {
  std::string type;
  const Value parsed_type = parsed(args.text(index), REGTYPEOID);
  const Oid oid = DatumGetObjectId(parsed_type.datum);
  if (oid == InvalidOid || call([&] { return get_typtype(oid) == TYPTYPE_PSEUDO; })) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                fmt::format("no column can be read as {}", in_quotes(args.text(index))),
                "Name a type such as integer, numeric, date or text.");
  }
  if (args.text(index).find('(') != std::string_view::npos) {
    throw Error(
        ERRCODE_INVALID_PARAMETER_VALUE,
        fmt::format("reads_as takes no length or precision, as in {}", in_quotes(args.text(index))),
        "Name the type alone, or a domain over it.");
  }
  // A domain's checks would run as whoever reads the column.
  if (oid >= FirstNormalObjectId) reviewer.refuse_to_delegate("a type that is not built in");
  sql::with_catalog_path([&] { type = to_utf8(call([&] { return format_type_be(oid); })); });
  return type;
}

int year_argument(Args args, int index) {
  constexpr int last = 9900;
  const int year = args.int4(index);
  if (year >= 100 && year <= last) return year;
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
              fmt::format("first_year must be from 100 to {}, not {}", last, year),
              "With 1930, the year 45 is 1945 and 12 is 2012.");
}

// Values are compared without the spaces around them.
std::vector<std::string> stand_ins_argument(Args args, int index) {
  std::set<std::string> values;
  for (const std::string& value : args.texts(index)) values.emplace(parse::trimmed(value));
  return {values.begin(), values.end()};
}

void require_applicable(const semantics::Setting& setting, const SourceColumn& column) {
  std::optional<semantics::Declared> read_as;
  if (!setting.reads_as.empty()) {
    read_as = declaration_of_type(DatumGetObjectId(parsed(setting.reads_as, REGTYPEOID).datum));
  }
  semantics::require_applicable(setting, column.name, declaration_of_type(column.type), read_as);
}

// Stores the setting if it differs from the former one.
template <typename Store>
Value finish_setting(Args args, const store::Run& run, bool changed, const Store& keep) {
  if (changed) keep();
  run.finish({{"changed", changed ? 1 : 0}});
  return row(args, {changed, run.id()});
}

}  // namespace

RINSE_FUNCTION(describe) {
  const auto [columns, summaries, table] = read_and_describe(Source(args.oid(0)));
  std::vector<semantics::Reading> readings = readings_of(table, summaries);
  Rows rows(args);
  for (size_t i = 0; i < summaries.size(); ++i) {
    const semantics::ColumnInfo& info = table.columns[i];
    // A column of numbers needs no mark itself, but one that is set holds for what is loaded.
    parse::DecimalMark& mark = readings[i].reader.conventions.decimal_mark;
    if (mark == parse::DecimalMark::unknown) mark = info.stated.conventions.decimal_mark;
    const std::string convention = readings[i].convention();
    const std::string objection = readings[i].objection();
    rows.add({columns[i].name, name_of(info.holds), readings[i].sql_type,
              convention.empty() ? Value() : Value(convention),
              std::round(100 * info.confidence) / 100,
              objection.empty() ? info.why
                                : fmt::format("{}; not converted, since {}", info.why, objection)});
  }
  return Rows::done();
}

RINSE_FUNCTION(describe_table) {
  const auto [columns, summaries, table] = read_and_describe(Source(args.oid(0)));
  std::map<int, std::string> groups;
  for (size_t i = 0; i < summaries.size(); ++i) {
    const semantics::ColumnInfo& info = table.columns[i];
    if (info.group == 0) continue;
    std::string& text = groups[info.group];
    text += text.empty() ? fmt::format("{}: ", name_of(info.whole)) : ", ";
    text += quote_name(columns[i].name);
  }
  std::vector<std::string> wholes;
  for (auto& [number, text] : groups) wholes.push_back(std::move(text));
  return row(args, {name_of(table.rows_are), table.identified_by, table.why, wholes});
}

RINSE_FUNCTION(set_column) {
  const Source source(args.oid(0));
  const store::Reviewer reviewer(source);
  const SourceColumn& column = reviewer.require_column(args.text(1));
  reviewer.require_all_rows("settings");
  if (!args.is_null(7)) reviewer.refuse_to_delegate(R"(the argument "missing")");
  reviewer.as_owner([&] { store::lock_for_review(source); });
  const store::Run run("set_column", source);
  const semantics::Setting former = store::column_settings(source)[column.number];
  semantics::Setting setting = gives_nothing_after(args, 1) ? semantics::Setting() : former;
  semantics::Conventions& conventions = setting.conventions;
  if (!args.is_null(2)) setting.holds = args.choice<semantics::Holds>(2);
  if (!args.is_null(3)) setting.reads_as = type_argument(args, 3, reviewer);
  if (!args.is_null(4)) conventions.date_order = args.choice<parse::DateOrder>(4);
  if (!args.is_null(5)) conventions.decimal_mark = parse::decimal_mark_named(args.text(5));
  if (!args.is_null(6)) conventions.first_year = year_argument(args, 6);
  if (!args.is_null(7)) conventions.missing = stand_ins_argument(args, 7);
  if (!args.is_null(8)) setting.leave_alone = args.boolean(8);
  require_applicable(setting, column);
  return finish_setting(args, run, setting != former, [&] {
    const std::string before = store::setting_as_json(source, column);
    store::store_setting(source, column, setting);
    store::log_decision(source, run,
                        {"set_column",
                         source.oid(),
                         column.number,
                         {"description"},
                         before,
                         store::setting_as_json(source, column)});
  });
}

RINSE_FUNCTION(set_table) {
  const Source source(args.oid(0));
  store::lock_for_review(source);
  const store::Run run("set_table", source);
  const semantics::TableSetting former = store::table_setting(source);
  semantics::TableSetting setting =
      gives_nothing_after(args, 0) ? semantics::TableSetting() : former;
  if (!args.is_null(1)) setting.rows_are = args.choice<semantics::RowsAre>(1);
  if (!args.is_null(2)) setting.identified_by = names_of(source.columns(args.texts(2)));
  return finish_setting(args, run, setting != former,
                        [&] { store::store_setting(source, setting); });
}

}  // namespace rinse::pg
