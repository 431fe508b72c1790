// Paging through a table's open exceptions, and editing them.
//
// A reason is known by a hash of its kind, rule and columns. An exception may have several, so the
// first few places in its list each have an index, and a list by reason merges their scans.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "pg/review/review.h"
#include "pg/rules/flags.h"
#include "pg/rules/shown_exceptions.h"
#include "pg/runtime/rows.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"
#include "pg/write/exception_table.h"

namespace rinse::pg::review {
namespace {

using rules::ShownExceptions;

constexpr size_t indexed_reasons = 3;

std::string reason_at(size_t place) { return fmt::format("(rinse_details->'reasons'->{})", place); }
std::string has_reason_at(size_t place) { return reason_at(place) + " IS NOT NULL"; }
std::string id_of_reason(std::string_view reason) {
  return fmt::format("jsonb_hash_extended({} - 'reason', 0)", reason);
}

// The columns that the first exceptions fail in, or that they would be merged by.
std::vector<std::string> searched_columns(const Source& exceptions) {
  constexpr int most = 8;
  return sql::query<std::string>(fmt::format(
      R"(SELECT name FROM (SELECT rinse_details FROM {} WHERE rinse_status = 'open' LIMIT 2000) e,
           LATERAL (SELECT jsonb_path_query(rinse_details, '$.reasons[*].columns[*]') #>> '{{}}'
                    UNION SELECT rinse_details->'upsert_on'->>0) c (name)
         WHERE name IS NOT NULL GROUP BY name ORDER BY count(*) DESC, name LIMIT {})",
      exceptions.sql_name(), most));
}

// Each index is known by its comment, since a restore may print its definition in another way.
void ensure_indexes(const Source& exceptions) {
  constexpr std::string_view is_open = "rinse_status = 'open'";
  std::map<std::string, std::string> wanted = {
      {"open exceptions", fmt::format("(rinse_id) WHERE {}", is_open)},
      {"exceptions with many reasons",
       fmt::format("(rinse_id) WHERE {} AND {}", is_open, has_reason_at(indexed_reasons))},
      {"refused updates",
       "(jsonb_hash(rinse_details->'stored')) WHERE rinse_details->>'origin' = 'update'"}};
  for (size_t place = 0; place < indexed_reasons; ++place) {
    wanted[fmt::format("exceptions by reason {}", place + 1)] =
        fmt::format("({}, rinse_id) WHERE {} AND {}", id_of_reason(reason_at(place)), is_open,
                    has_reason_at(place));
  }
  for (const std::string& name : searched_columns(exceptions)) {
    if (exceptions.find_column(name) == nullptr) continue;
    wanted["exceptions by " + quote_name(name)] = fmt::format("(hashtext({}))", quote_name(name));
  }
  const auto indexes = [&] {
    return sql::query<std::string, std::optional<std::string>>(
        R"(SELECT indexrelid::regclass, obj_description(indexrelid, 'pg_class') FROM pg_index
           WHERE indrelid = $1 ORDER BY 1)",
        {oid(exceptions.oid())}, sql::Sees::latest_unnoted);
  };
  for (const auto& [purpose, definition] : wanted) {
    const std::string comment = "For rinse review: " + purpose;
    const auto before = indexes();
    const auto is_it = [&](const auto& index) { return std::get<1>(index) == comment; };
    if (std::ranges::any_of(before, is_it)) continue;
    sql::execute(fmt::format("CREATE INDEX ON {} {}", exceptions.sql_name(), definition));
    for (const auto& index : indexes()) {
      if (std::ranges::count(before, index) > 0) continue;
      sql::execute(
          fmt::format("COMMENT ON INDEX {} IS {}", std::get<0>(index), quote_text(comment)));
    }
  }
}

