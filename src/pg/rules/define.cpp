// Adding, dropping and listing rules.

#include <fmt/core.h>

#include "core/load/key_rule.h"
#include "pg/rules/checker.h"
#include "pg/rules/guard.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/rows.h"
#include "pg/sql/statement.h"

extern "C" {
#include <catalog/namespace.h>
#include <catalog/pg_class.h>
#include <commands/tablecmds.h>
#include <nodes/makefuncs.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg::rules {
namespace {

std::string referenced_sql(const Table& table, const load::KeyRule& rule) {
  const std::string name =
      joined(rule.other_table, ".", [](const std::string& part) { return quote_name(part); });
  const Table other(DatumGetObjectId(parsed(name, REGCLASSOID).datum));
  const std::vector<SourceColumn> key =
      rule.other_columns.empty() ? other.primary_key() : other.columns(rule.other_columns);
  if (key.size() != rule.columns.size()) {
    throw Error(ERRCODE_INVALID_FOREIGN_KEY,
                fmt::format("the rule has {} columns of {}, but {} of {}", rule.columns.size(),
                            in_quotes(table.name()), key.size(), in_quotes(other.name())),
                "Name as many columns after the table as before REFERENCES.");
  }
  // The regclass makes the rule depend on the table. A field of its row type would do the same for
  // the columns, but would then block most changes to that table.
  return fmt::format(", {}::pg_catalog.regclass, ", quote_text(other.sql_name())) +
         joined(key, ", ", [&](const SourceColumn& column) {
           return quote_text(other.sql_name() + '.' + quote_name(column.name)) +
                  "::rinse.reference";
         });
}

// The arguments of rinse.rule from its kind on.
std::string encoded(const Table& table, std::string_view definition) {
  const std::optional<load::KeyRule> rule = load::parse_key_rule(definition);
  if (!rule) {
    parse_expression(definition);
    return fmt::format("'check', ({}\n) IS NOT FALSE", definition);
  }
  if (!rule->terms.empty()) {
    const std::string terms = fmt::format("ROW({}\n)", rule->terms);
    parse_expression(terms);
    parse_expression(rule->where);
    return fmt::format("'unique', CASE WHEN ({}\n) THEN pg_catalog.hash_record({}) END, {}",
                       rule->where, terms, rule->nulls_are_equal);
  }
  const std::string columns = joined(rule->columns, ", ", [&](const std::string& name) {
    return quote_name(table.column(name).name);
  });
  return fmt::format("'{}', {}{}", rule->keyword, columns,
                     rule->other_table.empty() ? "" : referenced_sql(table, *rule));
}

// Taken before the table is read, so that two callers do not each wait for the other's lock.
Table locked_for_rules(Oid relation) {
  call([&] {
    const char* name = get_rel_name(relation);
    if (name == nullptr) return;
    RangeVar* named =
        makeRangeVar(get_namespace_name(get_rel_namespace(relation)), pstrdup(name), -1);
    RangeVarGetRelidExtended(named, AccessExclusiveLock, 0, RangeVarCallbackOwnsRelation, nullptr);
  });
  Table table(relation);
  if (table.kind() != RELKIND_FOREIGN_TABLE) table.require_local();
  return table;
}

// A table that was made a child afterwards was given the rule as its own, and would keep it.
void drop(const Table& table, std::string_view name) {
  for (const Oid member : tree_of(table.oid(), AccessExclusiveLock)) {
    if (member != table.oid() &&
        sql::execute(
            "SELECT FROM pg_constraint WHERE (conrelid, conname, coninhcount) = ($1, $2, 0)",
            {oid(member), name}, sql::Sees::latest) == 0) {
      continue;
    }
    sql::execute(fmt::format("ALTER TABLE {} DROP CONSTRAINT {}", Source(member).sql_name(),
                             quote_name(name)));
  }
}

void add(const Table& table, std::string_view name, OnFail on_fail, std::string_view definition) {
  const std::string statement =
      fmt::format("ALTER TABLE {} ADD CONSTRAINT {} CHECK (true OR rinse.rule('{}', {})) NOT VALID",
                  table.sql_name(), quote_name(name), name_of(on_fail), encoded(table, definition));
  try {
    sql::execute(statement);
  } catch (const ServerError& error) {
    // The statement is ours, and would only puzzle the reader.
    error.data->internalquery = nullptr;
    error.data->internalpos = 0;
    error.data->context = nullptr;
    if (error.data->sqlerrcode == ERRCODE_FEATURE_NOT_SUPPORTED && error.data->hint == nullptr) {
      error.data->hint = c_string("Use a REFERENCES rule, or rinse.add_check.");
    }
    throw;
  }
}

}  // namespace

RINSE_FUNCTION(add_rule) {
  const std::string_view name = constraint_name_argument(args, 1, "rule");
  const Table before = locked_for_rules(args.oid(0));
  if (has_rule(before, name)) drop(before, name);
  add(before, name, args.choice<OnFail>(3), args.text(2));

  // A rule that its owner cannot run should fail here, not at the next INSERT.
  const Table table(before.oid());
  const Checker checker(table, {find_rule(table, name).value()});
  const Rule& added = checker.rules()[0];
  if (added.compares_rows())
    sql::as_role(table.owner(), [&] { Comparison(table, added).rehearse(); });
  for (const Oid relation : tree_of(table.oid(), NoLock)) {
    const Table member(relation);
    if (is_guarded(member, relation == table.oid())) ensure_indexes(member, rules_of(member));
  }
  return Rows::done();
}

RINSE_FUNCTION(drop_rule) {
  const Table table = locked_for_rules(args.oid(0));
  if (has_rule(table, args.text(1))) {
    drop(table, args.text(1));
  } else if (!args.boolean(2)) {
    refuse_unknown_rule(table, args.text(1));
  }
  return Rows::done();
}

RINSE_FUNCTION(rules_of) {
  const Table table(args.oid(0));
  const bool guarded = is_guarded(table, true);
  const std::vector<Rule> rules = rules_of(table);
  Rows rows(args);
  for (const Rule& rule : rules) {
    rows.add({regclass(table.oid()), rule.name, definition_of(rule, table), name_of(rule.on_fail),
              name_of(rule.kind), guarded});
  }
  return Rows::done();
}

RINSE_FUNCTION(rule) { return true; }

}  // namespace rinse::pg::rules
