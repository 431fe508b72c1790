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
#include <catalog/pg_class.h>
#include <commands/defrem.h>
#include <miscadmin.h>
#include <storage/lmgr.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg::repository {
namespace {

Source create(const Source& source, std::string_view purpose, std::string_view definitions,
              std::string_view searched_by) {
  const char* source_name = c_string(source.name());
  const char* suffix = c_string(purpose);
  const Oid schema = call([&] { return get_rel_namespace(source.oid()); });
  const char* name =
      call([&] { return ChooseRelationName(source_name, nullptr, suffix, schema, false); });
  const std::string sql_name =
      sql::quote_name(source.schema()) + '.' + sql::quote_name(to_utf8(name));
  // The caller has the owner's rights, and a restricted operation cannot make a temporary table.
  sql::execute(fmt::format("CREATE TABLE {} ({})", sql_name, definitions));
  if (!searched_by.empty()) {
    sql::execute(fmt::format("CREATE INDEX ON {} USING hash ({})", sql_name, searched_by));
  }
  const char* owner = call([&] { return GetUserNameFromId(source.owner(), false); });
  sql::execute(
      fmt::format("ALTER TABLE {} OWNER TO {}", sql_name, sql::quote_name(to_utf8(owner))));

  Source made(call([&] { return get_relname_relid(name, schema); }));
  sql::as_role(made.owner(), [&] { make_private(made); });
  const ObjectAddress dependent = {RelationRelationId, made.oid(), 0};
  const ObjectAddress referenced = {RelationRelationId, source.oid(), 0};
  call([&] { recordDependencyOn(&dependent, &referenced, DEPENDENCY_AUTO); });
  as_owner([&] {
    sql::execute("INSERT INTO rinse.side_tables VALUES ($1, $2, $3)",
                 {reference(source.oid()), purpose, reference(made.oid())});
  });
  notice(fmt::format("the {} of {} are kept in the new table {}", purpose, in_quotes(source.name()),
                     in_quotes(made.name())));
  return made;
}

}  // namespace

void make_private(const Source& table) {
  for (const sql::Row& grant : sql::query(
           R"(SELECT DISTINCT grantee::pg_catalog.regrole
              FROM pg_catalog.pg_class, pg_catalog.aclexplode(relacl)
              WHERE oid OPERATOR(pg_catalog.=) $1 AND grantee OPERATOR(pg_catalog.<>) relowner)",
           {oid(table.oid())})) {
    sql::execute(fmt::format("REVOKE ALL ON {} FROM {}", table.sql_name(),
                             grant[0] == "-" ? "PUBLIC" : *grant[0]));
  }
}

void lock_for_review(const Source& source) {
  source.require_ownership();
  call([&] { LockRelationOid(source.oid(), ShareUpdateExclusiveLock); });
}

std::optional<Source> find_side_table(const Source& source, std::string_view purpose) {
  std::vector<sql::Row> found;
  as_owner([&] {
    found = sql::query(R"(SELECT c.oid FROM rinse.side_tables s, pg_class c
                          WHERE source = $1 AND purpose = $2 AND c.oid = (side::int8 >> 16)::oid)",
                       {reference(source.oid()), purpose});
  });
  if (found.empty()) return std::nullopt;
  return Source(std::stoul(*found[0][0]));
}

Source side_table(const Source& source, std::string_view purpose, std::string_view definitions,
                  std::string_view searched_by) {
  const std::optional<Source> found = find_side_table(source, purpose);
  if (!found) return create(source, purpose, definitions, searched_by);
  if (found->owner() != source.owner()) {
    throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
                fmt::format("{} and its {} in {} have different owners", in_quotes(source.name()),
                            purpose, in_quotes(found->name())),
                "Give them one owner with ALTER TABLE ... OWNER TO.");
  }
  return *found;
}

}  // namespace rinse::pg::repository
