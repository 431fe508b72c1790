#include "pg/write/change_log.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/memory.h"
#include "pg/runtime/context.h"
#include "pg/sql/as_text.h"
#include "pg/sql/row_key.h"
#include "pg/write/change_step.h"

extern "C" {
#include <catalog/pg_class.h>
#include <catalog/pg_inherits.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {
namespace {

struct Counts {
  uint64_t rows;
  uint64_t cells;
};

// `plan` gives a row's tableoid and ctid, and arrays of the old and the new values of the step's
// columns. What is logged is what the row holds afterwards, since a trigger or the column's type
// may have adjusted it.
Counts update(const ChangeStep& step, std::string_view plan, const sql::Parameters& parameters) {
  const Source log = begin_step(step);
  const size_t count = step.columns.size();
  const auto changes = [](size_t i) {
    return fmt::format("p.olds[{0}] IS DISTINCT FROM p.news[{0}]", i + 1);
  };
  const std::string assignments = list_of(count, [&](size_t i) {
    const SourceColumn& column = *step.columns[i];
    return fmt::format("{0} = CASE WHEN {1} THEN {2} ELSE t.{0} END", quote_name(column.name),
                       changes(i), sql::from_text(fmt::format("p.news[{}]", i + 1), column));
  });
  const std::string results = list_of(count, [&](size_t i) {
    return fmt::format("CASE WHEN {} THEN {} ELSE p.olds[{}] END", changes(i),
                       sql::as_text("t", *step.columns[i]), i + 1);
  });
  const sql::TextRow counts = sql::query_texts(
      fmt::format(
          R"(WITH p (relation, tid, olds, news) AS MATERIALIZED ({plan}),
             changed (key, olds, news) AS (
               UPDATE {table} t SET {assignments} FROM p
               WHERE t.tableoid = p.relation AND t.ctid = p.tid AND ({any_change})
               RETURNING {key}, p.olds, ARRAY[{results}]),
             logged AS (
               INSERT INTO {log}
               SELECT {run}, {step}, c.n, c.key, i, c.olds[i], c.news[i]
               FROM (SELECT *, pg_catalog.row_number() OVER () n FROM changed) c,
                    pg_catalog.generate_series(1, {count}) i
               WHERE {together} OR c.olds[i] IS DISTINCT FROM c.news[i] RETURNING 1)
             SELECT (SELECT pg_catalog.count(*) FROM changed), pg_catalog.count(*) FROM logged)",
          fmt::arg("plan", plan), fmt::arg("table", step.table.sql_name()),
          fmt::arg("assignments", assignments),
          fmt::arg("any_change", list_of(count, changes, " OR ")),
          fmt::arg("key", RowKey(step.key).text("t")), fmt::arg("results", results),
          fmt::arg("log", log.sql_name()), fmt::arg("run", step.run_id),
          fmt::arg("step", step.number), fmt::arg("count", count),
          fmt::arg("together", step.kind == ChangeStep::Kind::rows)),
      parameters)[0];
  return {std::stoull(*counts[0]), std::stoull(*counts[1])};
}

// Without a primary key, rows that are equal throughout can stand in for each other.
std::vector<SourceColumn> key_or_whole_row(const Source& table) {
  const std::vector<SourceColumn> key = table.primary_key();
  return key.empty() ? table.columns() : key;
}

}  // namespace

uint64_t ChangeLog::change_cells(const Source& table, std::optional<std::string_view> key,
                                 std::span<const CellChange> changes) {
  const ScratchContext scratch;
  sql::Parameters fields;
  for (const auto field :
       {&CellChange::key, &CellChange::column_name, &CellChange::value, &CellChange::new_value}) {
    Vector<Cell> cells;
    cells.reserve(changes.size());
    for (const CellChange& change : changes) cells.push_back(change.*field);
    fields.push_back(sql::text_array(cells));
  }
  return change_cells(table, key,
                      R"(SELECT pg_catalog.unnest($1), pg_catalog.unnest($2),
                                pg_catalog.unnest($3), pg_catalog.unnest($4))",
                      fields);
}

