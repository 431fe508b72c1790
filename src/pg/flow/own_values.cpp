#include "pg/flow/own_values.h"

#include <fmt/core.h>

#include "core/flow/renumbering.h"
#include "pg/sql/as_text.h"

namespace rinse::pg::flows {
namespace {

constexpr std::string_view waiting_room = "rinse_own_values";

// A SELECT of the row_ids whose record is in one table alone, given the displaced ones in $2.
std::string only_in(const Source& table, const Source& other) {
  return fmt::format("SELECT row_id FROM {} EXCEPT SELECT row_id FROM {} UNION SELECT unnest($2)",
                     table.sql_name(), other.sql_name());
}

}  // namespace

std::vector<SourceColumn> own_columns_of(const FlowState& state, const Source& table) {
  return table.columns(sql::query<std::string>(
      R"(SELECT attname FROM pg_attribute
         WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
           AND attidentity <> 'a' AND attname <> ALL ($2) AND cardinality($2) > 0
         ORDER BY attnum)",
      {oid(table.oid()), names_of(state.columns_made(table))}));
}

// A NULL is kept only where a default would take its place. A merged row that gets another row_id
// hands its values on to that.
void OwnValues::put_away(const std::string& successors) const {
  const std::vector<SourceColumn> columns = own_columns_of(state, target);
  if (columns.empty()) return;
  const std::string leaving = only_in(target, staged);
  if (!state.has(waiting_room) && execute(leaving + " LIMIT 1", {name, displaced}) == 0) return;
  const std::string kept = state.side_table(waiting_room, R"(
    step text, column_name text, row_id bigint, record bigint, value text,
    UNIQUE (step, column_name, row_id))");
  if (renumbered) {
    execute(fmt::format("UPDATE {} SET row_id = NULL WHERE step = $1 AND row_id IS NOT NULL", kept),
            {name});
  }
  for (const SourceColumn& own : columns) {
    execute(fmt::format(R"(
              WITH leaving AS ({0}),
              heirs AS (
                SELECT min(gone) AS gone, heir FROM ({1}) AS s (gone, heir) JOIN leaving ON row_id = gone
                WHERE NOT EXISTS (SELECT FROM {2} AS t WHERE t.row_id = heir)
                  AND NOT EXISTS (SELECT FROM {3} AS k WHERE (k.step, k.column_name, k.row_id) = ($1, $3, heir))
                GROUP BY heir)
              INSERT INTO {3} SELECT $1, $3, coalesce(h.heir, CASE WHEN NOT $4 THEN t.row_id END), {4}, {5}
              FROM {2} AS t JOIN leaving USING (row_id) LEFT JOIN heirs AS h ON h.gone = t.row_id
              WHERE {5} IS NOT NULL
                 OR (SELECT atthasdef FROM pg_attribute WHERE (attrelid, attname) = ($5, $3))
              ON CONFLICT (step, column_name, row_id) DO UPDATE SET value = excluded.value)",
                        leaving, successors.empty() ? "SELECT 0, 0 LIMIT 0" : successors,
                        target.sql_name(), kept, flow::record_digest("t", telling_columns),
                        sql::as_text("t", own)),
            {name, displaced, own.name, renumbered, oid(target.oid())});
    if (displaced.null) continue;
    require_written(
        execute(fmt::format("UPDATE {} SET {} = DEFAULT WHERE row_id IN (SELECT unnest($1))",
                            target.sql_name(), quote_name(own.name)),
                {displaced}) == execute("SELECT unnest($1)", {displaced}),
        own);
  }
  find_by_digest();
}

// Values go on waiting where two records look alike.
void OwnValues::find_by_digest() const {
  execute(fmt::format(R"(
            UPDATE {0} AS k SET row_id = coming.row_id
            FROM (SELECT column_name, record FROM {0} WHERE step = $1 AND row_id IS NULL
                  GROUP BY 1, 2 HAVING count(*) = 1) AS waiting
              JOIN (SELECT {1} AS record, min(row_id) AS row_id FROM {2} AS s WHERE row_id IN ({3})
                    GROUP BY 1 HAVING count(*) = 1) AS coming USING (record)
            WHERE (k.step, k.column_name, k.record) = ($1, waiting.column_name, waiting.record)
              AND k.row_id IS NULL AND NOT EXISTS (
                SELECT FROM {0} AS o WHERE (o.step, o.column_name, o.row_id) = ($1, k.column_name, coming.row_id)))",
                      state.table(waiting_room), flow::record_digest("s", telling_columns),
                      staged.sql_name(), only_in(staged, target)),
          {name, displaced});
}

void OwnValues::bring_back() const {
  if (!state.has(waiting_room)) return;
  const std::string kept = state.table(waiting_room);
  const char* same_row = "(k.step, k.column_name, k.row_id) = ($1, $2, t.row_id)";
  for (const SourceColumn& own : own_columns_of(state, target)) {
    const uint64_t written =
        execute(fmt::format("UPDATE {} AS t SET {} = {} FROM {} AS k WHERE {}", target.sql_name(),
                            quote_name(own.name), sql::from_text("k.value", own), kept, same_row),
                {name, own.name});
    require_written(written == execute(fmt::format("DELETE FROM {} AS k USING {} AS t WHERE {}",
                                                   kept, target.sql_name(), same_row),
                                       {name, own.name}),
                    own);
  }
}

void OwnValues::require_written(bool written, const SourceColumn& column) const {
  if (written) return;
  throw Error(ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION,
              fmt::format("a guard or trigger of {} keeps a value of column {} from its record",
                          in_quotes(target.name()), in_quotes(column.name)),
              "Disable it for one run.");
}

}  // namespace rinse::pg::flows
