#include "pg/load/constraints.h"

#include <fmt/core.h>

namespace rinse::pg::load {
namespace {

// A query of the catalog, in which `tree` lists the target and its partitions.
std::vector<sql::TextRow> ask_about(const Table& target, std::string_view query,
                                    std::string_view name = "") {
  return sql::query_texts(
      fmt::format("WITH tree AS (SELECT relid FROM pg_partition_tree($1) UNION SELECT $1) {}",
                  query),
      {regclass(target.oid()), name});
}

std::string_view kind_of(const Failure& failure) {
  switch (failure.code) {
    case ERRCODE_NOT_NULL_VIOLATION: return "not_null";
    case ERRCODE_UNIQUE_VIOLATION: return "unique";
    case ERRCODE_EXCLUSION_VIOLATION: return "exclusion";
    case ERRCODE_FOREIGN_KEY_VIOLATION: return "foreign_key";
    case ERRCODE_CHECK_VIOLATION:
      return failure.constraint.empty() && !failure.detail.empty() ? "partition" : "check";
    default: return "error";
  }
}

}  // namespace

Constraints::Constraints(const Table& target) : target_(target) {
  const sql::TextRow facts = ask_about(target, R"(
    SELECT NOT EXISTS (SELECT FROM pg_trigger
                       WHERE tgrelid IN (TABLE tree) AND tgtype & 3 = 3 AND tgtype & 20 <> 0
                         AND tgfoid <> 'rinse.apply_rules()'::regprocedure),
           EXISTS (SELECT FROM pg_constraint
                   WHERE conrelid IN (TABLE tree) AND confrelid IN (TABLE tree)))")[0];
  foreseeable_ = facts[0] == "true";
  self_referring_ = facts[1] == "true";
}

std::vector<Rule> Constraints::checks_as_rules() const {
  std::vector<Rule> checks;
  const TupleConstr* all = target_.shape()->constr;
  if (!foreseeable_ || all == nullptr) return checks;
  for (const ConstrCheck& check : std::span(all->check, all->num_check)) {
    const std::string name(to_utf8(check.ccname));
    auto* test = static_cast<Expr*>(call([&] { return stringToNode(check.ccbin); }));
    if (has_rule(target_, name) || !is_self_contained(test, target_)) continue;
    checks.push_back({name, RuleKind::constraint, OnFail::divert, test, columns_in(test, target_)});
  }
  return checks;
}

Reason Constraints::reason_for(const Failure& failure) {
  Reason reason{{}, std::string(kind_of(failure)), failure.constraint, failure.message};
  if (!failure.column.empty()) reason.columns = {failure.column};
  if (failure.constraint.empty()) return reason;

  const auto [known, is_new] = columns_.try_emplace(failure.constraint);
  if (is_new) {
    for (const sql::TextRow& row : ask_about(target_, R"(
           SELECT attname FROM pg_attribute a,
             (SELECT conrelid, conkey FROM pg_constraint WHERE conname = $2
              UNION SELECT indrelid, indkey FROM pg_index JOIN pg_class c ON c.oid = indexrelid
                    WHERE relname = $2) k (relation, numbers)
           WHERE relation IN (TABLE tree) AND attrelid = relation AND attnum = ANY (numbers)
           GROUP BY attname ORDER BY min(attnum))",
                                             failure.constraint)) {
      known->second.push_back(*row[0]);
    }
  }
  reason.columns = known->second;
  return reason;
}

}  // namespace rinse::pg::load
