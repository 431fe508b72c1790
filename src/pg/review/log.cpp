// Listing the decisions on a table, and taking one back.
#include <fmt/core.h>

#include <algorithm>

#include "pg/format/review.h"
#include "pg/review/review.h"
#include "pg/runtime/rows.h"
#include "pg/sql/json.h"
#include "pg/sql/statement.h"
#include "pg/store/side_table.h"

namespace rinse::pg::review {
namespace {

// SQL that is true of the entries `l` that the reviewer may see, and take back. An entry does not
// say which rows and columns its subjects come from, so one who cannot read all has only its own.
std::string is_visible(const Reviewer& reviewer) {
  if (reviewer.is_owner()) return "true";
  return fmt::format(
      R"(({0} OR decided_by = {1}) AND (
           SELECT CASE WHEN about::int8 & 65535 > 0
                       THEN has_column_privilege({2}::oid, oid, (about::int8 & 65535)::int2, 'SELECT')
                       ELSE oid = {3} OR has_table_privilege({2}::oid, oid, 'SELECT') END
                  AND (oid = {3} OR NOT relrowsecurity)
                  AND (action <> 'correct_exception' OR decided_by = {1})
           FROM pg_class WHERE oid = rinse.relation_of(about)))",
      reviewer.sees_all(), quote_text(reviewer.name()), reviewer.role(), reviewer.source().oid());
}

// SQL that is true of the entries whose column has been dropped. Those on repairs name a column
// only as an example.
constexpr std::string_view is_moot =
    "(about::int8 & 65535 > 0 AND rinse.column_of(about) IS NULL AND action !~ 'repair')";

uint64_t take_back_retry(const Reviewer& reviewer, const Entry& entry) {
  reviewer.require_all_rows("exceptions");
  uint64_t reopened = 0;
  reviewer.as_owner([&] {
    reopened = sql::query_one<uint64_t>("SELECT exceptions FROM rinse.undo($1)", {entry.run_id});
  });
  return reopened;
}

uint64_t take_back_pin(const Reviewer& /*reviewer*/, const Entry& entry) {
  const bool was_pinned = Json(entry.details)["pinned"].exists();
  sql::execute(was_pinned ? "SELECT rinse.pin($1, $2[1]::int8, $3, $4)"
                          : "SELECT rinse.unpin($1, $2[1]::int8, $3)",
               {regclass(entry.table), entry.subjects, nullable_text(entry.column),
                nullable_text(entry.old_value)});
  return 1;
}

uint64_t take_back_marks(const Reviewer& reviewer, const Entry& entry) {
  const Json details(entry.details);
  const Cell style = details["style"].text();
  std::vector<std::string> formats;
  sql::read(entry.subjects, formats);
  if (entry.old_value) {
    sql::execute(
        "SELECT rinse.mark_format($1, $2, $3[1], $4, $5)",
        {regclass(entry.table), nullable_text(entry.column), formats, *entry.old_value, style});
  } else {
    withdraw_marks(reviewer, entry.column.value_or(""), choose<format::Style>(style), formats,
                   details["reviews"].exists());
  }
  return formats.size();
}

uint64_t take_back_replacement(const Reviewer& /*reviewer*/, const Entry& entry) {
  sql::execute("SELECT rinse.set_replacement($1, $2, $3[1], $4)",
               {regclass(entry.table), nullable_text(entry.column), entry.subjects,
                nullable_text(entry.old_value)});
  return 1;
}

// The former setting may be one that only the owner could make.
uint64_t take_back_setting(const Reviewer& reviewer, const Entry& entry) {
  reviewer.require_all_rows("settings");
  const sql::Parameters parameters = {regclass(entry.table), nullable_text(entry.column),
                                      nullable_text(entry.old_value)};
  reviewer.as_owner([&] {
    sql::execute("SELECT rinse.set_column($1, $2)", parameters);
    sql::execute(
        R"(SELECT rinse.set_column($1, $2, holds, reads_as, date_order, decimal_mark, first_year,
                                            missing, leave_alone)
                    FROM jsonb_to_record($3::jsonb) AS (holds text, reads_as text, date_order text,
                      decimal_mark text, first_year integer, missing text[], leave_alone boolean))",
        parameters);
  });
  return 1;
}

struct Inverse {
  std::string_view action;
  uint64_t (*take_back)(const Reviewer&, const Entry&);
  // The actions that override this one, when they come later and share a subject. Without any, the
  // inverse finds out for itself what has changed.
  std::string_view overridden_by = "{}";
};

constexpr Inverse inverses[] = {
    {"edit_exception", take_back_edit},
    {"edit_exceptions", take_back_edit},
    {"dismiss", take_back_dismissal, "{dismiss}"},
    {"retry", take_back_retry},
    {"accept_repairs", take_back_choice_of_repairs},
    {"reject_repairs", take_back_choice_of_repairs},
    {"reopen_repairs", take_back_choice_of_repairs},
    {"correct_repair", take_back_choice_of_repairs},
    {"apply_repairs", take_back_repairs},
    {"repair", take_back_repairs},
    {"decide", take_back_verdicts, "{decide,take_out}"},
    {"take_out", take_back_verdicts, "{decide,take_out}"},
    {"pin", take_back_pin, "{pin,unpin}"},
    {"unpin", take_back_pin, "{pin,unpin}"},
    {"mark_format", take_back_marks, "{mark_format,mark_reviewed}"},
    {"mark_reviewed", take_back_marks, "{mark_format,mark_reviewed}"},
    {"set_replacement", take_back_replacement, "{set_replacement}"},
    {"set_column", take_back_setting, "{set_column}"},
    {"correct_exception", take_back_correction},
};

