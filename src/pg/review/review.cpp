// Putting a table under review, sharing the work, and what waits.
#include "pg/review/review.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/merge/target.h"
#include "pg/review/findings.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/subtransaction.h"
#include "pg/sql/as_text.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"
#include "pg/store/store.h"

extern "C" {
#include <miscadmin.h>
}

namespace rinse::pg::review {
namespace {

std::string role_argument(Args args, int index) {
  const Oid role = args.oid(index);
  return quote_name(to_utf8(call([&] { return GetUserNameFromId(role, false); })));
}

std::vector<Oid> targets_of(const Source& source) {
  return store::query<Oid>(
      R"(SELECT c.oid FROM rinse.merge_targets JOIN pg_class c ON c.oid = rinse.relation_of(target)
                              WHERE $1 IN (c.oid, rinse.relation_of(key_columns[1])) AND relowner = $2
                              ORDER BY relname)",
      {oid(source.oid()), oid(source.owner())});
}

struct Status {
  std::string work;
  std::optional<uint64_t> waiting = {};
  Value found_at = {};
  std::optional<std::string> why_not = {};
  Value relation = {};
  std::optional<std::string> flow = {};
};

// What keeps the reviewer from the work is part of its status.
Status status_of(std::string work, FunctionRef<void(Status&)> look) {
  Status status{std::move(work)};
  const auto is_refusal = [](const ErrorData& error) {
    return error.sqlerrcode == ERRCODE_INSUFFICIENT_PRIVILEGE ||
           error.sqlerrcode == ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE;
  };
  if (const auto failure = try_in_subtransaction([&] { look(status); }, is_refusal))
    status.why_not = failure->message;
  return status;
}

Status status_of_findings(const Reviewer& reviewer, std::string name, Work work,
                          FunctionRef<uint64_t(const Findings&)> count) {
  return status_of(std::move(name), [&](Status& status) {
    const std::optional<Findings> last = Findings::last(reviewer, work);
    // This raises the error that finding would.
    if (!last) Findings(reviewer, work, std::nullopt);
    if (!last) return;
    status.found_at = last->found_at();
    status.waiting = count(*last);
  });
}

}  // namespace

RINSE_FUNCTION(start_review) {
  const Reviewer reviewer{Source(args.oid(0))};
  store::ensure_review_log(reviewer.source());
  prepare_exceptions(reviewer);
  return Rows::done();
}

RINSE_FUNCTION(grant_review) {
  const Source source(args.oid(0));
  source.require_ownership();
  // What a view shows may depend on who reads it, and a delegate's work is done as the owner.
  if (!source.is_local()) {
    throw Error(ERRCODE_WRONG_OBJECT_TYPE,
                fmt::format("{} is not a local table", in_quotes(source.name())),
                "Grant the review of the table behind it.");
  }
  const std::string role = role_argument(args, 1);
  const store::Run run("grant_review", source);
  sql::execute(fmt::format("GRANT REFERENCES (decided_by) ON {} TO {}",
                           store::ensure_review_log(source).sql_name(), role));
  if (!sql::query_one<bool>("SELECT has_any_column_privilege($1, $2, 'SELECT')",
                            {oid(args.oid(1)), oid(source.oid())})) {
    notice(fmt::format("{} cannot read {} yet", role, in_quotes(source.name())),
           fmt::format("Run: GRANT SELECT ON {} TO {};", source.sql_name(), role));
  }
  run.finish();
  return Rows::done();
}

RINSE_FUNCTION(revoke_review) {
  const Source source(args.oid(0));
  source.require_ownership();
  const std::string role = role_argument(args, 1);
  const std::optional<Source> log = store::find_review_log(source);
  if (!log) return Rows::done();
  const store::Run run("revoke_review", source);
  sql::execute(
      fmt::format("REVOKE REFERENCES (decided_by) ON {} FROM {} CASCADE", log->sql_name(), role));
  run.finish();
  return Rows::done();
}

RINSE_FUNCTION(review_columns) {
  const Source source(args.oid(0));
  const Reviewer reviewer = is_delegate_for_target(source) && !store::has_review_grant(source)
                                ? reviewer_of_target(source)
                                : Reviewer(source);
  const std::vector<std::string> key = names_of(source.primary_key());
  Rows rows(args);
  for (const SourceColumn& column : reviewer.columns()) {
    rows.add({column.name,
              sql::query_one<std::string>("SELECT format_type($1, $2)",
                                          {oid(column.type), column.typmod}),
              std::ranges::count(key, column.name) > 0});
  }
  return Rows::done();
}

RINSE_FUNCTION(review_status) {
  const Reviewer reviewer{Source(args.oid(0))};
  const std::optional<uint64_t> up_to = args.optional_count(1);
  std::vector<Status> all = {
      status_of("exceptions",
                [&](Status& status) {
                  reviewer.require_all_rows("exceptions");
                  status.waiting = count_exceptions(reviewer, up_to);
                }),
      status_of_findings(reviewer, "repairs", Work::repairs,
                         [&](const Findings& /*last*/) { return count_repairs(reviewer, up_to); }),
      status_of_findings(reviewer, "pairs", Work::pairs,
                         [&](const Findings& /*last*/) { return count_pairs(reviewer); }),
      status_of_findings(reviewer, "clusters", Work::pairs,
                         [](const Findings& last) { return last.count(); }),
      status_of("formats",
                [&](Status& /*status*/) { reviewer.require_all_rows("marks and replacements"); })};
  for (const Oid target : targets_of(reviewer.source())) {
    all.push_back(status_of("golden", [&](Status& status) {
      status.relation = regclass(target);
      reviewer_of_target(Source(target));
    }));
  }
  for (const auto& [flow, exceptions] : count_in_flows(reviewer))
    all.push_back({.work = "flows", .waiting = exceptions, .flow = flow});
  Rows rows(args);
  for (const Status& status : all)
    rows.add({status.work, status.waiting, status.found_at, status.why_not, status.relation,
              status.flow});
  return Rows::done();
}

}  // namespace rinse::pg::review
