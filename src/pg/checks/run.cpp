// Running checks, and keeping their results.

#include "pg/store/run.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/checks/check.h"
#include "pg/checks/judge.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/rows.h"
#include "pg/sql/statement.h"
#include "pg/store/reviewer.h"

extern "C" {
#include <access/xact.h>
}

namespace rinse::pg::checks {
namespace {

bool may_create_beside(const Source& target) {
  return sql::has_rights_of(target.owner()) &&
         sql::query_one<bool>(
             "SELECT has_schema_privilege(relnamespace, 'CREATE') FROM pg_class WHERE oid = $1",
             {oid(target.oid())});
}

// Nothing on a standby, or for results that cover only the caller's part of the table.
std::optional<Source> table_to_keep_in(const Table& target) {
  if (XactReadOnly || !(sql::has_rights_of(target.owner()) || target.is_wholly_readable()))
    return std::nullopt;
  std::optional<Source> table = find_results_table(target);
  if (!table && may_create_beside(target)) return results_table(target);
  return table && table->owner() == target.owner() ? table : std::nullopt;
}

// Returns the run's number, if the results could be kept.
std::optional<int64_t> keep(const Table& target, const std::vector<Result>& results) {
  const std::optional<Source> table = table_to_keep_in(target);
  if (!table) return std::nullopt;
  const store::Run run("run_checks", target);
  sql::as_role(table->owner(), [&] {
    for (const Result& result : results) {
      sql::execute(fmt::format(R"(INSERT INTO {} (run_id, checked_at, kind, name, status, got)
                                  VALUES ($1, now(), $2, $3, $4, $5))",
                               table->sql_name()),
                   {run.id(), result.kind, result.name, name_of(result.status),
                    result.got ? Value(result.got) : null_of(TEXTOID)});
    }
  });
  const auto count = [&](Status status) {
    return static_cast<uint64_t>(std::ranges::count(results, status, &Result::status));
  };
  run.finish({{"passed", count(Status::pass)},
              {"warned", count(Status::warn)},
              {"failed", count(Status::fail) + count(Status::error)}});
  return run.id();
}

}  // namespace

RINSE_FUNCTION(run_checks) {
  const double max_share = share_argument(args, 1);
  const std::vector<Oid> targets = sql::query<Oid>(
      R"(SELECT target::oid FROM unnest($1) WITH ORDINALITY t (target, place)
         WHERE target IS NOT NULL GROUP BY 1 ORDER BY min(place))",
      {Value(args.datum(0), REGCLASSARRAYOID)});
  MemoryContext lasting = CurrentMemoryContext;
  Rows rows(args);
  const InContext outside(lasting);
  for (const Oid relation : targets) {
    const ScratchContext scratch;
    const Table target(relation);
    const std::vector<Result> results = judge(target, max_share).results;
    if (results.empty()) continue;
    const std::optional<int64_t> run_id = keep(target, results);
    for (const Result& result : results) {
      rows.add({regclass(relation), result.name, name_of(result.status), result.got, run_id,
                result.kind, result.failed, share(result.failed.value_or(0), result.of_rows),
                result.example});
    }
  }
  return Rows::done();
}

RINSE_FUNCTION(check_history) {
  const Source target(args.oid(0));
  const std::optional<Source> table = find_results_table(target);
  if (!table) return rows_of_query(args, "");
  // What a check got may come from other tables, which a delegate has no right to.
  const bool sees_figures =
      !store::Reviewer::delegate(target) || Table(table->oid()).is_wholly_readable();
  const std::string query = fmt::format(
      R"(SELECT run_id, checked_at, kind, name, status, CASE WHEN {} OR kind <> 'check' THEN got END
         FROM {} ORDER BY run_id, kind DESC, name COLLATE "C")",
      sees_figures, table->sql_name());
  store::as_owner_for_delegate(target, [&] { rows_of_query(args, query); });
  return Rows::done();
}

RINSE_FUNCTION(assert_clean) {
  const Table target(args.oid(0));
  const double max_share = share_argument(args, 1);
  const Judgement judgement = judge(target, max_share);
  const std::string name = in_quotes(target.name());
  if (judgement.has_too_many_bad_rows) {
    throw Error(ERRCODE_CHECK_VIOLATION,
                fmt::format("{} is not clean: {} of {} rows are bad, and max_share is {}", name,
                            judgement.failing + judgement.set_aside,
                            judgement.rows + judgement.set_aside, max_share),
                "See rinse.exceptions and rinse.violations.",
                fmt::format("Set aside and still open: {}. In the table and failing a rule: {}.",
                            judgement.set_aside, judgement.failing));
  }
  for (const Result& result : judgement.results) {
    if (result.status == Status::pass || result.status == Status::warn) continue;
    if (result.status == Status::skipped) {
      throw Error(ERRCODE_INSUFFICIENT_PRIVILEGE,
                  fmt::format("cannot judge {} of {}: that {}", in_quotes(result.name), name,
                              result.got.value()),
                  "Call it as the table's owner, or use rinse.validate for the rules alone.");
    }
    throw Error(ERRCODE_CHECK_VIOLATION,
                fmt::format("{} is not clean: check {} {}", name, in_quotes(result.name),
                            result.status == Status::error ? "cannot run" : "fails"),
                "See rinse.run_checks.", result.got ? fmt::format("It got: {}.", *result.got) : "");
  }
  return Rows::done();
}

}  // namespace rinse::pg::checks