// A SELECT of the rinse_id of the open exceptions that meet the condition and have a reason of this
// id, in order. `crowded` is where to look for those with many reasons.
std::string with_reason(const ShownExceptions& shown, std::string_view reason_id,
                        std::string_view condition, std::string_view limit,
                        std::string_view crowded) {
  const auto scan = [&](std::string_view table, size_t place, const std::string& has_it) {
    return fmt::format("(SELECT rinse_id FROM {} e WHERE {} AND {} AND {} AND {} ORDER BY 1{})",
                       table, shown.is_open(), has_reason_at(place), has_it, condition, limit);
  };
  std::string scans =
      scan(crowded, indexed_reasons,
           fmt::format("{} IN (SELECT {} FROM jsonb_array_elements(rinse_details->'reasons') r)",
                       reason_id, id_of_reason("r.value")));
  for (size_t place = 0; place < indexed_reasons; ++place) {
    scans += " UNION " + scan(shown.table().sql_name(), place,
                              fmt::format("{} = {}", id_of_reason(reason_at(place)), reason_id));
  }
  return fmt::format("{} ORDER BY 1{}", scans, limit);
}

// Two SELECTs of each reason's `id`, its `count`, and the `first` exception that has it.
std::string exact_counts(const ShownExceptions& shown) {
  return fmt::format(R"(SELECT {} AS id, count(DISTINCT rinse_id), min(rinse_id) AS first
                        FROM {} e, jsonb_array_elements(rinse_details->'reasons') r WHERE {} GROUP BY 1)",
                     id_of_reason("r.value"), shown.table().sql_name(), shown.is_open());
}

// This one hops through the indexes from one reason to the next.
std::string capped_counts(const ShownExceptions& shown, uint64_t up_to) {
  const std::string table = shown.table().sql_name();
  const std::string limit = limit_clause(up_to);
  const std::string hops = list_of(indexed_reasons, [&](size_t place) {
    const std::string id = id_of_reason(reason_at(place));
    const std::string next = fmt::format("SELECT {} FROM {} WHERE rinse_status = 'open' AND {}", id,
                                         table, has_reason_at(place));
    return fmt::format(R"(hop{0} (id) AS (({1} ORDER BY 1 LIMIT 1)
                            UNION ALL SELECT ({1} AND {2} > h.id ORDER BY 1 LIMIT 1)
                                      FROM hop{0} h WHERE h.id IS NOT NULL))",
                       place, next, id);
  });
  return fmt::format(
      R"(WITH RECURSIVE {}, crowded AS MATERIALIZED (
           SELECT rinse_id, rinse_status, rinse_details FROM {} WHERE rinse_status = 'open' AND {}
           ORDER BY rinse_id{})
         SELECT k.id, c.* FROM ({} UNION SELECT {} FROM crowded,
                                  jsonb_array_elements(rinse_details->'reasons') r) k,
           LATERAL (SELECT count(*), min(rinse_id) AS first FROM ({}) m) c)",
      hops, table, has_reason_at(indexed_reasons), limit,
      list_of(
          indexed_reasons, [](size_t place) { return fmt::format("TABLE hop{}", place); },
          " UNION "),
      id_of_reason("r.value"), with_reason(shown, "k.id", "true", limit, "crowded"));
}

// The words of the reason `r`. But for a value that cannot be read, they may quote other columns.
std::string words_of_reason(const Reviewer& reviewer) {
  if (reviewer.sees_all_columns()) return "r.value->>'reason'";
  return R"(CASE r.value->>'kind' WHEN 'type' THEN r.value->>'reason'
              ELSE 'fails ' || coalesce(r.value->>'rule', 'a test of the kind ' || (r.value->>'kind')) END)";
}

// Whether the reviewer may edit the column `name` of the exception `e`. Other cells than those at
// fault or already edited are right, and a delegate who could change them could write whatever row
// it liked.
std::string is_editable(const Reviewer& reviewer) {
  if (reviewer.is_owner()) return "true";
  return fmt::format(
      R"((has_column_privilege({}::oid, {}::oid, name, 'UPDATE') OR EXISTS (
           SELECT FROM jsonb_array_elements(e.rinse_details->'reasons') r
           WHERE r.value->'columns' ? name OR r.value->>'kind' = 'shape'
              OR r.value->'columns' = '[]' AND r.value->>'kind' <> 'stale')
          OR (to_jsonb(e.*)->>name <> e.rinse_original->>name) IS TRUE))",
      reviewer.role(), reviewer.source().oid());
}

