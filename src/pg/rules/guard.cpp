// Putting the guard's trigger on a table, and taking it off.

#include "pg/rules/guard.h"

#include <fmt/core.h>

#include "pg/rules/checker.h"
#include "pg/runtime/rows.h"
#include "pg/sql/ddl.h"
#include "pg/store/side_table.h"
#include "pg/write/exception_table.h"

extern "C" {
#include <catalog/pg_class.h>
#include <catalog/pg_trigger.h>
#include <commands/trigger.h>
#include <mb/pg_wchar.h>
#include <miscadmin.h>
#include <utils/lsyscache.h>
#include <utils/rel.h>
}

namespace rinse::pg::rules {
namespace {

// Triggers fire in the order of their names, and the rules must see what the others make of a row.
constexpr std::string_view usual_name = "~rinse_guard";

// A name after that of every other trigger that can change a row of the table or its partitions.
std::string last_name(const Table& table, std::string_view own_name) {
  const auto last = sql::query_one<std::optional<std::string>>(
      R"(SELECT max(tgname) FROM pg_trigger
         WHERE tgrelid IN (SELECT relid FROM pg_partition_tree($1) UNION SELECT $1)
           AND tgtype & 3 = 3 AND tgtype & 20 <> 0 AND tgname <> $2 AND tgname >= $3)",
      {regclass(table.oid()), own_name, usual_name});
  if (!last) return std::string(usual_name);
  const char* name = c_string(*last + std::string(usual_name));
  const int length = static_cast<int>(std::strlen(name));
  const int fitting = call([&] { return pg_mbcliplen(name, length, NAMEDATALEN - 1); });
  return std::string(to_utf8({name, static_cast<size_t>(fitting)}));
}

void create_trigger(const Table& table, std::string_view name) {
  sql::execute(fmt::format(R"(CREATE TRIGGER {} BEFORE INSERT OR UPDATE ON {}
                              FOR EACH ROW EXECUTE FUNCTION rinse.apply_rules())",
                           quote_name(name), table.sql_name()));
}

// A row that an UPDATE moves here from a sibling could not be left where it was.
[[noreturn]] void refuse_partition(const Table& table) {
  throw Error(ERRCODE_WRONG_OBJECT_TYPE, fmt::format("{} is a partition", in_quotes(table.name())),
              "Name the partitioned table: its guard covers all its partitions.");
}

// A partition has its parent's trigger, but a child by plain inheritance needs its own.
std::vector<Oid> children_of(const Table& table) {
  return sql::query<Oid>(R"(SELECT inhrelid FROM pg_inherits JOIN pg_class c ON c.oid = inhrelid
                            WHERE inhparent = $1 AND NOT relispartition
                              AND (relpersistence <> 't' OR relnamespace = pg_my_temp_schema())
                            ORDER BY 1)",
                         {oid(table.oid())});
}

void take_guard_off(const Table& table) {
  if (const auto guard = guard_of(table); guard && guard->inherited) refuse_partition(table);
  drop_guards(table);
  for (const Oid child : children_of(table)) take_guard_off(Table(child));
}

}  // namespace

// A partition has one of its own if it was guarded before it was attached.
void drop_guards(const Table& table) {
  for (const std::string& statement : sql::query<std::string>(
           R"(SELECT format('DROP TRIGGER %I ON %s', tgname, tgrelid::regclass) FROM pg_trigger
              WHERE tgrelid IN (SELECT relid FROM pg_partition_tree($1) UNION SELECT $1)
                AND tgfoid = 'rinse.apply_rules'::regproc AND tgparentid = 0)",
           {regclass(table.oid())}, sql::Sees::latest)) {
    sql::execute(statement);
  }
}

void keep_guard_last(const Table& table) {
  const std::optional<Guard> guard = guard_of(table);
  if (!guard || guard->inherited) return;
  const std::string name = last_name(table, guard->name);
  if (name <= guard->name) return;
  sql::alter(table, [&] {
    // Parents first, since a change there reaches the partitions.
    const auto modes = sql::query<std::string>(
        R"(SELECT format('ALTER TABLE %s %s TRIGGER %I', tgrelid::regclass,
                         CASE tgenabled WHEN 'A' THEN 'ENABLE ALWAYS' WHEN 'R' THEN 'ENABLE REPLICA'
                                        WHEN 'D' THEN 'DISABLE' ELSE 'ENABLE' END, $3)
           FROM (SELECT relid, level FROM pg_partition_tree($1) UNION SELECT $1, 0) tree
             JOIN pg_trigger t ON tgrelid = relid AND tgname = $2
           WHERE tgenabled <> coalesce((SELECT tgenabled FROM pg_trigger WHERE oid = t.tgparentid), 'O')
           ORDER BY level)",
        {regclass(table.oid()), guard->name, name});
    drop_guards(table);
    create_trigger(table, name);
    for (const std::string& statement : modes) sql::execute(statement);
  });
}

Source put_guard_on(const Table& table) {
  table.require_ownership();
  Source exceptions = ensure_side_table(table, SideTableKind::exceptions);
  ensure_indexes(table, rules_with_formats_of(table));
  const std::optional<Guard> guard = guard_of(table);
  if (guard && guard->fires) {
    keep_guard_last(table);
  } else {
    drop_guards(table);
    create_trigger(table, last_name(table, ""));
  }
  for (const Oid child : children_of(table)) put_guard_on(Table(child));
  return exceptions;
}

RINSE_FUNCTION(guard) {
  const Table table(args.oid(0));
  table.require_ownership();
  if (table.kind() != RELKIND_FOREIGN_TABLE) table.require_local();
  if (call([&] { return get_rel_relispartition(table.oid()); })) refuse_partition(table);
  if (!args.is_null(1)) name_exception_table(table, args.text(1));
  return regclass(put_guard_on(table).oid());
}

RINSE_FUNCTION(unguard) {
  const Table table(args.oid(0));
  table.require_ownership();
  take_guard_off(table);
  return Rows::done();
}

}  // namespace rinse::pg::rules
