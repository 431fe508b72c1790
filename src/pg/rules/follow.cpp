// Keeps exception tables, guards and partitions in step with changes to their target.

#include <fmt/core.h>

#include "pg/rules/guard.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"
#include "pg/sql/ddl.h"
#include "pg/sql/statement.h"
#include "pg/store/rule.h"
#include "pg/store/side_table.h"
#include "pg/write/exception_table.h"

extern "C" {
#include <catalog/namespace.h>
#include <catalog/partition.h>
#include <catalog/pg_class.h>
#include <catalog/pg_constraint.h>
#include <commands/event_trigger.h>
#include <miscadmin.h>
#include <utils/acl.h>
#include <utils/fmgrprotos.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg::rules {
namespace {

bool has_column(const Source& table, const char* name) {
  return call([&] { return get_attnum(table.oid(), name); }) != InvalidAttrNumber;
}

void alter(const Table& target, const Source& side_table, const std::string& change) {
  sql::alter(target, [&] {
    sql::execute(fmt::format("ALTER TABLE {} {}", side_table.sql_name(), change));
  });
}

// Without a present name, the column has been dropped. Its values stay under another name, or retry
// would take them for those of a later column of that name.
void rename_in_records(const Source& exceptions, std::string_view former,
                       std::optional<std::string_view> present) {
  const std::string kept_as = present ? std::string(*present) : fmt::format("{} (dropped)", former);
  sql::as_role(exceptions.owner(), [&] {
    sql::execute(fmt::format(R"(UPDATE {} SET
                     rinse_original = rinse.renamed(rinse_original, $1, $2),
                     rinse_details = rinse.renamed_details(rinse_details, $1, $2),
                     rinse_digest = rinse.renamed_digest(rinse_digest, rinse_original->>$1, $1, $3))",
                             exceptions.sql_name()),
                 {former, kept_as, present ? Value(*present) : null_of(TEXTOID)});
  });
}

void follow_rename(const Table& target, const Source& exceptions, const RenameStmt& rename) {
  require_room_for_exceptions(target);
  if (!has_column(exceptions, rename.subname) || has_column(target, rename.subname)) return;
  const std::string_view former = to_utf8(rename.subname);
  const std::string_view present = to_utf8(rename.newname);
  alter(target, exceptions,
        fmt::format("RENAME {} TO {}", quote_name(former), quote_name(present)));
  rename_in_records(exceptions, former, present);
}

// Whether somebody has added what a write would run, such as a trigger or a default. An index
// records no dependency on what is built in.
bool carries_code(const Source& side) {
  return sql::execute(R"(
      SELECT FROM pg_class
      WHERE oid = $1 AND (relhasrules OR relrowsecurity OR relhassubclass OR relchecks > 0)
      UNION SELECT FROM pg_trigger WHERE tgrelid = $1 AND NOT tgisinternal
      UNION SELECT FROM pg_attrdef
            WHERE adrelid = $1 AND pg_get_expr(adbin, adrelid) NOT IN ('now()', '''open''::text')
      UNION SELECT FROM pg_index JOIN pg_depend ON (classid, objid) = ('pg_class'::regclass, indexrelid)
            WHERE indrelid = $1
              AND refclassid NOT IN ('pg_class'::regclass, 'pg_constraint'::regclass)
      UNION SELECT FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
            WHERE attrelid = $1 AND typnamespace::regnamespace NOT IN ('pg_catalog', 'rinse'))",
                      {oid(side.oid())}) > 0;
}

// This serves every side table, such as those of replacements and snapshots.
void follow_owner(Oid relation) {
  for (const store::SideTable& found : store::side_tables_of({{relation}})) {
    const Source side(found.table);
    const Oid owner = Source(relation).owner();
    if (!sql::has_rights_of(side.owner())) continue;
    const std::string statement = fmt::format("ALTER TABLE {} OWNER TO {}", side.sql_name(),
                                              TextOutput(REGROLEOID)(ObjectIdGetDatum(owner)));
    if (call([&] { return has_privs_of_role(side.owner(), owner); }) || !carries_code(side)) {
      sql::execute(statement);
    } else {
      notice(
          fmt::format("{} keeps its owner, since it has code that would run as the new one",
                      in_quotes(side.name())),
          fmt::format("Read its triggers, defaults and constraints, and then run {}.", statement));
    }
  }
}

void follow_changes(const Table& target, Oid exceptions, const List* changes) {
  bool added = false;
  for (int i = 0; i < list_length(changes); ++i) {
    const auto* change = list_nth_node(AlterTableCmd, changes, i);
    added |= change->subtype == AT_AddColumn;
    if (change->subtype == AT_DropColumn && !has_column(target, change->name) &&
        !is_exception_column(change->name) && has_column(Source(exceptions), change->name)) {
      const std::string name(to_utf8(change->name));
      alter(target, Source(exceptions), "DROP " + quote_name(name));
      rename_in_records(Source(exceptions), name, std::nullopt);
    }
  }
  if (added) ensure_side_table(target, SideTableKind::exceptions);
}

Oid relation_named(const RangeVar* name) {
  return name == nullptr ? InvalidOid : call([&] { return RangeVarGetRelid(name, NoLock, true); });
}

// A change of columns reaches the children, which may be targets too.
void for_each_target(const RangeVar* name, FunctionRef<void(const Table&, const Source&)> body) {
  const Oid named = relation_named(name);
  if (named == InvalidOid) return;
  for (const store::SideTable& side : store::side_tables_of(tree_of(named, NoLock))) {
    if (side.purpose == purpose_of(SideTableKind::exceptions))
      body(Table(side.source), Source(side.table));
  }
}

void follow_triggers(const RangeVar* name) {
  const Oid named = relation_named(name);
  if (named == InvalidOid) return;
  // A child by plain inheritance has a guard of its own.
  const Table root(call([&] {
    const List* ancestors = get_rel_relispartition(named) ? get_partition_ancestors(named) : NIL;
    return ancestors != NIL ? llast_oid(ancestors) : named;
  }));
  if (root.is_local() || root.kind() == RELKIND_FOREIGN_TABLE) keep_guard_last(root);
}

void follow_inheritance(const RangeVar* name) {
  const Table child(relation_named(name));
  for (const Oid parent : sql::query<Oid>("SELECT inhparent FROM pg_inherits WHERE inhrelid = $1",
                                          {oid(child.oid())})) {
    if (has_guard(Table(parent))) put_guard_on(child);
  }
}

// A table can become a partition or a child only if it has its parent's constraints, and so its
// rules.
void hand_down_rules(const AlterTableStmt& statement) {
  if (list_length(statement.cmds) != 1) return;
  const auto* change = linitial_node(AlterTableCmd, statement.cmds);
  const bool inherits = change->subtype == AT_AddInherit;
  const bool is_table =
      statement.objtype == OBJECT_TABLE || statement.objtype == OBJECT_FOREIGN_TABLE;
  if ((!inherits && change->subtype != AT_AttachPartition) || !is_table) return;
  const Oid parent =
      relation_named(inherits ? castNode(RangeVar, change->def) : statement.relation);
  const Oid child =
      relation_named(inherits ? statement.relation : castNode(PartitionCmd, change->def)->name);
  const char kind = inherits ? RELKIND_RELATION : RELKIND_PARTITIONED_TABLE;
  if (child == InvalidOid || call([&] { return get_rel_relkind(parent); }) != kind) return;

  const Table table(parent);
  const std::vector<Rule> rules = rules_of(table);
  const bool hands_down_guard = !inherits && has_guard(table);
  if (rules.empty() && !hands_down_guard) return;
  table.require_ownership();
  const Table partition(child);
  if (hands_down_guard && partition.is_local()) {
    partition.require_ownership();
    drop_guards(partition);
    ensure_indexes(partition, rules_of(partition));
  }
  for (const Rule& rule : rules) {
    if (has_rule(partition, rule.name)) continue;
    const char* name = c_string(rule.name);
    const Datum constraint = call([&] {
      return DirectFunctionCall1(
          pg_get_constraintdef, ObjectIdGetDatum(get_relation_constraint_oid(parent, name, false)));
    });
    sql::execute(fmt::format("ALTER TABLE {} ADD CONSTRAINT {} {}", partition.sql_name(),
                             quote_name(rule.name), text_of(constraint)));
  }
}

bool has_change(const AlterTableStmt& statement, std::initializer_list<AlterTableType> types) {
  for (int i = 0; i < list_length(statement.cmds); ++i) {
    for (const AlterTableType type : types) {
      if (list_nth_node(AlterTableCmd, statement.cmds, i)->subtype == type) return true;
    }
  }
  return false;
}

}  // namespace

RINSE_FUNCTION(follow_target) {
  if (!CALLED_AS_EVENT_TRIGGER(args.info())) {
    throw Error(ERRCODE_E_R_I_E_EVENT_TRIGGER_PROTOCOL_VIOLATED,
                "follow_target is an event trigger");
  }
  // With the schema renamed nothing of ours works, but other DDL must.
  if (!is_ours(args.info()->flinfo->fn_oid, "follow_target")) return Rows::done();
  const auto& event = *reinterpret_cast<EventTriggerData*>(args.info()->context);
  Node* command = event.parsetree;
  if (std::string_view(event.event) == "ddl_command_start") {
    if (IsA(command, AlterTableStmt)) hand_down_rules(*castNode(AlterTableStmt, command));
  } else if (IsA(command, CreateTrigStmt)) {
    follow_triggers(castNode(CreateTrigStmt, command)->relation);
  } else if (IsA(command, RenameStmt)) {
    const RenameStmt& rename = *castNode(RenameStmt, command);
    if (rename.renameType == OBJECT_TRIGGER) follow_triggers(rename.relation);
    if (rename.renameType == OBJECT_COLUMN) {
      for_each_target(rename.relation, [&](const Table& target, const Source& exceptions) {
        follow_rename(target, exceptions, rename);
      });
    }
  } else if (IsA(command, AlterTableStmt)) {
    const AlterTableStmt& statement = *castNode(AlterTableStmt, command);
    if (has_change(statement, {AT_AttachPartition})) follow_triggers(statement.relation);
    if (has_change(statement, {AT_AddInherit}) && relation_named(statement.relation) != InvalidOid)
      follow_inheritance(statement.relation);
    if (has_change(statement, {AT_ChangeOwner})) follow_owner(relation_named(statement.relation));
    if (has_change(statement, {AT_AddColumn, AT_DropColumn})) {
      for_each_target(statement.relation, [&](const Table& target, const Source& exceptions) {
        follow_changes(target, exceptions.oid(), statement.cmds);
      });
    }
  }
  return Rows::done();
}

}  // namespace rinse::pg::rules