std::string may_edit(const Reviewer& reviewer, std::string_view column) {
  return fmt::format("(SELECT {} FROM (SELECT {}::text) c (name))", is_editable(reviewer),
                     quote_text(column));
}

// Returns the rows of a query on the exceptions that the caller is shown.
Value list_exceptions(Args args, FunctionRef<std::string(const ShownExceptions&)> query) {
  const Reviewer reviewer{Source(args.oid(0))};
  const std::optional<Source> table = find_side_table(reviewer.source(), SideTableKind::exceptions);
  if (!table) return rows_of_query(args, "");
  const std::string text = query(ShownExceptions(reviewer, *table));
  reviewer.as_owner([&] { rows_of_query(args, text); });
  return Rows::done();
}

Source exceptions_of(const Reviewer& reviewer) {
  if (const auto table = find_side_table(reviewer.source(), SideTableKind::exceptions))
    return *table;
  throw Error(ERRCODE_NO_DATA_FOUND,
              fmt::format("{} has no exceptions", in_quotes(reviewer.source().name())));
}

// Whether the column of `e` holds the parameter $1, in a form that the column's index serves.
std::string holds(const SourceColumn& column, const std::optional<std::string>& value) {
  if (!value) return fmt::format("hashtext(e.{}) IS NULL", quote_name(column.name));
  return fmt::format("hashtext(e.{0}) = hashtext($1) AND e.{0} = $1", quote_name(column.name));
}

// Changes the cells that hold one value, in the open exceptions that meet a condition on $3, and
// logs that. Returns how many they were.
uint64_t edit(const ShownExceptions& shown, const store::Run& run, store::LoggedDecision decision,
              const SourceColumn& column, std::string_view condition, const Value& parameter) {
  const Reviewer& reviewer = shown.reviewer();
  const Source& target = reviewer.source();
  if (decision.old_value == decision.new_value) return 0;
  const std::string note_key = fmt::format(
      R"(, rinse_details = CASE WHEN rinse_details->'upsert_on' ? {}
                                THEN rinse_details || '{{"only_inserts": "true"}}' ELSE rinse_details END)",
      quote_text(column.name));
  reviewer.as_owner([&] {
    decision.subjects = sql::query<std::string>(
        fmt::format("UPDATE {} e SET {} = $2{} WHERE {} AND {} AND {} AND {} RETURNING rinse_id",
                    shown.table().sql_name(), quote_name(column.name),
                    reviewer.is_owner() ? "" : note_key, shown.is_open(), condition,
                    holds(column, decision.old_value), may_edit(reviewer, column.name)),
        {nullable_text(decision.old_value), nullable_text(decision.new_value), parameter});
  });
  if (decision.subjects.empty()) return 0;
  decision.table = target.oid();
  decision.column = column.number;
  store::ensure_review_log(target);
  store::log_decision(target, run, decision);
  return decision.subjects.size();
}

std::vector<std::tuple<std::string, std::optional<std::string>>> cells_argument(Args args,
                                                                                int index) {
  const Value cells(args.datum(index), JSONBOID);
  if (sql::query_one<std::string>("SELECT jsonb_typeof($1)", {cells}) != "object") {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE, R"(argument "cells" must be a JSON object)",
                R"(Write it as '{"zip": "02134"}'.)");
  }
  return sql::query<std::string, std::optional<std::string>>("SELECT * FROM jsonb_each_text($1)",
                                                             {cells});
}

template <typename Field>
Field field_of_exception(const ShownExceptions& shown, int64_t id, std::string_view expression) {
  return sql::as_role(shown.table().owner(), [&] {
    return sql::query_one<Field>(fmt::format("SELECT {} FROM {} e WHERE rinse_id = $1", expression,
                                             shown.table().sql_name()),
                                 {id});
  });
}

}  // namespace

void prepare_exceptions(const Reviewer& reviewer) {
  const std::optional<Source> table = find_side_table(reviewer.source(), SideTableKind::exceptions);
  if (!table) return;
  const Table target(reviewer.source().oid());
  store::require_same_owner(target, "exceptions", *table);
  sql::as_role(table->owner(), [&] { ensure_indexes(*table); });
  reviewer.as_owner([&] {
    ExceptionCloser closer(target, *table, 0);
    rules::close_outdated_flags(closer, target, *table);
  });
}

