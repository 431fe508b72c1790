#include "pg/rules/flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/rules/checker.h"
#include "pg/runtime/context.h"
#include "pg/sql/as_text.h"

extern "C" {
#include <catalog/pg_class.h>
}

namespace rinse::pg::rules {
namespace {

std::string stored_cell(const std::string& name) {
  return "e.rinse_details->'stored'->>" + quote_text(name);
}

// With `turn`, which is 1 for the newest of those that have the same cells in these columns.
std::string open_flags(const Table& table, const Source& exceptions,
                       std::span<const SourceColumn> columns) {
  return fmt::format(
      R"(SELECT e.rinse_id, e.rinse_details, {0} edited, ARRAY[{1}]::text[] COLLATE "C" cells,
                row_number() OVER (PARTITION BY ARRAY[{1}]::text[] ORDER BY e.rinse_id DESC) turn
         FROM {2} e WHERE e.rinse_status = 'open' AND {3})",
      exception_sql::is_edited(table, exceptions), joined(names_of(columns), ", ", stored_cell),
      exceptions.sql_name(), exception_sql::is_flag);
}

// Whether the row still has all the values that one of the exception's reasons is about.
bool keeps_a_fault(const Table& table, const Image& row, const Json& details) {
  const auto is_unchanged = [&](const Json& name) {
    const SourceColumn* column = table.find_column(name.text());
    return column != nullptr &&
           same_cell(row[table.index_of(*column)], details["stored"][column->name].text());
  };
  return std::ranges::any_of(details["reasons"].elements(), [&](const Json& reason) {
    return std::ranges::all_of(reason["columns"].elements(), is_unchanged);
  });
}

OutdatedFlags find_by_key(const Table& table, const Source& exceptions,
                          const std::vector<SourceColumn>& key) {
  const std::string query = fmt::format(
      R"(SELECT e.rinse_id, e.rinse_details, e.turn > 1, t.ctid{}{} FROM ({}) e LEFT JOIN {} t ON {}
         WHERE NOT e.edited AND array_position(e.cells, NULL) IS NULL)",
      table.columns().empty() ? "" : ", ", column_list(table.columns(), "t"),
      open_flags(table, exceptions, key), table.sql_name(),
      exception_sql::has_key(table, key,
                             [](const std::string& name) { return stored_cell(name); }));
  MemoryContext home = CurrentMemoryContext;
  TupleTableSlot& row = *new_null_row(table.shape());
  std::optional<Checker> checker;
  const auto fails = [&] {
    if (!checker) {
      const InContext lasting(home);
      checker.emplace(table, rules_with_formats_of(table));
    }
    return checker->fails_alone(row);
  };
  OutdatedFlags outdated;
  stream(query, [&](TupleTableSlot& found) {
    const ScratchContext scratch;
    int at = 4;
    for (const SourceColumn& column : table.columns()) {
      set_field(row, column.number - 1, field(found, at++));
    }
    if (DatumGetBool(found.tts_values[2])) {
      outdated.superseded.push_back(field(found, 0));
    } else if (found.tts_isnull[3] ||
               (!keeps_a_fault(table, table.image_of(row), Json(field(found, 1))) && !fails())) {
      outdated.resolved.push_back(field(found, 0));
    }
  });
  return outdated;
}

// Each row with such values bears out one exception.
OutdatedFlags find_by_values(const Table& table, const Source& exceptions,
                             std::vector<SourceColumn> columns,
                             const std::vector<std::string>& failed_rules) {
  for (const Rule& rule : rules_with_formats_of(table)) {
    if (std::ranges::count(failed_rules, rule.name) == 0) continue;
    std::ranges::copy(inputs_of(rule, table), std::back_inserter(columns));
  }
  const std::string query = fmt::format(
      R"(WITH e AS ({})
         SELECT rinse_id FROM e LEFT JOIN (
           SELECT cells, count(*) FROM (SELECT ARRAY[{}]::text[] COLLATE "C" cells FROM {} t) r
           WHERE cells IN (SELECT cells FROM e) GROUP BY 1) r USING (cells)
         WHERE NOT edited AND turn > coalesce(r.count, 0))",
      open_flags(table, exceptions, columns),
      joined(columns, ", ", [](const SourceColumn& column) { return sql::as_text("t", column); }),
      table.sql_name());
  OutdatedFlags outdated;
  const sql::BulkJoins planning;
  stream(query, [&](TupleTableSlot& found) { outdated.resolved.push_back(field(found, 0)); });
  return outdated;
}

}  // namespace

OutdatedFlags outdated_flags(const Table& table, const Source& exceptions,
                             const std::vector<SourceColumn>& key) {
  if (!table.is_wholly_readable()) return {};
  const auto failed_rules = sql::query<std::string>(fmt::format(
      R"(SELECT DISTINCT coalesce(r.reason->>'rule', '')
         FROM {} e, jsonb_array_elements(e.rinse_details->'reasons') r (reason)
         WHERE e.rinse_status = 'open' AND {})",
      exceptions.sql_name(), exception_sql::is_flag));
  if (failed_rules.empty()) return {};
  const std::vector<SourceColumn> primary_key = table.primary_key();
  if (primary_key.empty()) return find_by_values(table, exceptions, key, failed_rules);
  // It does not bind inheriting tables.
  if (table.kind() == RELKIND_RELATION && table.has_children()) {
    return find_by_values(table, exceptions, primary_key, failed_rules);
  }
  return find_by_key(table, exceptions, primary_key);
}

void close_outdated_flags(ExceptionCloser& closer, const Table& table, const Source& exceptions,
                          const std::vector<SourceColumn>& key) {
  OutdatedFlags outdated;
  sql::as_role(table.owner(), [&] {
    sql::with_fresh_snapshot([&] { outdated = outdated_flags(table, exceptions, key); });
  });
  closer.close("resolved", outdated.resolved);
  closer.close("superseded", outdated.superseded);
}

}  // namespace rinse::pg::rules
