#include "pg/repository/side_table.h"

#include <fmt/core.h>

#include "pg/repository/reference.h"
#include "pg/repository/repository.h"
#include "pg/runtime/boundary.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/sql.h"

extern "C" {
#include <catalog/dependency.h>
#include <catalog/namespace.h>
#include <catalog/pg_class.h>
#include <commands/defrem.h>
#include <miscadmin.h>
#include <storage/lmgr.h>
#include <utils/acl.h>
#include <utils/inval.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg::repository {
namespace {

Oid schema_of(const Source& table) {
  return call([&] { return get_rel_namespace(table.oid()); });
}

// Takes back what ALTER DEFAULT PRIVILEGES has given to others on a new table.
void make_private(const Source& table) {
  for (const sql::Row& grant :
       sql::query(R"(SELECT DISTINCT grantee::regrole FROM pg_class, aclexplode(relacl)
                     WHERE oid = $1 AND grantee <> relowner)",
                  {oid(table.oid())})) {
    sql::execute(fmt::format("REVOKE ALL ON {} FROM {}", table.sql_name(),
                             grant[0] == "-" ? "PUBLIC" : *grant[0]));
  }
}

}  // namespace

std::vector<SideTable> side_tables_of(std::span<const Oid> sources) {
  std::vector<Value> references;
  for (const Oid source : sources) references.emplace_back(int64_t{source} << column_bits);
  std::vector<sql::Row> rows;
  as_owner([&] {
    rows = sql::query_latest(R"(SELECT source::int8 >> 16, purpose, side::int8 >> 16
                                FROM rinse.side_tables WHERE source = ANY ($1))",
                             {array(references, INT8OID)});
  });
  std::vector<SideTable> sides;
  for (const sql::Row& row : rows) {
    const Oid table = std::stoul(*row[2]);
    // A temporary table goes without a word, and stays in the repository.
    if (call([&] { return get_rel_relkind(table); }) != RELKIND_RELATION) continue;
    sides.push_back({static_cast<Oid>(std::stoul(*row[0])), *row[1], table});
  }
  return sides;
}

std::optional<Source> find_side_table(const Source& source, std::string_view purpose) {
  for (const SideTable& side : side_tables_of({{source.oid()}})) {
    if (side.purpose == purpose) return Source(side.table);
  }
  return std::nullopt;
}

Source side_table(const Source& source, std::string_view purpose, std::string_view definitions,
                  std::string_view searched_by) {
  if (const std::optional<Source> found = find_side_table(source, purpose)) {
    require_same_owner(source, purpose, *found);
    return *found;
  }
  Source made =
      create_beside(source, free_name_for(source, purpose), definitions,
                    searched_by.empty() ? "" : fmt::format("USING hash ({})", searched_by));
  record_side_table(source, purpose, made, Fate::goes_with_source);
  notice(fmt::format("the {} of {} are kept in the new table {}", purpose, in_quotes(source.name()),
                     in_quotes(made.name())));
  return made;
}

std::string free_name_for(const Source& source, std::string_view purpose) {
  const char* stem = c_string(source.name());
  const char* suffix = c_string(purpose);
  const Oid schema = schema_of(source);
  return std::string(
      to_utf8(call([&] { return ChooseRelationName(stem, nullptr, suffix, schema, false); })));
}

Source create_beside(const Source& source, std::string_view name, std::string_view definitions,
                     std::string_view index) {
  const std::string table = sql::quote_name(source.schema()) + '.' + sql::quote_name(name);
  const char* server_name = c_string(name);
  const char* owner = call([&] { return GetUserNameFromId(source.owner(), false); });
  const Oid schema = schema_of(source);
  std::optional<Source> made;
  alter(source, [&] {
    sql::execute(fmt::format("CREATE TABLE {} ({})", table, definitions));
    if (!index.empty()) sql::execute(fmt::format("CREATE INDEX ON {} {}", table, index));
    // A publication of all tables would refuse changes to one without an identity.
    sql::execute(fmt::format("ALTER TABLE {} REPLICA IDENTITY FULL, OWNER TO {}", table,
                             sql::quote_name(to_utf8(owner))));
    made.emplace(call([&] { return get_relname_relid(server_name, schema); }));
    make_private(*made);
  });
  return *made;
}

void record_side_table(const Source& source, std::string_view purpose, const Source& side,
                       Fate fate) {
  const bool goes = fate == Fate::goes_with_source;
  as_owner([&] {
    sql::execute(R"(INSERT INTO rinse.side_tables VALUES ($1, $2, $3, $4)
                    ON CONFLICT (source, purpose) DO UPDATE SET side = excluded.side)",
                 {reference(source.oid()), purpose, reference(side.oid()), goes});
  });
  const ObjectAddress dependent = {RelationRelationId, side.oid(), 0};
  const ObjectAddress referenced = {RelationRelationId, source.oid(), 0};
  call([&] {
    if (goes) recordDependencyOn(&dependent, &referenced, DEPENDENCY_AUTO);
    // Guards remember where exceptions go.
    CacheInvalidateRelcacheByRelid(source.oid());
  });
}

void require_same_owner(const Source& source, std::string_view purpose, const Source& side) {
  if (side.owner() == source.owner()) return;
  throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
              fmt::format("{} and its {} in {} have different owners", in_quotes(source.name()),
                          purpose, in_quotes(side.name())),
              "Give them one owner with ALTER TABLE ... OWNER TO.");
}

void alter(const Source& table, FunctionRef<void()> body) {
  // A security-restricted operation may not create temporary tables.
  if (call([schema = schema_of(table)] { return isTempNamespace(schema); })) return body();
  const bool entitled = call([&] { return has_privs_of_role(GetUserId(), table.owner()); });
  sql::as_role(entitled ? GetUserId() : table.owner(), body);
}

void lock_for_review(const Source& source) {
  source.require_ownership();
  call([&] { LockRelationOid(source.oid(), ShareUpdateExclusiveLock); });
}

}  // namespace rinse::pg::repository
