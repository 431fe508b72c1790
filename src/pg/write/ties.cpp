#include "pg/write/ties.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "pg/runtime/boundary.h"
#include "pg/runtime/compat.h"
#include "pg/sql/query.h"
#include "pg/store/rule.h"

extern "C" {
#include <catalog/pg_class.h>
#include <storage/lockdefs.h>
#include <utils/lsyscache.h>
#include <utils/ruleutils.h>
}

namespace rinse::pg {
namespace {

bool share_a_name(std::span<const SourceColumn> a, std::span<const SourceColumn> b) {
  return std::ranges::find_first_of(a, b, {}, &SourceColumn::name, &SourceColumn::name) != a.end();
}

// As in the server's own checks, the child's collation decides unless the parent's is not
// deterministic.
std::string collation_of(const Tie& tie, size_t pair) {
  const char* name = nullptr;
  const auto choose = [&] {
    Oid type = InvalidOid;
    int32 typmod = 0;
    Oid own = InvalidOid;
    Oid other = InvalidOid;
    get_atttypetypmodcoll(tie.child.oid(), static_cast<AttrNumber>(tie.columns[pair].number), &type,
                          &typmod, &own);
    get_atttypetypmodcoll(tie.parent.oid(), static_cast<AttrNumber>(tie.referenced[pair].number),
                          &type, &typmod, &other);
    if (own == other || !OidIsValid(own) || !OidIsValid(other)) return;
    name = generate_collation_name(get_collation_isdeterministic(other) ? own : other);
  };
  sql::with_catalog_path([&] { call(choose); });
  return name == nullptr ? "" : fmt::format("COLLATE {} ", to_utf8(name));
}

void read_foreign_key(Tie& tie, Oid constraint) {
  tie.is_enforced = call([&] { return compat::is_enforced(constraint); });
  for (const auto& [own, other, equals, on_delete, on_update] :
       sql::query<std::string, std::string, std::string, std::string, std::string>(
           R"(SELECT own.attname, other.attname,
                     format('OPERATOR(%s.%s)', o.oprnamespace::regnamespace, o.oprname),
                     confdeltype, confupdtype
              FROM pg_constraint c, pg_attribute own, pg_attribute other, pg_operator o,
                   unnest(conkey, confkey, conpfeqop) WITH ORDINALITY k (own, other, equals, place)
              WHERE c.oid = $1 AND o.oid = k.equals
                AND (own.attrelid, own.attnum) = (conrelid, k.own)
                AND (other.attrelid, other.attnum) = (confrelid, k.other) ORDER BY place)",
           {oid(constraint)}, sql::Sees::latest)) {
    tie.columns.push_back(tie.child.column(own));
    tie.referenced.push_back(tie.parent.column(other));
    tie.equalities.push_back(collation_of(tie, tie.equalities.size()) + equals);
    if (on_delete != "a" && on_delete != "r") tie.on_delete = Tie::Action::destroys;
    if (on_update == "c") tie.on_update = Tie::Action::follows;
    if (on_update == "n" || on_update == "d") tie.on_update = Tie::Action::destroys;
  }
}

void fill_in(Tie& tie, const Rule& rule) {
  tie.columns = rule.columns;
  tie.referenced = rule.other_columns;
  for (size_t i = 0; i < tie.columns.size(); ++i) {
    tie.equalities.push_back(collation_of(tie, i) + sql::equals(tie.referenced[i].type));
  }
}

void read_rule(Tie& tie) {
  std::optional<Rule> rule;
  try {
    rule = find_rule(Table(tie.child.oid()), tie.name);
  } catch (const Error&) {
    // One whose column has been dropped ties nothing, and is not for the parent's owner to mend.
  }
  if (rule && rule->other_table == tie.parent.oid()) fill_in(tie, *rule);
}

}  // namespace

std::string Tie::rows_of(const Source& table) const {
  return (is_rule || table.kind() != RELKIND_RELATION ? "" : "ONLY ") + table.sql_name();
}

