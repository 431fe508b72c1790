#include "pg/write/closing.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/sql/as_text.h"
#include "pg/write/exception_table.h"
#include "pg/write/stamps.h"

namespace rinse::pg {
namespace {

constexpr std::string_view is_about_key =
    R"(e.rinse_details @> '{"reasons": [{"kind": "upsert_key"}]}')";

// The converted key, without its NULL parts. 0.1.0 kept only the row that was met.
constexpr std::string_view sought = "coalesce(e.rinse_details->'sought', e.rinse_details->'met')";

std::string sought_part(const std::string& name) {
  return fmt::format("{}->>{}", sought, quote_text(name));
}

// The exception `e`'s value of newer_by, unless that was of another column.
std::string as_of(const SourceColumn& column) {
  return fmt::format(
      R"(rinse.try_cast(CASE WHEN e.rinse_details->'newer_by' ? {}
                             THEN e.rinse_details->>'as_of' END, {}))",
      quote_text(column.name), sql::from_text("NULL", column));
}

// Whether `e` is known to be newer than a row with this value. Arrays compare by their type's own
// order, in whichever schema that is.
std::string is_newer_than(const std::string& value, const SourceColumn& column) {
  return fmt::format(
      "(num_nulls({0}) = 0 AND (num_nulls({1}) = 1 OR ARRAY[{0}, {1}] > ARRAY[{1}, {0}]))",
      as_of(column), value);
}

std::string stored_cell(const std::string& name) {
  return "e.rinse_details->'stored'->>" + quote_text(name);
}

std::string present_cell(const SourceColumn& column) { return sql::as_text("t", column); }

// Putting a row back fires its triggers, which may move a stamp or a counter. These two tell the
// reopened exceptions, whose next retry would take that for another's change. With a key, it
// compares only the cells that it writes.
void follow_written_cells(const Table& table, const Source& exceptions, const Value& ids) {
  std::vector<SourceColumn> columns = table.columns();
  std::erase_if(columns, [&](const SourceColumn& column) {
    return exceptions.find_column(column.name) == nullptr;
  });
  sql::execute(
      fmt::format(
          R"(UPDATE {} e SET rinse_details = jsonb_set(e.rinse_details, '{{stored}}', e.rinse_details->'stored' || (
               SELECT coalesce(jsonb_object_agg(c.name, c.present), '{{}}')
               FROM unnest($2, ARRAY[{}]::text[], ARRAY[{}]::text[]) c (name, value, present)
               WHERE c.value IS DISTINCT FROM e.rinse_details->'stored'->>c.name))
             FROM {} t WHERE e.rinse_id = ANY ($1) AND e.rinse_details ? 'stored' AND {})",
          exceptions.sql_name(), column_list(columns, "e"), joined(columns, ", ", present_cell),
          table.sql_name(),
          exception_sql::has_key(table, table.primary_key(),
                                 [](const std::string& name) { return stored_cell(name); })),
      {ids, names_of(columns)});
}

// Without a key, it finds the row by all its cells. Of rows that are equal but for their stamps,
// those just written have the latest.
void follow_stamps(const Table& table, const Source& exceptions, const Value& ids) {
  const Stamps stamps(table);
  const std::vector<SourceColumn>& moving = stamps.moving;
  if (moving.empty()) return;
  std::vector<SourceColumn> others = table.columns();
  std::erase_if(others, [&](const SourceColumn& column) {
    return stamps.moves(column) || table.attribute(column).attgenerated != 0;
  });
  const auto latest_first = [](const SourceColumn& column) {
    return fmt::format("t.{} DESC NULLS LAST", quote_name(column.name));
  };
  const sql::BulkJoins planning;
  sql::execute(fmt::format(
                   R"(WITH reopened AS (
               SELECT rinse_id id, ARRAY[{stored}]::text[] COLLATE "C" cells,
                      row_number() OVER (PARTITION BY ARRAY[{stored}]::text[]) turn
               FROM {exceptions} e WHERE rinse_id = ANY ($1) AND rinse_details ? 'stored'),
             r AS (
               SELECT {present} cells, jsonb_object($2, ARRAY[{stamps}]) stamps,
                      row_number() OVER (PARTITION BY {present} ORDER BY {order}) turn
               FROM {table} t WHERE {present} IN (SELECT cells FROM reopened))
             UPDATE {exceptions} e
             SET rinse_details = jsonb_set(e.rinse_details, '{{stored}}', e.rinse_details->'stored' || r.stamps)
             FROM reopened JOIN r USING (cells, turn) WHERE e.rinse_id = reopened.id)",
                   fmt::arg("stored", joined(names_of(others), ", ", stored_cell)),
                   fmt::arg("exceptions", exceptions.sql_name()),
                   fmt::arg("present", fmt::format("ARRAY[{}]::text[] COLLATE \"C\"",
                                                   joined(others, ", ", present_cell))),
                   fmt::arg("stamps", joined(moving, ", ", present_cell)),
                   fmt::arg("order", joined(moving, ", ", latest_first)),
                   fmt::arg("table", table.sql_name())),
               {ids, names_of(moving)});
}

}  // namespace

