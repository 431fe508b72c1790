#include "pg/load/constraints.h"

#include <fmt/core.h>

#include "pg/runtime/compat.h"
#include "pg/write/ties.h"

extern "C" {
#include <catalog/pg_class.h>
#include <miscadmin.h>
#include <utils/acl.h>
#include <utils/lsyscache.h>
#include <utils/rel.h>
#include <utils/rls.h>
}

namespace rinse::pg::load {
namespace {

// A query of the catalog, in which `tree` lists the target and its partitions.
template <typename... Fields>
auto ask_about(const Table& target, std::string_view query, std::string_view name = "") {
  return sql::query<Fields...>(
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
  std::tie(triggers_on_insert_, triggers_on_update_, self_referring_) =
      ask_about<bool, bool, bool>(target, R"(
    SELECT count(*) FILTER (WHERE tgtype & 4 <> 0) > 0, count(*) FILTER (WHERE tgtype & 16 <> 0) > 0,
           EXISTS (SELECT FROM pg_constraint
                   WHERE conrelid IN (TABLE tree) AND confrelid IN (TABLE tree))
    FROM pg_trigger
    WHERE tgrelid IN (TABLE tree) AND tgtype & 3 = 3
      AND tgfoid <> 'rinse.apply_rules()'::regprocedure)")[0];
  // With a DO INSTEAD rule, an INSERT cannot tell which rows it has stored.
  afterthoughts_ = ask_about<bool>(target, R"(,
    heirs AS (WITH RECURSIVE heir (relid) AS (
                SELECT $1::oid UNION SELECT inhrelid FROM pg_inherits JOIN heir ON inhparent = relid)
              TABLE heir)
    SELECT coalesce(
      (SELECT NOT bool_or(is_instead) FROM pg_rewrite WHERE ev_class = $1 AND ev_type IN ('2', '3')),
      EXISTS (SELECT FROM pg_trigger WHERE tgrelid IN (TABLE heirs) AND NOT tgisinternal
                AND tgtype & 2 = 0 AND tgtype & 20 <> 0)))")[0];
  with_relation(target.oid(), [&](Relation relation) {
    has_rewrite_rules_ = relation->rd_rules != nullptr;
    is_partition_ = relation->rd_rel->relispartition;
    const TriggerDesc* triggers = relation->trigdesc;
    inserts_fire_triggers_ =
        triggers != nullptr &&
        (triggers->trig_insert_before_row || triggers->trig_insert_after_row ||
         triggers->trig_insert_before_statement || triggers->trig_insert_after_statement);
  });
}

bool Constraints::stores_as_given() const {
  return !triggers_on_insert_ && !has_rewrite_rules_ &&
         call([&] { return pg_class_aclcheck(target_.oid(), GetUserId(), ACL_INSERT); }) ==
             ACLCHECK_OK;
}

// Foreign keys, deferrable constraints and guards are triggers too. A CHECK that reads the table
// would miss the rows that are waiting to be written with its own.
bool Constraints::allow_bulk_insert(std::span<const size_t> columns) const {
  if (!stores_as_given() || inserts_fire_triggers_ || is_partition_ ||
      target_.kind() != RELKIND_RELATION ||
      call([&] { return check_enable_rls(target_.oid(), InvalidOid, false); }) == RLS_ENABLED) {
    return false;
  }
  for (const SourceColumn& column : target_.columns()) {
    const bool is_domain = call([&] { return getBaseType(column.type); }) != column.type;
    if (target_.attribute(column).attgenerated != 0 ||
        (is_domain && std::ranges::count(columns, target_.index_of(column)) == 0)) {
      return false;
    }
  }
  const TupleConstr* all = target_.shape()->constr;
  return all == nullptr ||
         std::ranges::all_of(std::span(all->check, all->num_check), [&](const ConstrCheck& check) {
           auto* test = static_cast<Expr*>(call([&] { return stringToNode(check.ccbin); }));
           return !compat::is_enforced(check) || has_rule(target_, to_utf8(check.ccname)) ||
                  is_self_contained(test, target_);
         });
}

std::vector<Rule> Constraints::checks_as_rules() const {
  std::vector<Rule> checks;
  const TupleConstr* all = target_.shape()->constr;
  if (!can_be_foreseen() || all == nullptr) return checks;
  for (const ConstrCheck& check : std::span(all->check, all->num_check)) {
    if (!compat::is_enforced(check)) continue;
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
    known->second = ask_about<std::string>(target_, R"(
           SELECT attname FROM pg_attribute a,
             (SELECT conrelid, conkey FROM pg_constraint WHERE conname = $2
              UNION SELECT indrelid, indkey FROM pg_index JOIN pg_class c ON c.oid = indexrelid
                    WHERE relname = $2) k (relation, numbers)
           WHERE relation IN (TABLE tree) AND attrelid = relation AND attnum = ANY (numbers)
           GROUP BY attname ORDER BY min(attnum))",
                                           failure.constraint);
  }
  reason.columns = known->second;
  return reason;
}

// A row that a trigger skips could not be told from a repeat. Naming a key takes the right to read.
const Constraints::Arbiter* Constraints::arbiter_for(const Failure& failure) {
  if ((failure.code != ERRCODE_UNIQUE_VIOLATION && failure.code != ERRCODE_EXCLUSION_VIOLATION) ||
      triggers_on_insert_)
    return nullptr;
  const auto [known, is_new] = arbiters_.try_emplace(failure.constraint);
  if (!is_new) return known->second ? &*known->second : nullptr;
  for (const auto& [name, is_alone, is_constraint] :
       ask_about<std::string, bool, bool>(target_, R"(,
         keys AS (SELECT indexrelid, indimmediate,
                         CASE indrelid WHEN $1 THEN indexrelid
                           ELSE coalesce(pg_partition_root(indexrelid), indexrelid) END AS root
                  FROM pg_index WHERE indrelid IN (TABLE tree) AND (indisunique OR indisexclusion))
         SELECT r.relname, (SELECT count(DISTINCT root) = 1 FROM keys),
                EXISTS (SELECT FROM pg_constraint WHERE (conrelid, conindid) = ($1, root)
                                                    AND contype IN ('p', 'u', 'x'))
         FROM keys JOIN pg_class c ON c.oid = indexrelid JOIN pg_class r ON r.oid = root
         WHERE c.relname = $2 AND (SELECT every(indimmediate) FROM keys)
           AND NOT EXISTS (SELECT FROM pg_rewrite WHERE ev_class = $1))",
                                          failure.constraint)) {
    if (!is_alone && !(is_constraint && target_.is_wholly_readable())) continue;
    Reason reason = reason_for(failure);
    // The failure names the index of one partition.
    if (name != reason.rule) {
      const size_t at = reason.text.rfind(reason.rule);
      if (at != std::string::npos) reason.text.replace(at, reason.rule.size(), name);
      reason.rule = name;
    }
    known->second = Arbiter{fmt::format("ON CONFLICT {} DO NOTHING",
                                        is_alone ? "" : "ON CONSTRAINT " + quote_name(name)),
                            reason};
  }
  return arbiter_for(failure);
}

std::optional<std::string> Constraints::screen_for(const Failure& failure,
                                                   std::span<const size_t> columns) {
  if (failure.code != ERRCODE_FOREIGN_KEY_VIOLATION || triggers_on_insert_ || self_referring_ ||
      !screened_.insert(failure.constraint).second) {
    return std::nullopt;
  }
  const std::vector<Oid> parents = ask_about<Oid>(
      target_,
      "SELECT confrelid FROM pg_constraint WHERE (conrelid, conname) = ($1, $2) AND contype = 'f'",
      failure.constraint);
  if (parents.empty() || !Source(parents[0]).is_wholly_readable()) return std::nullopt;
  const auto name = [&](size_t i) { return target_.columns()[i].name; };
  const auto is_offered = [&](const SourceColumn& column) {
    return std::ranges::count(columns, column.name, name) > 0;
  };
  for (const Tie& tie : ties_to(Source(parents[0]))) {
    if (tie.name != failure.constraint || tie.child.oid() != target_.oid() ||
        !std::ranges::all_of(tie.columns, is_offered)) {
      continue;
    }
    return fmt::format(
        R"(SELECT rinse_id FROM rinse_batch c (rinse_id, {}) WHERE ROW({}) IS NOT NULL
             AND NOT EXISTS (SELECT FROM {} p WHERE {} OFFSET 0))",
        joined(columns, ", ", [&](size_t i) { return quote_name(name(i)); }),
        column_list(tie.columns, "c"), tie.rows_of(tie.parent), tie.joins("p", "c"));
  }
  return std::nullopt;
}

std::vector<SourceColumn> Constraints::partition_key() const {
  return target_.columns(ask_about<std::string>(target_, R"(
    SELECT attname FROM pg_partitioned_table JOIN pg_attribute ON attrelid = partrelid
    WHERE partrelid IN (TABLE tree) AND attnum = ANY (partattrs))"));
}

}  // namespace rinse::pg::load