uint64_t ChangeLog::change_cells(const Source& table, std::optional<std::string_view> key,
                                 std::string_view query, const sql::Parameters& parameters) {
  lock_for_change(table);
  ChangeStep step{
      run_id_, ++steps_, ChangeStep::Kind::cells, table, RowKey::lasting(table, key).columns, {}};
  const std::string cells = fmt::format("({}) c (key, name, value, new_value)", query);
  for (const sql::TextRow& name :
       sql::query_texts(fmt::format("SELECT DISTINCT name COLLATE \"C\" FROM {} ORDER BY 1", cells),
                        parameters)) {
    step.columns.emplace_back(table.column(name[0].value_or("")));
  }
  if (step.columns.empty()) return 0;

  const auto for_columns = [&](std::string_view field) {
    return list_of(step.columns.size(), [&](size_t i) {
      const SourceColumn& column = *step.columns[i];
      return fmt::format(
          "pg_catalog.min(c.{}) FILTER (WHERE c.name = {} AND c.value IS NOT DISTINCT FROM {})",
          field, quote_text(column.name), sql::as_text("t", column));
    });
  };
  const std::string plan = fmt::format(
      R"(SELECT t.tableoid, t.ctid, ARRAY[{}], ARRAY[{}]
         FROM {} JOIN {} t ON {} = c.key GROUP BY 1, 2)",
      for_columns("value"), for_columns("new_value"), cells, table.sql_name(),
      RowKey(step.key).text("t"));
  return update(step, plan, parameters).cells;
}

uint64_t ChangeLog::change_rows(const Source& table, std::span<const SourceColumn> columns,
                                std::string_view query, const sql::Parameters& parameters) {
  lock_for_change(table);
  const ChangeStep step{run_id_,
                        ++steps_,
                        ChangeStep::Kind::rows,
                        table,
                        key_or_whole_row(table),
                        {columns.begin(), columns.end()}};
  const std::string plan = fmt::format(
      R"(SELECT q.relation, q.tid, ARRAY[{}], q.news
         FROM ({}) q (relation, tid, news) JOIN {} t ON t.tableoid = q.relation AND t.ctid = q.tid)",
      list_of(columns.size(), [&](size_t i) { return sql::as_text("t", columns[i]); }), query,
      table.sql_name());
  return update(step, plan, parameters).rows;
}

uint64_t ChangeLog::delete_rows(const Source& table, std::string_view query,
                                const sql::Parameters& parameters) {
  lock_for_change(table);
  if (table.kind() == RELKIND_RELATION &&
      call([&] { return find_inheritance_children(table.oid(), NoLock); }) != NIL) {
    throw Error(ERRCODE_FEATURE_NOT_SUPPORTED,
                fmt::format("cannot log rows deleted from {}, which other tables inherit from",
                            in_quotes(table.name())),
                "Work on the inheriting tables one by one.");
  }
  ChangeStep step{run_id_, ++steps_, ChangeStep::Kind::deletion, table, table.primary_key(), {}};
  step.columns.assign(table.columns().begin(), table.columns().end());
  const Source log = begin_step(step);
  return sql::execute(
      fmt::format(
          R"(WITH deleted (key, cells) AS (
               DELETE FROM {} t USING ({}) q (relation, tid)
               WHERE t.tableoid = q.relation AND t.ctid = q.tid
               RETURNING {}, ARRAY[{}]::pg_catalog.text[])
             INSERT INTO {} SELECT {}, {}, pg_catalog.row_number() OVER (), key, NULL, cells
                            FROM deleted)",
          table.sql_name(), query, step.key.empty() ? "NULL" : RowKey(step.key).text("t"),
          list_of(step.columns.size(),
                  [&](size_t i) { return sql::as_text("t", *step.columns[i]); }),
          log.sql_name(), step.run_id, step.number),
      parameters);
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
