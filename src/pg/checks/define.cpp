// Adding, dropping and listing checks.

#include <fmt/core.h>

#include <algorithm>

#include "pg/checks/check.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/rows.h"
#include "pg/store/rule.h"
#include "pg/store/side_table.h"
#include "pg/store/store.h"

namespace rinse::pg::checks {
namespace {

constexpr std::string_view purpose = "checks";

bool has_check(const Source& target, std::string_view name) {
  return std::ranges::count(checks_of(target), name, &Check::name) > 0;
}

void drop(const Source& results, std::string_view name) {
  sql::execute(
      fmt::format("ALTER TABLE {} DROP CONSTRAINT {}", results.sql_name(), quote_name(name)));
}

}  // namespace

std::optional<Source> find_results_table(const Source& target) {
  return store::find_side_table(target, purpose);
}

Source results_table(const Source& target) {
  store::lock_for_review(target);
  return store::side_table(
      target, purpose,
      "run_id bigint, checked_at timestamptz, kind text, name text, status text, got text", "");
}

std::vector<Check> checks_of(const Source& target) {
  std::vector<Check> checks;
  const std::optional<Source> results = find_results_table(target);
  if (!results) return checks;
  for (const Marked& constraint : marked_constraints(Table(results->oid()), "stored_check")) {
    const auto text = [&](int index) {
      const auto* constant = static_cast<Const*>(list_nth(constraint.arguments, index));
      if (IsA(constant, Const) && !constant->constisnull) {
        return std::string(text_of(constant->constvalue));
      }
      throw Error(ERRCODE_INVALID_OBJECT_DEFINITION,
                  fmt::format("check {} of {} is damaged", in_quotes(constraint.name),
                              in_quotes(target.name())),
                  fmt::format("Drop that constraint of {}.", results->sql_name()));
    };
    checks.push_back(
        {constraint.name, choose<Severity>(text(0)), text(1), text(2), results->owner()});
  }
  return checks;
}

void store_check(const Source& results, const Check& check) {
  const std::vector<Marked> stored = marked_constraints(Table(results.oid()), "stored_check");
  if (std::ranges::count(stored, check.name, &Marked::name) > 0) drop(results, check.name);
  sql::execute(fmt::format(
      "ALTER TABLE {} ADD CONSTRAINT {} CHECK (true OR rinse.stored_check('{}', {}, {})) NOT VALID",
      results.sql_name(), quote_name(check.name), name_of(check.on_fail),
      quote_text(check.definition), quote_text(check.query)));
}

RINSE_FUNCTION(add_check) {
  const Source target(args.oid(0));
  target.require_ownership();
  const Check check{std::string(constraint_name_argument(args, 1, "check")),
                    args.choice<Severity>(3), std::string(args.text(2)),
                    query_for(target, args.text(2)), target.owner()};
  rehearse(check, target);
  store_check(results_table(target), check);
  return Rows::done();
}

RINSE_FUNCTION(drop_check) {
  const Source target(args.oid(0));
  store::lock_for_review(target);
  if (has_check(target, args.text(1))) {
    drop(find_results_table(target).value(), args.text(1));
  } else if (!args.boolean(2)) {
    throw Error(
        ERRCODE_UNDEFINED_OBJECT,
        fmt::format("{} has no check {}", in_quotes(target.name()), in_quotes(args.text(1))),
        "The view rinse.checks lists the checks.");
  }
  return Rows::done();
}

RINSE_FUNCTION(checks_of) {
  const Source target(args.oid(0));
  const std::vector<Check> checks = checks_of(target);
  Rows rows(args);
  for (const Check& check : checks) {
    rows.add({regclass(target.oid()), check.name, check.definition, name_of(check.on_fail),
              Value(ObjectIdGetDatum(check.owner), REGROLEOID)});
  }
  return Rows::done();
}

// A partition's rules are among its root's, so it is listed only for what lies beside it.
RINSE_FUNCTION(checked_tables) {
  std::vector<Value> known;
  for (const Oid table : store::query<Oid>(
           R"(SELECT source::int8 >> 16 FROM rinse.side_tables
              WHERE purpose IN ('checks', 'exceptions')
              UNION SELECT source::int8 >> 16 FROM rinse.format_marks WHERE status = 'violates')")) {
    known.push_back(oid(table));
  }
  return sql::query_one<Value>(
      R"(SELECT ARRAY(
           SELECT c.oid::regclass FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
           WHERE c.oid IN (SELECT unnest($1) UNION
                           SELECT coalesce(pg_partition_root(conrelid), conrelid)
                           FROM pg_depend JOIN pg_constraint k ON k.oid = objid
                           WHERE (classid, refclassid) = ('pg_constraint'::regclass, 'pg_proc'::regclass)
                             AND refobjid = 'rinse.rule'::regproc AND conislocal)
             AND NOT pg_is_other_temp_schema(n.oid) AND has_schema_privilege(n.oid, 'USAGE')
             AND has_table_privilege(c.oid, 'SELECT')
           ORDER BY nspname, relname))",
      {array(known, OIDOID)});
}

}  // namespace rinse::pg::checks
