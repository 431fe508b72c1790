#include "pg/write/change_step.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "pg/sql/query.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"
#include "pg/store/store.h"

namespace rinse::pg {
namespace {

constexpr std::string_view purpose = "changes";

void read_columns(ChangeStep& step, size_t key_columns) {
  for (const sql::TextRow& row :
       sql::query_texts(R"(SELECT place, rinse.column_of(source_column) FROM rinse.change_columns
                     WHERE run_id = $1 AND step = $2 ORDER BY place)",
                        {step.run_id, step.number})) {
    if (!row[1]) continue;
    const size_t place = std::stoul(*row[0]);
    if (place < key_columns) {
      step.key.push_back(step.table.column(*row[1]));
    } else {
      step.columns.at(place - key_columns) = step.table.column(*row[1]);
    }
  }
  if (step.key.size() < key_columns) step.key.clear();
}

}  // namespace

std::string ChangeStep::entries() const {
  return fmt::format("run_id = {} AND step = {}", run_id, number);
}

Source begin_step(const ChangeStep& step) {
  std::vector<Value> columns;
  columns.reserve(step.key.size() + step.columns.size());
  for (const SourceColumn& column : step.key) {
    columns.push_back(store::reference(step.table.oid(), column.number));
  }
  for (const auto& column : step.columns) {
    columns.push_back(store::reference(step.table.oid(), column->number));
  }
  const Value table = store::reference(step.table.oid());
  sql::as_role(store::owner(), [&] {
    sql::execute("INSERT INTO rinse.change_steps VALUES ($1, $2, $3, $4, $5, $6)",
                 {step.run_id, step.number, table, name_of(step.kind), step.key.size(),
                  step.columns.size()});
    sql::execute(R"(INSERT INTO rinse.change_columns
                    SELECT $1, $2, n - 1, c FROM unnest($3) WITH ORDINALITY u (c, n))",
                 {step.run_id, step.number, array(columns, table.type)});
  });
  return store::side_table(
      step.table, purpose,
      R"(run_id bigint NOT NULL, step integer NOT NULL, row_number bigint NOT NULL,
                       key pg_catalog.text COLLATE "C", place integer, old_value pg_catalog.text,
                       new_value pg_catalog.text, why_left pg_catalog.text)",
      {});
}

void forget_step(const ChangeStep& step) {
  sql::as_role(store::owner(), [&] {
    sql::execute("DELETE FROM rinse.change_steps WHERE " + step.entries());
    sql::execute("DELETE FROM rinse.change_columns WHERE " + step.entries());
  });
}

std::vector<ChangeStep> steps_of(int64_t run_id) {
  std::vector<ChangeStep> steps;
  sql::as_role(store::owner(), [&] {
    if (sql::execute("SELECT FROM rinse.run_store WHERE run_id = $1", {run_id}) == 0) {
      throw Error(ERRCODE_UNDEFINED_OBJECT, fmt::format("there is no run {}", run_id),
                  "Look up its run_id in rinse.runs.");
    }
    for (const sql::TextRow& row : sql::query_texts(
             R"(SELECT step, kind, c.oid, key_columns, columns FROM rinse.change_steps, pg_class c
                WHERE run_id = $1 AND c.oid = rinse.relation_of(source) ORDER BY step DESC)",
             {run_id})) {
      steps.push_back({run_id,
                       std::stoi(*row[0]),
                       choose<ChangeStep::Kind>(*row[1]),
                       Source(std::stoul(*row[2])),
                       {},
                       {}});
      steps.back().columns.resize(std::stoul(*row[4]));
      read_columns(steps.back(), std::stoul(*row[3]));
    }
  });
  for (const ChangeStep& step : steps) step.table.require_ownership();
  return steps;
}

Source log_of(const Source& table) {
  if (const std::optional<Source> log = store::find_side_table(table, purpose)) return *log;
  throw Error(ERRCODE_UNDEFINED_TABLE,
              fmt::format("no table holds the changes of {}", in_quotes(table.name())),
              "It has been dropped, or was left out of a dump.");
}

}  // namespace rinse::pg