std::string Tie::covers(std::string_view parent_alias) const {
  if (parent_tables.empty()) return "true";
  return fmt::format("{}.tableoid = ANY ('{{{}}}')", parent_alias,
                     joined(parent_tables, ",", [](Oid table) { return std::to_string(table); }));
}

bool Tie::covers(Oid table) const {
  return parent_tables.empty() || std::ranges::count(parent_tables, table) > 0;
}

std::string Tie::joins(std::string_view parent_alias, std::string_view child_alias) const {
  std::string condition = covers(parent_alias);
  for (size_t i = 0; i < columns.size(); ++i) {
    condition += fmt::format(" AND {}.{} {} {}.{}", parent_alias, quote_name(referenced[i].name),
                             equalities[i], child_alias, quote_name(columns[i].name));
  }
  return condition;
}

bool Tie::refers_to_any(std::span<const SourceColumn> parent_columns) const {
  return share_a_name(referenced, parent_columns);
}

bool Tie::loses_moved_rows() const {
  return !parent_tables.empty() || (compat::moves_fire_on_delete && on_delete == Action::destroys);
}

// Both kinds depend on their parent. The copies that partitions and inheriting tables have of a
// constraint are passed over: the original speaks for them.
std::vector<Tie> ties_to(const Source& table) {
  std::vector<Tie> ties;
  for (const auto& [constraint, name, is_rule, child, parent, is_above] :
       sql::query<Oid, std::string, bool, Oid, Oid, bool>(
           R"(WITH RECURSIVE
                above (id) AS (SELECT $1 UNION SELECT inhparent FROM pg_inherits, above WHERE inhrelid = id),
                below (id) AS (SELECT $1 UNION SELECT inhrelid FROM pg_inherits, below WHERE inhparent = id)
              SELECT c.oid, conname, contype = 'c', conrelid, refobjid, refobjid IN (TABLE above)
              FROM (SELECT DISTINCT objid, refobjid FROM pg_depend
                    WHERE classid = 'pg_constraint'::regclass AND refclassid = 'pg_class'::regclass
                      AND refobjid = ANY (ARRAY(TABLE above UNION TABLE below))) d
                JOIN pg_constraint c ON c.oid = objid
              WHERE (contype = 'f' AND conparentid = 0 AND confrelid = refobjid
                     OR contype = 'c' AND coninhcount = 0)
                AND NOT pg_is_other_temp_schema(connamespace)
              ORDER BY conrelid = $1, conrelid::regclass::text COLLATE "C", conname)",
           {oid(table.oid())}, sql::Sees::latest)) {
    Tie tie{name, is_rule, Source(child), Source(parent)};
    is_rule ? read_rule(tie) : read_foreign_key(tie, constraint);
    if (tie.columns.empty()) continue;
    if (!is_rule && tie.parent.kind() == RELKIND_RELATION) {
      if (parent != table.oid() || table.has_children()) tie.parent_tables = {parent};
    } else if (!is_above) {
      tie.parent_tables = tree_of(parent, AccessShareLock);
    }
    ties.push_back(std::move(tie));
  }
  return ties;
}

std::vector<Tie> rules_from(const Source& table, std::span<const SourceColumn> columns) {
  std::vector<Tie> ties;
  for (const Rule& rule : rules_of(Table(table.oid()))) {
    if (rule.kind != RuleKind::references || !share_a_name(rule.columns, columns)) continue;
    Tie& tie = ties.emplace_back(Tie{rule.name, true, table, Source(rule.other_table)});
    fill_in(tie, rule);
  }
  return ties;
}

// In the order of their OIDs, so that two callers do not wait for each other.
void lock_children(std::span<const Tie> ties) {
  std::set<Oid> children;
  for (const Tie& tie : ties) children.insert(tie.child.oid());
  for (const Oid child : children) tree_of(child, ShareRowExclusiveLock);
}

}  // namespace rinse::pg