void require_last_word(const Source& log, const Entry& entry, const Inverse& inverse) {
  const auto later = sql::as_role(log.owner(), [&] {
    return sql::query<int64_t, std::string>(
        fmt::format(R"(SELECT l.run_id, l.decided_by FROM {0} l, {0} own
                       WHERE own.run_id = $1 AND l.run_id > $1 AND l.taken_back_at IS NULL AND l.about = own.about
                         AND l.action = ANY ($2::text[]) AND l.subjects && own.subjects
                       ORDER BY 1 DESC LIMIT 1)",
                    log.sql_name()),
        {entry.run_id, inverse.overridden_by});
  });
  if (later.empty()) return;
  throw Error(ERRCODE_OBJECT_IN_USE,
              fmt::format("{} has decided on the same thing since", std::get<1>(later[0])),
              fmt::format("Take back run {} first.", std::get<0>(later[0])));
}

// Marks a run's entries as taken back, and returns those that were not yet.
std::vector<Entry> claim(const Reviewer& reviewer, const Source& log, int64_t run_id) {
  using Nullable = std::optional<std::string>;
  std::vector<Entry> entries;
  sql::as_role(log.owner(), [&] {
    const std::string own = "run_id = $1 AND " + is_visible(reviewer);
    if (sql::execute(fmt::format("SELECT FROM {} l WHERE {}", log.sql_name(), own), {run_id}) ==
        0) {
      throw Error(ERRCODE_NO_DATA_FOUND,
                  fmt::format("run {} is no decision on {} that you could take back", run_id,
                              in_quotes(reviewer.source().name())),
                  "rinse.review_log lists those.");
    }
    if (sql::execute(fmt::format("SELECT FROM {} l WHERE {} GROUP BY run_id HAVING every({})",
                                 log.sql_name(), own, is_moot),
                     {run_id}) > 0) {
      throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
                  fmt::format("run {} is about a column that has been dropped", run_id),
                  "There is nothing left to take back.");
    }
    for (const auto& [action, table, column, subjects, old_value, new_value, details] :
         sql::query<std::string, Oid, Nullable, Value, Nullable, Nullable, Value>(
             fmt::format(R"(UPDATE {} l SET taken_back_by = $2, taken_back_at = clock_timestamp()
                            WHERE {} AND taken_back_at IS NULL AND NOT {}
                            RETURNING action, coalesce(rinse.relation_of(about), 0), rinse.column_of(about),
                                      subjects, old_value, new_value, coalesce(details, '{{}}'))",
                         log.sql_name(), own, is_moot),
             {run_id, reviewer.name()})) {
      entries.push_back({run_id, action, table, column, subjects, old_value, new_value, details});
    }
  });
  return entries;
}

}  // namespace

RINSE_FUNCTION(review_log) {
  const Reviewer reviewer{Source(args.oid(0))};
  const std::optional<Source> log = store::find_review_log(reviewer.source());
  if (!log) return rows_of_query(args, "");
  const std::string wanted = args.is_null(3) ? "true"
                                             : fmt::format("action = ANY (ARRAY[{}]::text[])",
                                                           joined(args.texts(3), ", ", quote_text));
  const std::string query = fmt::format(
      R"(SELECT run_id, action,
                CASE WHEN action NOT IN ('decide', 'take_out')
                     THEN coalesce(rinse.column_of(about), details->>'column') END,
                subjects[1], old_value, new_value, count, decided_by, decided_at, taken_back_by,
                taken_back_at, taken_back_at IS NULL AND NOT {}
         FROM {} l WHERE run_id < ({}) AND {} AND {}
         ORDER BY run_id DESC FETCH FIRST {} ROWS WITH TIES)",
      is_moot, log->sql_name(), args.is_null(1) ? INT64_MAX : args.int8(1), is_visible(reviewer),
      wanted, args.optional_count(2).value_or(INT64_MAX));
  const InIndexOrder planning;
  sql::as_role(log->owner(), [&] { rows_of_query(args, query); });
  return Rows::done();
}

RINSE_FUNCTION(take_back) {
  const Reviewer reviewer{Source(args.oid(0))};
  const Source log = store::ensure_review_log(reviewer.source());
  const store::Run run("take_back", reviewer.source());
  const store::Unlogged as_part_of_this;
  uint64_t changed = 0;
  for (const Entry& entry : claim(reviewer, log, args.int8(1))) {
    const auto* inverse = std::ranges::find(inverses, entry.action, &Inverse::action);
    if (inverse == std::end(inverses)) {
      throw Error(ERRCODE_FEATURE_NOT_SUPPORTED, in_quotes(entry.action) + " cannot be taken back");
    }
    require_last_word(log, entry, *inverse);
    changed += inverse->take_back(reviewer, entry);
  }
  run.finish({{"took_back_run", args.int8(1)}, {"changed", changed}});
  return row(args, {changed, run.id()});
}

}  // namespace rinse::pg::review
