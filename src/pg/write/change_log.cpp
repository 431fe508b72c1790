#include "pg/write/change_log.h"

#include <fmt/core.h>

#include "core/base/memory.h"
#include "pg/runtime/context.h"
#include "pg/sql/as_text.h"
#include "pg/sql/row_key.h"
#include "pg/write/change_step.h"
#include "pg/write/children.h"
#include "pg/write/deletion.h"

extern "C" {
#include <catalog/pg_class.h>
}

namespace rinse::pg {
namespace {

// Begins the step. It logs what the row holds afterwards, which the column's type may have
// adjusted.
Overwrite overwrite_for(const ChangeStep& step) {
  const bool together = step.kind == ChangeStep::Kind::rows;
  std::vector<SourceColumn> columns;
  for (const auto& column : step.columns) columns.push_back(*column);
  return {
      step.table, columns, Overwrite::Kind::change, RowKey(step.key),
      fmt::format(R"(INSERT INTO {} SELECT {}, {}, n, key, i, olds[i], stored[i]
                         FROM written, generate_series(1, {}) i
                         WHERE {} OR olds[i] IS DISTINCT FROM stored[i] RETURNING 1)",
                  begin_step(step).sql_name(), step.run_id, step.number, columns.size(), together)};
}

std::string exact_cell(const SourceColumn& column) {
  return sql::as_exact_text("t." + quote_name(column.name), column);
}

// Without a primary key, rows that are equal throughout can stand in for each other.
std::vector<SourceColumn> key_or_whole_row(const Source& table) {
  const std::vector<SourceColumn> key = table.primary_key();
  return key.empty() ? table.columns() : key;
}

}  // namespace

uint64_t ChangeLog::try_changing_cells(const Source& table, std::optional<std::string_view> key,
                                       std::span<const CellChange> changes,
                                       Overwrite::Refusal refused) {
  const ScratchContext scratch;
  sql::Parameters fields;
  for (const auto field :
       {&CellChange::key, &CellChange::column_name, &CellChange::value, &CellChange::new_value}) {
    Vector<Cell> cells;
    cells.reserve(changes.size());
    for (const CellChange& change : changes) cells.push_back(change.*field);
    fields.push_back(sql::text_array(cells));
  }
  return change_cells(table, key, "SELECT unnest($1), unnest($2), unnest($3), unnest($4)", fields,
                      &refused);
}

uint64_t ChangeLog::change_cells(const Source& table, std::optional<std::string_view> key,
                                 std::string_view query, const sql::Parameters& parameters) {
  return change_cells(table, key, query, parameters, nullptr);
}

uint64_t ChangeLog::change_cells(const Source& table, std::optional<std::string_view> key,
                                 std::string_view query, const sql::Parameters& parameters,
                                 const Overwrite::Refusal* refused) {
  lock_for_change(table);
  ChangeStep step{
      run_id_, ++steps_, ChangeStep::Kind::cells, table, RowKey::lasting(table, key).columns, {}};
  const std::string cells = fmt::format("({}) c (key, name, value, new_value)", query);
  uint64_t wanted = 0;
  for (const auto& [name, count] : sql::query<std::string, uint64_t>(
           fmt::format("SELECT name COLLATE \"C\", count(*) FROM {} GROUP BY 1 ORDER BY 1", cells),
           parameters)) {
    step.columns.emplace_back(table.column(name));
    wanted += count;
  }
  if (wanted == 0) return 0;

  const auto for_columns = [&](const auto& field) {
    return joined(step.columns, ", ", [&](const auto& column) {
      return fmt::format("min({}) FILTER (WHERE c.name = {} AND c.value IS NOT DISTINCT FROM {})",
                         field(*column), quote_text(column->name), sql::as_text("t", *column));
    });
  };
  Overwrite overwrite = overwrite_for(step);
  overwrite.plan(fmt::format(R"(SELECT t.tableoid, t.ctid, ARRAY[{}], ARRAY[{}], min(c.key)
                     FROM {} JOIN {} t ON {} = c.key GROUP BY 1, 2 ORDER BY 1, 2)",
                             for_columns(exact_cell),
                             for_columns([](const SourceColumn&) { return "c.new_value"; }), cells,
                             table.sql_name(), RowKey(step.key).text("t")),
                 parameters);
  const uint64_t changed = refused != nullptr ? overwrite.run(*refused) : overwrite.run();
  if (changed < wanted && refused == nullptr) {
    throw Error(ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION,
                fmt::format("{} of the cells to be changed were not found in {}", wanted - changed,
                            in_quotes(table.name())),
                "Nothing was written. Give each row a key that is not NULL.");
  }
  if (changed == 0) forget_step(step);
  return changed;
}

uint64_t ChangeLog::change_rows(const Source& table, std::span<const SourceColumn> columns,
                                std::string_view query, const sql::Parameters& parameters) {
  lock_for_change(table);
  Overwrite overwrite = overwrite_for({run_id_,
                                       ++steps_,
                                       ChangeStep::Kind::rows,
                                       table,
                                       key_or_whole_row(table),
                                       {columns.begin(), columns.end()}});
  {
    const sql::BulkJoins planning;
    overwrite.plan(fmt::format(R"(SELECT q.relation, q.tid, ARRAY[{0}], q.news, NULL
                                  FROM ({1}) q (relation, tid, news)
                                    JOIN {2} t ON t.tableoid = q.relation AND t.ctid = q.tid)",
                               joined(columns, ", ", exact_cell), query, table.sql_name()),
                   parameters);
  }
  return overwrite.run() / columns.size();
}

void ChangeLog::delete_rows(const Source& table, std::string_view query,
                            const sql::Parameters& parameters, uint64_t count) {
  lock_for_change(table);
  refuse_inheritance(table);
  ChangeStep step{run_id_, ++steps_, ChangeStep::Kind::deletion, table, table.primary_key(), {}};
  step.columns.assign(table.columns().begin(), table.columns().end());
  const std::string chosen =
      fmt::format("({}) q (relation, tid) WHERE t.tableoid = q.relation AND t.ctid = q.tid", query);
  const std::string deletion = fmt::format(
      R"(WITH deleted (key, cells) AS (DELETE FROM {} t USING {} RETURNING {}, ARRAY[{}]::text[])
         INSERT INTO {} SELECT {}, {}, row_number() OVER (), key, NULL, cells FROM deleted)",
      table.sql_name(), chosen, step.key.empty() ? "NULL" : RowKey(step.key).text("t"),
      joined(table.columns(), ", ", exact_cell), begin_step(step).sql_name(), step.run_id,
      step.number);
  OrphanCheck check;
  check.will_delete(table, {fmt::format("{} t, {}", table.sql_name(), chosen), parameters});
  check.run([&] {
    if (sql::execute(deletion, parameters) == count) return;
    throw Error(ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION,
                fmt::format("some rows of {} could not be deleted", in_quotes(table.name())),
                "Disable a trigger that holds them back, or give the table a primary key.");
  });
}

void lock_for_change(const Source& table) {
  if (table.kind() != RELKIND_RELATION && table.kind() != RELKIND_PARTITIONED_TABLE) {
    throw Error(
        ERRCODE_WRONG_OBJECT_TYPE,
        fmt::format("cannot change {} in place: it is not a local table", in_quotes(table.name())),
        "Name the table behind it, or copy it with CREATE TABLE ... AS.");
  }
  table.require_ownership();
  sql::execute(fmt::format("LOCK TABLE {} IN SHARE ROW EXCLUSIVE MODE", table.sql_name()));
}

}  // namespace rinse::pg
