#include "pg/checks/judge.h"

#include <fmt/core.h>

#include "pg/checks/check.h"
#include "pg/rules/review.h"
#include "pg/rules/tally.h"
#include "pg/runtime/subtransaction.h"
#include "pg/sql/query.h"
#include "pg/write/exception_table.h"

extern "C" {
#include <storage/lockdefs.h>
}

namespace rinse::pg::checks {
namespace {

constexpr const char* needs_all_rows = "needs the right to read all rows and columns";

// Otherwise the session is in trouble, and not the check.
bool is_fault_of_check(const ErrorData& error) {
  switch (ERRCODE_TO_CATEGORY(error.sqlerrcode)) {
    case ERRCODE_OPERATOR_INTERVENTION:
    case ERRCODE_TRANSACTION_ROLLBACK:
    case ERRCODE_INSUFFICIENT_RESOURCES: return false;
    default: return true;
  }
}

Result result_of(const Check& check, const Table& target) {
  const bool is_owner = sql::has_rights_of(check.owner);
  if (!is_owner && !target.is_wholly_readable())
    return {"check", check.name, Status::skipped, needs_all_rows};
  Outcome outcome;
  const std::optional<Failure> failure =
      try_in_subtransaction([&] { outcome = evaluate(check, target); }, is_fault_of_check);
  Result result{"check", check.name, Status::pass, outcome.got};
  if (failure) {
    result.status = Status::error;
    result.got = failure->message;
  } else if (!outcome.holds) {
    result.status = check.on_fail == Severity::warn ? Status::warn : Status::fail;
  }
  // The values may come from tables that only the owner can read.
  if (!is_owner) result.got.reset();
  return result;
}

Result counted(std::string_view kind, std::string name, uint64_t failed, uint64_t rows) {
  return {kind, std::move(name), Status::pass, fmt::format("{} of {} rows", failed, rows), failed,
          rows};
}

struct SetAside {
  bool has_table = false;
  bool is_hidden = false;
  uint64_t rows = 0;
};

// Whoever may read the whole table may also learn how many of its rows are waiting.
SetAside set_aside_from(const Table& target) {
  SetAside found;
  for (const Oid member : tree_of(target.oid(), AccessShareLock)) {
    const auto table = find_side_table(Source(member), SideTableKind::exceptions);
    if (!table) continue;
    found.has_table = true;
    if (Table(table->oid()).is_wholly_readable()) {
      found.rows += rules::rows_set_aside(*table);
    } else if (target.is_wholly_readable() || sql::has_rights_of(target.owner())) {
      found.rows += sql::as_role(table->owner(), [&] { return rules::rows_set_aside(*table); });
    } else {
      found.is_hidden = true;
    }
  }
  return found;
}

}  // namespace

Judgement judge(const Table& target, double max_share) {
  target.require_right(ACL_SELECT);
  Judgement judgement;
  const std::vector<Rule> rules = rules_with_formats_of(target);
  const SetAside set_aside = set_aside_from(target);
  std::vector<Rule> broken;
  if (!rules.empty()) {
    const std::vector<rules::Tally> tallies = rules::tally(target, rules);
    for (size_t i = 0; i < rules.size(); ++i) {
      const rules::Tally& tally = tallies[i];
      judgement.results.push_back(counted("rule", rules[i].name, tally.failed, tally.rows));
      judgement.results.back().example = tally.example;
      judgement.rows = tally.rows;
      judgement.failing += tally.failed;
      if (tally.failed > 0) broken.push_back(rules[i]);
    }
  }
  if (broken.size() > 1 || (rules.empty() && set_aside.has_table)) {
    const rules::Tally together = rules::tally_together(target, broken);
    judgement.rows = together.rows;
    judgement.failing = together.failed;
  }
  if (set_aside.is_hidden) {
    judgement.results.push_back({"exceptions", "open exceptions", Status::skipped, needs_all_rows});
  } else if (set_aside.has_table) {
    judgement.set_aside = set_aside.rows;
    judgement.results.push_back(
        counted("exceptions", "open exceptions", set_aside.rows, judgement.rows + set_aside.rows));
  }
  const auto bad = static_cast<double>(judgement.failing + judgement.set_aside);
  judgement.has_too_many_bad_rows =
      bad > 0 && bad / static_cast<double>(judgement.rows + judgement.set_aside) > max_share;
  for (Result& result : judgement.results) {
    if (result.failed > 0U) {
      result.status = judgement.has_too_many_bad_rows ? Status::fail : Status::warn;
    }
  }
  for (const Check& check : checks_of(target))
    judgement.results.push_back(result_of(check, target));
  return judgement;
}

}  // namespace rinse::pg::checks