uint64_t count_exceptions(const Reviewer& reviewer, std::optional<uint64_t> up_to) {
  const std::optional<Source> table = find_side_table(reviewer.source(), SideTableKind::exceptions);
  if (!table) return 0;
  const ShownExceptions shown(reviewer, *table);
  const InIndexOrder planning;
  return sql::as_role(table->owner(), [&] {
    return sql::query_one<uint64_t>(
        fmt::format("SELECT count(*) FROM (SELECT FROM {} e WHERE {} ORDER BY rinse_id{}) e",
                    table->sql_name(), shown.is_open(), limit_clause(up_to)));
  });
}

uint64_t take_back_edit(const Reviewer& reviewer, const Entry& entry) {
  const Source table = exceptions_of(reviewer);
  const ShownExceptions shown(reviewer, table);
  const SourceColumn& column = reviewer.require_column(entry.column.value_or(""));
  uint64_t changed = 0;
  reviewer.as_owner([&] {
    // A later edit stands, even if it has led back to the same value.
    changed = sql::execute(
        fmt::format(R"(UPDATE {0} e SET {1} = $2 WHERE {2} AND {1} IS NOT DISTINCT FROM $1
                         AND rinse_id = ANY (ARRAY(
                           SELECT unnest($3::int8[]) EXCEPT
                           SELECT unnest(l.subjects::int8[]) FROM {3} l
                           WHERE l.run_id > $4 AND l.about = $5 AND l.taken_back_at IS NULL
                             AND l.action IN ('edit_exception', 'edit_exceptions'))))",
                    table.sql_name(), quote_name(column.name), shown.is_open(),
                    store::ensure_review_log(reviewer.source()).sql_name()),
        {nullable_text(entry.new_value), nullable_text(entry.old_value), entry.subjects,
         entry.run_id, store::reference(entry.table, column.number)});
  });
  if (changed == 0) store::refuse_stale("the exception", "It has been edited again, or closed.");
  return changed;
}

uint64_t take_back_dismissal(const Reviewer& reviewer, const Entry& entry) {
  const Source table = exceptions_of(reviewer);
  reviewer.require_all_rows("exceptions");
  uint64_t changed = 0;
  reviewer.as_owner([&] {
    changed = sql::execute(fmt::format(R"(UPDATE {} SET rinse_status = 'open'
                                          WHERE rinse_id = ANY ($1::int8[]) AND rinse_status = 'dismissed')",
                                       table.sql_name()),
                           {entry.subjects});
  });
  return changed;
}

RINSE_FUNCTION(exception_reasons) {
  const std::optional<uint64_t> up_to = args.optional_count(1);
  std::optional<InIndexOrder> planning;
  if (up_to) planning.emplace();
  return list_exceptions(args, [&](const ShownExceptions& shown) {
    return fmt::format(
        R"(SELECT c.id::text, ARRAY(SELECT jsonb_array_elements_text(r.value->'columns')), r.value->>'kind',
                  r.value->>'rule', c.count, {}
           FROM ({}) c, LATERAL (
             SELECT r.value FROM {}, jsonb_array_elements(rinse_details->'reasons') r
             WHERE rinse_id = c.first AND {} = c.id LIMIT 1) r
           ORDER BY c.count DESC, c.first, c.id)",
        words_of_reason(shown.reviewer()),
        up_to ? capped_counts(shown, *up_to) : exact_counts(shown), shown.table().sql_name(),
        id_of_reason("r.value"));
  });
}

