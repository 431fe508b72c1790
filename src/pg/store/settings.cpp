#include "pg/store/settings.h"

#include <fmt/core.h>

#include "pg/sql/statement.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"
#include "pg/store/store.h"

namespace rinse::pg::store {
namespace {

using Text = std::optional<std::string>;

// They are values of the table, and so stay out of the repository.
constexpr std::string_view stand_ins_purpose = "stand_ins";

void read_stand_ins(const Source& source, std::map<int, semantics::Setting>& settings) {
  const std::optional<Source> table = find_side_table(source, stand_ins_purpose);
  if (!table) return;
  for (auto& [number, value] : sql::as_role(table->owner(), [&] {
         return sql::query<int, std::string>(
             fmt::format(R"(SELECT source_column::int8 & 65535, value FROM {}
                            WHERE rinse.relation_of(source_column) = $1 ORDER BY value COLLATE "C")",
                         table->sql_name()),
             {regclass(source.oid())});
       })) {
    settings[number].conventions.missing.push_back(std::move(value));
  }
}

void store_stand_ins(const Source& source, const Value& column,
                     const std::vector<std::string>& values) {
  if (values.empty() && !find_side_table(source, stand_ins_purpose)) return;
  const Source table =
      side_table(source, stand_ins_purpose,
                 "source_column rinse.reference NOT NULL, value pg_catalog.text NOT NULL", {});
  sql::as_role(table.owner(), [&] {
    sql::execute(fmt::format(R"(WITH former AS (DELETE FROM {0} WHERE source_column = $1)
                                INSERT INTO {0} SELECT $1, unnest($2))",
                             table.sql_name()),
                 {column, values});
  });
}

template <typename Enum>
Value name_or_null(std::optional<Enum> choice) {
  return choice ? Value(rinse::name_of(*choice)) : null_of(TEXTOID);
}

}  // namespace

std::map<int, semantics::Setting> column_settings(const Source& source) {
  std::map<int, semantics::Setting> settings;
  if (!has_table("column_settings")) return settings;
  for (const auto& [number, holds, reads_as, order, mark, first_year, leave_alone] :
       query<int, Text, Text, Text, Text, std::optional<int>, bool>(
           R"(SELECT source::int8 & 65535, holds, reads_as, date_order, decimal_mark, first_year,
                     leave_alone IS TRUE
              FROM rinse.column_settings WHERE source BETWEEN $1::int8 + 1 AND $1::int8 + 65535)",
           {reference(source.oid())})) {
    semantics::Setting& setting = settings[number];
    if (holds) setting.holds = choose<semantics::Holds>(*holds);
    setting.reads_as = reads_as.value_or("");
    if (order) setting.conventions.date_order = choose<parse::DateOrder>(*order);
    if (mark)
      setting.conventions.decimal_mark =
          mark == "," ? parse::DecimalMark::comma : parse::DecimalMark::point;
    setting.conventions.first_year = first_year;
    setting.leave_alone = leave_alone;
  }
  if (!settings.empty()) read_stand_ins(source, settings);
  return settings;
}

semantics::TableSetting table_setting(const Source& source) {
  semantics::TableSetting setting;
  if (!has_table("table_settings")) return setting;
  for (
      const auto& [rows_are, columns] : query<Text, std::optional<std::vector<std::string>>>(
          R"(SELECT rows_are, CASE WHEN cardinality(identified_by) = 0 THEN '{}' ELSE nullif(array_remove(
                ARRAY(SELECT rinse.column_of(c) FROM unnest(identified_by) c), NULL), '{}') END
              FROM rinse.table_settings WHERE source = $1)",
          {reference(source.oid())})) {
    if (rows_are) setting.rows_are = choose<semantics::RowsAre>(*rows_are);
    setting.identified_by = columns;
  }
  return setting;
}

std::string setting_as_json(const Source& source, const SourceColumn& column) {
  return query<std::string>(
      R"(SELECT jsonb_strip_nulls(coalesce((
           SELECT to_jsonb(s) - 'source' || jsonb_build_object(
                    'missing', nullif($2, '{}'), 'leave_alone', nullif(leave_alone, false))
           FROM rinse.column_settings s WHERE source = $1), '{}')))",
      {reference(source.oid(), column.number),
       column_settings(source)[column.number].conventions.missing})[0];
}

void store_setting(const Source& source, const SourceColumn& column,
                   const semantics::Setting& setting) {
  const Value subject = reference(source.oid(), column.number);
  const auto& [order, mark, first_year, missing] = setting.conventions;
  delete_from("rinse.column_settings", "source = $1", {subject});
  store_stand_ins(source, subject, missing);
  if (setting == semantics::Setting()) return;
  execute(
      "INSERT INTO rinse.column_settings VALUES ($1, $2, nullif($3, ''), $4, nullif($5, ''), $6, "
      "$7)",
      {subject, name_or_null(setting.holds), setting.reads_as,
       name_or_null(order != parse::DateOrder::unknown ? std::optional(order) : std::nullopt),
       mark == parse::DecimalMark::unknown ? ""
       : mark == parse::DecimalMark::comma ? ","
                                           : ".",
       first_year ? Value(*first_year) : null_of(INT4OID), setting.leave_alone});
}

void store_setting(const Source& source, const semantics::TableSetting& setting) {
  const Value subject = reference(source.oid());
  delete_from("rinse.table_settings", "source = $1", {subject});
  if (setting == semantics::TableSetting()) return;
  std::vector<Value> columns;
  for (const std::string& name : setting.identified_by.value_or(std::vector<std::string>())) {
    columns.push_back(reference(source.oid(), source.column(name).number));
  }
  Value identified_by = array(columns, subject.type);
  identified_by.null = !setting.identified_by;
  execute("INSERT INTO rinse.table_settings VALUES ($1, $2, $3)",
          {subject, name_or_null(setting.rows_are), identified_by});
}

}  // namespace rinse::pg::store
