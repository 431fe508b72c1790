#include "pg/store/review_log.h"

#include <fmt/core.h>

#include "pg/runtime/notice.h"
#include "pg/sql/ddl.h"
#include "pg/sql/statement.h"
#include "pg/store/reference.h"
#include "pg/store/reviewer.h"
#include "pg/store/side_table.h"

namespace rinse::pg::store {

std::optional<Source> find_review_log(const Source& source) {
  return find_side_table(source, "review_log");
}

Source ensure_review_log(const Source& source) {
  return indexed_side_table(
      source, "review_log",
      R"(run_id bigint NOT NULL, action text NOT NULL, about rinse.reference NOT NULL,
         subjects text[] NOT NULL, count bigint NOT NULL, old_value text, new_value text,
         details jsonb, decided_by name NOT NULL, decided_at timestamptz NOT NULL,
         taken_back_by name, taken_back_at timestamptz)",
      {"(run_id)"});
}

void log_decision(const Source& source, const Run& run, const LoggedDecision& decision) {
  const std::optional<Source> log = Unlogged::applies() ? std::nullopt : find_review_log(source);
  if (!log) return;
  require_same_owner(source, "review_log", *log);
  const sql::Parameters fields = {run.id(),
                                  decision.action,
                                  reference(decision.table, decision.column),
                                  decision.subjects,
                                  decision.count.value_or(decision.subjects.size()),
                                  nullable_text(decision.old_value),
                                  nullable_text(decision.new_value),
                                  decision.details.null ? null_of(JSONBOID) : decision.details,
                                  oid(acting_role())};
  sql::as_role(log->owner(), [&] {
    sql::execute(fmt::format("INSERT INTO {} VALUES ($1, $2, $3, $4, $5, $6, $7, $8, "
                             "pg_get_userbyid($9), clock_timestamp())",
                             log->sql_name()),
                 fields);
  });
}

void log_taken_back(const Source& source, int64_t run_id) {
  const std::optional<Source> log = find_review_log(source);
  if (!log) return;
  require_same_owner(source, "review_log", *log);
  const sql::Parameters fields = {run_id, oid(acting_role())};
  sql::as_role(log->owner(), [&] {
    sql::execute(
        fmt::format(
            R"(UPDATE {} SET taken_back_by = pg_get_userbyid($2), taken_back_at = clock_timestamp()
                       WHERE run_id = $1 AND taken_back_at IS NULL)",
            log->sql_name()),
        fields);
  });
}

Source indexed_side_table(const Source& source, std::string_view purpose,
                          std::string_view definitions,
                          std::initializer_list<std::string_view> indexes) {
  std::optional<Source> table = find_side_table(source, purpose);
  if (!table) {
    sql::as_role(source.owner(), [&] { lock_for_review(source); });
    table = find_side_table(source, purpose);
  }
  if (table) {
    require_same_owner(source, purpose, *table);
    return *table;
  }
  sql::with_catalog_path([&] {
    table = create_beside(source, free_name_for(source, purpose), definitions, {});
    sql::alter(source, [&] {
      for (const std::string_view index : indexes)
        sql::execute(fmt::format("CREATE INDEX ON {} {}", table->sql_name(), index));
    });
  });
  record_side_table(source, purpose, *table, Fate::goes_with_source);
  notice(fmt::format("the review of {} is kept in the new table {}", in_quotes(source.name()),
                     in_quotes(table->name())));
  return *table;
}

}  // namespace rinse::pg::store
