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
constexpr std::string_view log_columns =
    R"(run_id bigint NOT NULL, step integer NOT NULL, row_number bigint NOT NULL,
       key pg_catalog.text COLLATE "C", place integer, old_value pg_catalog.text,
       new_value pg_catalog.text, why_left pg_catalog.text)";

void read_columns(ChangeStep& step, size_t key_columns) {
  for (const auto& [place, name] : store::query<size_t, std::optional<std::string>>(
           "SELECT place, rinse.column_of(source_column) FROM rinse.change_columns WHERE " +
           step.entries() + " ORDER BY place")) {
    if (!name) continue;
    if (place < key_columns) {
      step.key.push_back(step.table.column(*name));
    } else {
      step.columns.at(place - key_columns) = step.table.column(*name);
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
  store::execute(
      "INSERT INTO rinse.change_steps VALUES ($1, $2, $3, $4, $5, $6)",
      {step.run_id, step.number, table, name_of(step.kind), step.key.size(), step.columns.size()});
  store::execute(R"(INSERT INTO rinse.change_columns
                    SELECT $1, $2, n - 1, c FROM unnest($3) WITH ORDINALITY u (c, n))",
                 {step.run_id, step.number, array(columns, table.type)});
  return store::side_table(step.table, purpose, log_columns, {});
}

void forget_step(const ChangeStep& step) {
  store::delete_from("rinse.change_steps", step.entries());
  store::delete_from("rinse.change_columns", step.entries());
}

std::vector<ChangeStep> steps_of(int64_t run_id) {
  if (store::query<bool>("SELECT true FROM rinse.run_store WHERE run_id = $1", {run_id}).empty()) {
    throw Error(ERRCODE_UNDEFINED_OBJECT, fmt::format("there is no run {}", run_id),
                "Look up its run_id in rinse.runs.");
  }
  std::vector<ChangeStep> steps;
  for (const auto& [number, kind, table, key_columns, columns] :
       store::query<int32_t, std::string, Oid, size_t, size_t>(
           R"(SELECT step, kind, c.oid, key_columns, columns FROM rinse.change_steps, pg_class c
              WHERE run_id = $1 AND c.oid = rinse.relation_of(source) ORDER BY step DESC)",
           {run_id})) {
    steps.push_back({run_id, number, choose<ChangeStep::Kind>(kind), Source(table), {}, {}});
    steps.back().table.require_ownership();
    steps.back().columns.resize(columns);
    read_columns(steps.back(), key_columns);
  }
  return steps;
}

Source log_of(const Source& table) {
  if (const std::optional<Source> log = store::find_side_table(table, purpose)) return *log;
  throw Error(ERRCODE_UNDEFINED_TABLE,
              fmt::format("no table holds the changes of {}", in_quotes(table.name())),
              "It has been dropped, or was left out of a dump.");
}

bool has_log(const Source& table) { return store::find_side_table(table, purpose).has_value(); }

void make_log(const Table& table) {
  table.lock_for_additions();
  if (has_log(table)) return;
  const Source log =
      store::create_beside(table, store::free_name_for(table, purpose), log_columns, {});
  store::record_side_table(table, purpose, log, store::Fate::goes_with_source);
}

void forget_loads(const Source& table, const Value& older_than) {
  const auto loads_before = [&](double factor) {
    return store::query<Value>(
        R"(SELECT array_agg(DISTINCT run_id) FROM rinse.change_steps JOIN rinse.run_store USING (run_id)
           WHERE source = $1 AND verb IN ('load', 'retry')
             AND clock_timestamp() - started_at > $2 * $3)",
        {store::reference(table.oid()), older_than, factor})[0];
  };
  if (loads_before(1.1).null) return;
  const Value runs = loads_before(1);
  const Source log = log_of(table);
  store::require_same_owner(table, purpose, log);
  store::delete_from("rinse.change_steps", "run_id = ANY ($1)", {runs});
  store::delete_from("rinse.change_columns", "run_id = ANY ($1)", {runs});
  sql::as_role(table.owner(), [&] {
    sql::execute(fmt::format("DELETE FROM {} WHERE run_id = ANY ($1)", log.sql_name()), {runs},
                 sql::Sees::latest);
  });
}

}  // namespace rinse::pg