std::string exception_sql::is_edited(const Source& target, const Source& exceptions) {
  std::vector<SourceColumn> columns = target.columns();
  std::erase_if(columns, [&](const SourceColumn& column) {
    return exceptions.find_column(column.name) == nullptr;
  });
  return fmt::format(
      R"(EXISTS (SELECT FROM unnest(ARRAY[{}]::text[], ARRAY[{}]::text[]) cell (name, value)
                 WHERE cell.value IS DISTINCT FROM
                         coalesce(e.rinse_details->'tried', e.rinse_original)->>cell.name
                   AND (cell.value IS NULL AND e.rinse_details->'omitted' ? cell.name) IS NOT TRUE))",
      joined(names_of(columns), ", ", quote_text), column_list(columns, "e"));
}

std::string exception_sql::has_key(
    const Table& target, std::span<const SourceColumn> key,
    FunctionRef<std::optional<std::string>(const std::string&)> text_in) {
  return joined(key, " AND ", [&](const SourceColumn& column) {
    std::optional<std::string> value = text_in(column.name);
    if (value)
      value = fmt::format("rinse.try_cast({}, {})", *value, sql::from_text("NULL", column));
    return target.matches("t", column, value);
  });
}

std::string exception_sql::closing(std::string_view status, std::string_view run_id) {
  return fmt::format(R"(rinse_status = {}, rinse_digest = NULL,
                        rinse_details = rinse_details || jsonb_build_object(
                          'closed_by', {}::text, 'digest', rinse_digest))",
                     status, run_id);
}

bool ExceptionCloser::has_work() const {
  return sql::as_role(table_.owner(), [&] {
    return sql::execute(
               fmt::format(
                   "SELECT FROM {} WHERE rinse_status = 'open' AND rinse_run_id < $1 LIMIT 1",
                   table_.sql_name()),
               {run_id_}) > 0;
  });
}

// One that has a column which this load lacks is not settled by it.
std::string ExceptionCloser::earlier_loads(const Delivery& delivery, bool are_upserts) const {
  std::string condition = fmt::format(
      R"(e.rinse_status = 'open' AND e.rinse_run_id < {} AND e.rinse_details->>'origin' = 'load')",
      run_id_);
  condition += are_upserts
                   ? fmt::format(" AND e.rinse_details->'upsert_on' <@ to_jsonb(ARRAY[{}])",
                                 joined(names_of(delivery.key), ", ", quote_text))
                   : " AND NOT e.rinse_details ? 'upsert_on' AND e.rinse_details ? 'sought'";
  for (size_t i = 0; i < delivery.given.size(); ++i) {
    if (delivery.given[i]) continue;
    condition += " AND NOT e.rinse_original ? " + quote_text(target_.columns()[i].name);
  }
  return condition;
}

