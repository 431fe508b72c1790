#include "pg/store/side_table.h"

#include <fmt/core.h>

#include "pg/runtime/boundary.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/notice.h"
#include "pg/sql/ddl.h"
#include "pg/sql/query.h"
#include "pg/store/reference.h"
#include "pg/store/store.h"

extern "C" {
#include <catalog/dependency.h>
#include <catalog/namespace.h>
#include <catalog/pg_class.h>
#include <commands/defrem.h>
#include <commands/extension.h>
#include <miscadmin.h>
#include <storage/lmgr.h>
#include <utils/acl.h>
#include <utils/inval.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg::store {

void make_private(const Source& table) {
  for (const std::string& grantee :
       sql::query<std::string>(R"(SELECT DISTINCT grantee::regrole FROM pg_class, aclexplode(relacl)
                                  WHERE oid = $1 AND grantee <> relowner)",
                               {oid(table.oid())})) {
    sql::execute(fmt::format("REVOKE ALL ON {} FROM {}", table.sql_name(),
                             grantee == "-" ? "PUBLIC" : grantee));
  }
}

std::vector<SideTable> side_tables_of(std::span<const Oid> sources) {
  std::vector<Value> references;
  for (const Oid source : sources) references.emplace_back(int64_t{source} << column_bits);
  std::vector<SideTable> sides;
  for (const auto& [source, purpose, side] :
       query<Oid, std::string, Oid>(R"(SELECT source::int8 >> 16, purpose, side::int8 >> 16
                                       FROM rinse.side_tables WHERE source = ANY ($1))",
                                    {array(references, INT8OID)})) {
    const Oid table = side;
    // A temporary table goes without a word, and stays in the repository.
    if (call([&] { return get_rel_relkind(table); }) != RELKIND_RELATION) continue;
    sides.push_back({source, purpose, table});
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
  const Oid schema = source.schema_oid();
  return std::string(
      to_utf8(call([&] { return ChooseRelationName(stem, nullptr, suffix, schema, false); })));
}

Source create_beside(const Source& source, std::string_view name, std::string_view definitions,
                     std::string_view index) {
  const std::string table = quote_name(source.schema(), name);
  const char* server_name = c_string(name);
  const char* owner = call([&] { return GetUserNameFromId(source.owner(), false); });
  const Oid schema = source.schema_oid();
  // An update of the extension would take the table for its own, and dumps would leave it out.
  const Override<bool> of_extension(creating_extension, false);
  std::optional<Source> made;
  sql::alter(source, [&] {
    sql::execute(fmt::format("CREATE TABLE {} ({})", table, definitions));
    if (!index.empty()) sql::execute(fmt::format("CREATE INDEX ON {} {}", table, index));
    // A publication of all tables would refuse changes to one without an identity.
    sql::execute(fmt::format("ALTER TABLE {} REPLICA IDENTITY FULL, OWNER TO {}", table,
                             quote_name(to_utf8(owner))));
    made.emplace(call([&] { return get_relname_relid(server_name, schema); }));
    make_private(*made);
  });
  return *made;
}

void record_side_table(const Source& source, std::string_view purpose, const Source& side,
                       Fate fate) {
  const bool goes = fate == Fate::goes_with_source;
  execute(R"(INSERT INTO rinse.side_tables VALUES ($1, $2, $3, $4)
             ON CONFLICT (source, purpose) DO UPDATE SET side = excluded.side)",
          {reference(source.oid()), purpose, reference(side.oid()), goes});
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

void lock_for_review(const Source& source) {
  source.require_ownership();
  call([&] { LockRelationOid(source.oid(), ShareUpdateExclusiveLock); });
}

}  // namespace rinse::pg::store
