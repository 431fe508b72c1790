// Looking at a target's exceptions and history, and closing them, with the caller's rights.

#include "pg/rules/review.h"

#include <fmt/core.h>

#include "pg/rules/flags.h"
#include "pg/rules/shown_exceptions.h"
#include "pg/runtime/rows.h"
#include "pg/sql/statement.h"
#include "pg/store/review_log.h"
#include "pg/store/run.h"
#include "pg/write/exception_table.h"

namespace rinse::pg::rules {
namespace {

// Returns the rows of a query that is made from the side table.
Value rows_from(Args args, SideTableKind which, FunctionRef<std::string(const Source&)> query) {
  const Source target(args.oid(0));
  const std::optional<Source> side_table = find_side_table(target, which);
  const auto select = [&] { rows_of_query(args, side_table ? query(*side_table) : ""); };
  which == SideTableKind::exceptions ? store::as_owner_for_delegate(target, select) : select();
  return Rows::done();
}

// Open exceptions, by whether the table holds the very row that failed.
std::string open_exceptions(const std::string& table, bool in_table) {
  return fmt::format(R"({} WHERE rinse_status = 'open'
                        AND (rinse_details->>'origin' IN ('flag', 'sweep')) IS {} TRUE)",
                     table, in_table ? "" : "NOT");
}

// Without the target's columns, whose names could be any, and with the status that is true by now.
std::string own_columns_of(const Source& exceptions, Oid target) {
  const OutdatedFlags outdated = outdated_flags(Table(target), exceptions);
  const auto list = [](const Vector<Value>& ids) {
    return joined(ids, ",",
                  [](const Value& id) { return std::to_string(DatumGetInt64(id.datum)); });
  };
  return fmt::format(
      R"((SELECT e.rinse_id, e.rinse_comment, coalesce(o.status, e.rinse_status) AS rinse_status,
                 e.rinse_original, e.rinse_details, e.rinse_run_id
          FROM {} e LEFT JOIN (SELECT unnest('{{{}}}'::int8[]), 'resolved'
                               UNION ALL SELECT unnest('{{{}}}'::int8[]), 'superseded') o (id, status)
            ON o.id = e.rinse_id) e)",
      exceptions.sql_name(), list(outdated.resolved), list(outdated.superseded));
}

int64_t only_id(const Value& ids) {
  const auto all = sql::query<int64_t>("SELECT id FROM unnest($1) id WHERE id IS NOT NULL", {ids});
  if (all.size() == 1) return all[0];
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE, "a version is that of one exception",
              "Give one id, or no version.");
}

constexpr std::string_view reasons_of_e =
    R"(jsonb_array_elements(e.rinse_details->'reasons') WITH ORDINALITY r (reason, place))";

}  // namespace

uint64_t rows_set_aside(const Source& exceptions) {
  return sql::query_one<uint64_t>("SELECT count(*) FROM " +
                                  open_exceptions(exceptions.sql_name(), false));
}

RINSE_FUNCTION(exceptions) {
  return rows_from(args, SideTableKind::exceptions, [&](const Source& table) {
    return fmt::format(
        R"(SELECT e.rinse_id, c.names, CASE WHEN c.count = 1 THEN c.one ELSE c.all END,
                  coalesce(reason->>'rule', reason->>'kind'),
                  coalesce(reason->>'reason', e.rinse_comment), e.rinse_status, reason->>'kind',
                  e.rinse_details->>'source_row', nullif(e.rinse_run_id, 0)
           FROM {} LEFT JOIN {} ON true,
             LATERAL (SELECT count(*), string_agg(f.name, ', ') AS names, min(f.value) AS one,
                             '(' || string_agg(coalesce(f.value, 'NULL'), ', ') || ')' AS all
                      FROM (SELECT n.name,
                                   coalesce(e.rinse_details->'tried', e.rinse_original)->>n.name
                            FROM jsonb_array_elements_text(reason->'columns') n (name))
                        f (name, value)) c
           ORDER BY e.rinse_id, place)",
        own_columns_of(table, args.oid(0)), reasons_of_e);
  });
}

RINSE_FUNCTION(exception_counts) {
  return rows_from(args, SideTableKind::exceptions, [&](const Source& table) {
    const std::string exceptions = own_columns_of(table, args.oid(0));
    return fmt::format(
        R"(SELECT name, reason->>'kind', reason->>'rule', count(DISTINCT e.rinse_id),
                  greatest(0, (SELECT count(*) FROM {}) - (SELECT count(*) FROM {}))
           FROM {}, {}
             LEFT JOIN jsonb_array_elements_text(reason->'columns') c (name) ON true
           WHERE e.rinse_status = 'open'
           GROUP BY 1, 2, 3
           ORDER BY 4 DESC, name COLLATE "C", reason->>'kind', (reason->>'rule') COLLATE "C")",
        Source(args.oid(0)).sql_name(), open_exceptions(exceptions, true), exceptions,
        reasons_of_e);
  });
}

RINSE_FUNCTION(history) {
  return rows_from(args, SideTableKind::history, [](const Source& table) {
    return fmt::format(R"(SELECT run_id, changed_at, key, column_name, old_value, new_value FROM {}
                          ORDER BY run_id, key COLLATE "C", column_name COLLATE "C")",
                       table.sql_name());
  });
}

RINSE_FUNCTION(prune_history) {
  const Source target(args.oid(0));
  const std::optional<Source> history = find_side_table(target, SideTableKind::history);
  if (!history) return uint64_t{0};
  const uint64_t deleted = sql::execute(
      fmt::format("DELETE FROM {} WHERE changed_at <= now() - $1", history->sql_name()),
      {Value(args.datum(1), INTERVALOID)});
  store::Run("prune_history", target).finish({{"deleted", deleted}});
  return deleted;
}

RINSE_FUNCTION(dismiss) {
  const Source target(args.oid(0));
  const std::optional<Source> exceptions = find_side_table(target, SideTableKind::exceptions);
  // An array_agg() of no rows is NULL, which must not come to mean all of them.
  const Value ids = args.is_null(1) ? null_of(INT8ARRAYOID) : Value(args.datum(1), INT8ARRAYOID);
  std::vector<std::string> dismissed;
  const auto close = [&](std::string_view is_open) {
    dismissed = sql::query<std::string>(fmt::format(R"(UPDATE {} e SET rinse_status = 'dismissed'
                       WHERE {} AND rinse_id = ANY ($1) RETURNING rinse_id)",
                                                    exceptions->sql_name(), is_open),
                                        {ids});
  };
  if (exceptions && (!args.is_null(2) || is_shown_exceptions(target))) {
    const store::Reviewer reviewer(target);
    const ShownExceptions shown(reviewer, *exceptions);
    if (!args.is_null(2)) shown.lock(only_id(ids), args.text(2));
    reviewer.as_owner([&] { close(shown.is_open()); });
  } else if (exceptions) {
    close("rinse_status = 'open'");
  }
  const store::Run run("dismiss", target);
  if (!dismissed.empty()) store::log_decision(target, run, {"dismiss", target.oid(), 0, dismissed});
  run.finish({{"dismissed", dismissed.size()}});
  return row(args, {dismissed.size(), run.id()});
}

}  // namespace rinse::pg::rules