// Gives the id of each such exception, the place of the row with its key, and whether it is newer
// than that. One may be another record if its key was at fault, or has been edited. Each way in
// which parts of the keys are NULL has a query of its own, which an index can serve.
void ExceptionCloser::for_each_match(const Delivery& delivery, bool are_upserts,
                                     std::string_view join, RowConsumer consume) const {
  const std::vector<std::string> names = names_of(delivery.key);
  const std::string chosen =
      fmt::format("{} AND NOT {} AND {}", earlier_loads(delivery, are_upserts), is_about_key,
                  joined(names, " AND ", [](const std::string& name) {
                    return fmt::format("e.{} IS NOT DISTINCT FROM e.rinse_original->>{}",
                                       quote_name(name), quote_text(name));
                  }));
  const std::string null_parts = joined(names, " || ", [](const std::string& name) {
    return fmt::format("num_nulls({})::text", sought_part(name));
  });
  const std::string is_newer =
      delivery.newer_by
          ? is_newer_than("t." + quote_name(delivery.newer_by->name), *delivery.newer_by)
          : "false";
  sql::as_role(table_.owner(), [&] {
    for (const std::string& nulls : sql::query<std::string>(fmt::format(
             "SELECT DISTINCT {} FROM {} e WHERE {}", null_parts, table_.sql_name(), chosen))) {
      if (nulls.find('0') == std::string::npos) continue;
      const auto part = [&](const std::string& name) -> std::optional<std::string> {
        if (nulls[std::ranges::find(names, name) - names.begin()] == '1') return std::nullopt;
        return sought_part(name);
      };
      sql::with_fresh_snapshot([&] {
        stream(fmt::format(R"(SELECT e.rinse_id, t.tableoid, t.ctid, {} FROM {} e {} {} t ON {}
                              WHERE {} AND {} = '{}')",
                           is_newer, table_.sql_name(), join, target_.sql_name(),
                           exception_sql::has_key(target_, delivery.key, part), chosen, null_parts,
                           nulls),
               consume);
      });
    }
  });
}

void ExceptionCloser::note_awaited(const Delivery& delivery) {
  for_each_match(delivery, false, "LEFT JOIN", [&](TupleTableSlot& row) {
    if (row.tts_isnull[1]) awaited_.push_back(DatumGetInt64(row.tts_values[0]));
  });
  std::ranges::sort(awaited_);
}

void ExceptionCloser::resolve_arrived(const Delivery& delivery) {
  if (awaited_.empty()) return;
  Vector<Value> mended;
  for_each_match(delivery, false, "JOIN", [&](TupleTableSlot& row) {
    const int64_t id = DatumGetInt64(row.tts_values[0]);
    if (std::ranges::binary_search(awaited_, id)) mended.emplace_back(id);
  });
  close("resolved", mended);
}

// A repeat of a key has its own line of exceptions, beside that of the key's first row.
void ExceptionCloser::close_replaced(const Delivery& delivery,
                                     FunctionRef<bool(const Place&)> was_loaded) {
  Vector<Value> mended;
  for_each_match(delivery, true, "JOIN", [&](TupleTableSlot& row) {
    const int64_t id = DatumGetInt64(row.tts_values[0]);
    if (DatumGetBool(row.tts_values[3])) {
      newer_.emplace_back(id);
    } else if (was_loaded(Place::in(row, 1))) {
      mended.emplace_back(id);
    }
  });
  close("resolved", mended);

  const std::string subject = fmt::format("e.rinse_details->'sought', {}", is_about_key);
  const std::string query = fmt::format(
      R"(SELECT e.rinse_id, {4}
         FROM {2} e JOIN (SELECT DISTINCT ON (1, 2) {1}, {6} FROM {2} e
                          WHERE e.rinse_run_id = {3} AND e.rinse_details->'sought' <> '{{}}'
                          ORDER BY 1, 2, 3 DESC NULLS LAST) n (sought, is_about_key, as_of)
           ON ({1}) = (n.sought, n.is_about_key)
         WHERE {0} AND NOT {5})",
      earlier_loads(delivery, true), subject, table_.sql_name(), run_id_,
      delivery.newer_by ? is_newer_than("n.as_of", *delivery.newer_by) : "false",
      exception_sql::is_edited(target_, table_),
      delivery.newer_by ? as_of(*delivery.newer_by) : "0");
  Vector<Value> replaced;
  sql::as_role(table_.owner(), [&] {
    sql::with_fresh_snapshot([&] {
      stream(query, [&](TupleTableSlot& row) {
        (DatumGetBool(row.tts_values[1]) ? newer_ : replaced)
            .emplace_back(DatumGetInt64(row.tts_values[0]));
      });
    });
  });
  close("superseded", replaced);
}

void ExceptionCloser::resolve_vanished(const Delivery& delivery) {
  close_where("resolved",
              fmt::format("{} AND NOT {} AND e.rinse_id <> ALL ($1)", earlier_loads(delivery, true),
                          exception_sql::is_edited(target_, table_)),
              {array(newer_, INT8OID)});
}

void ExceptionCloser::resolve_unswept() {
  close_where("resolved",
              fmt::format("{} AND e.rinse_run_id < {} AND NOT {}", exception_sql::is_flag, run_id_,
                          exception_sql::is_edited(target_, table_)));
}