RINSE_FUNCTION(open_exceptions) {
  const std::string limit = limit_clause(args.optional_count(3));
  std::string wanted = "rinse_id > " + after_argument(args, 2);
  if (!args.is_null(4)) {
    wanted += fmt::format(" AND rinse_id = ANY ('{{{}}}'::int8[])",
                          sql::query_one<std::string>("SELECT array_to_string($1, ',')",
                                                      {Value(args.datum(4), INT8ARRAYOID)}));
  }
  const InIndexOrder planning;
  return list_exceptions(args, [&](const ShownExceptions& shown) {
    const Reviewer& reviewer = shown.reviewer();
    const store::ShownCells& cells = shown.cells();
    const std::string table = shown.table().sql_name();
    if (!args.is_null(1)) {
      wanted = fmt::format(
          "rinse_id = ANY (ARRAY({}))",
          with_reason(shown, quote_text(args.text(1)) + "::int8", wanted, limit, table));
    }
    return fmt::format(
        R"(SELECT rinse_id, {version}, {record},
                  (SELECT jsonb_object_agg(key, value) FROM jsonb_each(rinse_original)
                   WHERE key = ANY ({names})),
                  coalesce((SELECT jsonb_agg(r.value || jsonb_build_object('reason', {words}))
                            FROM jsonb_array_elements(rinse_details->'reasons') r), '[]'),
                  ARRAY(SELECT name FROM unnest({names}) name WHERE {editable}), {edited},
                  CASE WHEN {sees_all} THEN rinse_details->>'source_row' END, nullif(rinse_run_id, 0),
                  rinse_status
           FROM {table} e WHERE {open} AND {wanted} ORDER BY rinse_id{limit})",
        fmt::arg("version", cells.version()), fmt::arg("record", cells.record()),
        fmt::arg("names", cells.names), fmt::arg("words", words_of_reason(reviewer)),
        fmt::arg("editable", is_editable(reviewer)),
        fmt::arg("edited", exception_sql::is_edited(reviewer.source(), shown.table())),
        fmt::arg("sees_all", reviewer.sees_all_columns()), fmt::arg("table", table),
        fmt::arg("open", args.is_null(4) ? shown.is_open() : shown.is_shown()),
        fmt::arg("wanted", wanted), fmt::arg("limit", limit));
  });
}

RINSE_FUNCTION(edit_exception) {
  const Reviewer reviewer{Source(args.oid(0))};
  const Source table = exceptions_of(reviewer);
  const ShownExceptions shown(reviewer, table);
  const int64_t id = args.int8(1);
  const store::Run run("edit_exception", reviewer.source());
  shown.lock(id, args.optional_text(3));
  uint64_t changed = 0;
  for (const auto& [name, value] : cells_argument(args, 2)) {
    const SourceColumn& column = reviewer.require_column(name);
    const auto former = field_of_exception<std::optional<std::string>>(shown, id, quote_name(name));
    if (former == value) continue;
    if (!field_of_exception<bool>(shown, id, may_edit(reviewer, name))) {
      throw Error(ERRCODE_INSUFFICIENT_PRIVILEGE,
                  fmt::format("column {} is not what exception {} fails in", in_quotes(name), id),
                  "Only a role that may update that column can edit it.");
    }
    changed +=
        edit(shown, run, {.action = "edit_exception", .old_value = former, .new_value = value},
             column, "rinse_id = $3", id);
  }
  run.finish({{"changed", changed}});
  return row(args, {changed, field_of_exception<std::string>(shown, id, shown.cells().version()),
                    run.id()});
}

RINSE_FUNCTION(edit_exceptions) {
  const Reviewer reviewer{Source(args.oid(0))};
  const Source table = exceptions_of(reviewer);
  const ShownExceptions shown(reviewer, table);
  const SourceColumn& column = reviewer.require_column(args.text(1));
  const std::optional<std::string> value(args.optional_text(2));
  if (args.boolean(4)) {
    const auto equal = sql::as_role(table.owner(), [&] {
      return sql::query_one<uint64_t>(
          fmt::format("SELECT count(*) FROM {} e WHERE {} AND {} AND {}", table.sql_name(),
                      shown.is_open(), holds(column, value), may_edit(reviewer, column.name)),
          {nullable_text(value)});
    });
    return row(args, {equal});
  }
  const store::Run run("edit_exceptions", reviewer.source());
  const uint64_t changed = edit(shown, run,
                                {.action = "edit_exceptions",
                                 .old_value = value,
                                 .new_value = std::optional<std::string>(args.optional_text(3))},
                                column, "$3", true);
  run.finish({{"changed", changed}});
  return row(args, {changed, Value(), run.id()});
}

}  // namespace rinse::pg::review