void ExceptionCloser::close(std::string_view status, std::span<const Value> ids) {
  if (!ids.empty()) close_where(status, "e.rinse_id = ANY ($1)", {array(ids, INT8OID)});
}

void ExceptionCloser::close_where(std::string_view status, const std::string& condition,
                                  sql::Parameters parameters) {
  sql::as_role(table_.owner(), [&] {
    closed_ += sql::execute(
        fmt::format("UPDATE {} e SET {} WHERE e.rinse_status = 'open' AND {}", table_.sql_name(),
                    exception_sql::closing(quote_text(status), std::to_string(run_id_)), condition),
        parameters);
  });
}

// One that an earlier load logged, and this one only met again, goes back to that load.
Reversed take_back_exceptions(const ChangeStep& step) {
  const std::string log = log_of(step.table).sql_name();
  sql::execute(fmt::format("DELETE FROM {} WHERE {}", log, step.entries()));
  const std::optional<Source> exceptions = find_side_table(step.table, SideTableKind::exceptions);
  if (!exceptions) return {};
  const std::string table = exceptions->sql_name();
  const auto run = [&](const std::string& statement) {
    return sql::execute(statement, {step.run_id});
  };
  Reversed reversed;
  reversed.undone = run(fmt::format(
      R"(UPDATE {} SET rinse_status = 'open', rinse_digest = (rinse_details->>'digest')::uuid,
                       rinse_details = rinse_details - '{{closed_by, digest}}'::text[]
         WHERE rinse_details->>'closed_by' = $1::text AND rinse_status IN ('resolved', 'superseded'))",
      table));
  run(fmt::format(R"(UPDATE {} SET rinse_run_id = (rinse_details->>'first_run')::int8,
                                   rinse_details = rinse_details - 'first_run'
                     WHERE rinse_run_id = $1 AND rinse_details ? 'first_run')",
                  table));
  reversed.undone += run(fmt::format(
      R"(DELETE FROM {} e WHERE e.rinse_run_id = $1 AND NOT {}
           AND (e.rinse_status = 'open' OR e.rinse_details ? 'closed_by'))",
      table, exception_sql::is_edited(step.table, *exceptions)));
  reversed.left = run(fmt::format(
      R"(INSERT INTO {} (run_id, step, row_number, key, new_value, why_left)
         SELECT $1, {}, e.rinse_id, 'exception ' || e.rinse_id, e.rinse_comment,
                'it has been corrected or retried since'
         FROM {} e WHERE e.rinse_run_id = $1 AND e.rinse_status <> 'dismissed')",
      log, step.number, table));
  return reversed;
}

Reversed reopen_retried(const ChangeStep& step) {
  const std::string log = log_of(step.table).sql_name();
  Reversed reversed;
  if (const auto exceptions = find_side_table(step.table, SideTableKind::exceptions)) {
    std::string columns = "rinse_status, rinse_comment, rinse_details";
    for (const SourceColumn& column : step.table.columns()) {
      if (exceptions->find_column(column.name) != nullptr)
        columns += ", " + quote_name(column.name);
    }
    Value ids;
    std::tie(reversed.undone, ids) = sql::query_one<uint64_t, Value>(fmt::format(
        R"(WITH reopened AS (
             UPDATE {0} e SET ({2}) = (SELECT {2} FROM jsonb_populate_record(e.*, l.former))
             FROM (SELECT ctid, row_number, old_value::jsonb, new_value FROM {1} WHERE {3})
               l (entry, id, former, digest)
             WHERE e.rinse_id = l.id AND {4} = l.digest RETURNING l.entry),
           done AS (DELETE FROM {1} WHERE ctid = ANY (ARRAY(TABLE reopened)) RETURNING row_number)
           SELECT count(*), array_agg(row_number) FROM done)",
        exceptions->sql_name(), log, columns, step.entries(), exception_sql::digest_of_state));
    const Table table(step.table.oid());
    const auto follow = table.primary_key().empty() ? follow_stamps : follow_written_cells;
    if (reversed.undone > 0) follow(table, *exceptions, ids);
  }
  reversed.left = sql::execute(fmt::format(
      "UPDATE {} SET why_left = 'its exception has been changed or deleted since' WHERE {}", log,
      step.entries()));
  return reversed;
}

}  // namespace rinse::pg
