#include "pg/store/store.h"

#include <fmt/core.h>

#include "pg/runtime/boundary.h"
#include "pg/sql/query.h"
#include "pg/sql/source.h"

extern "C" {
#include <catalog/dependency.h>
#include <catalog/namespace.h>
#include <catalog/pg_class.h>
#include <commands/extension.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg::store {

namespace {

Oid run_store(Oid schema) {
  return call([&] { return get_relname_relid("run_store", schema); });
}

}  // namespace

// A superuser could rename the schema, and another role then take its name.
Oid schema() {
  const Oid named = call([] { return get_namespace_oid("rinse", true); });
  const Oid table = run_store(named);
  if (call([&] { return getExtensionOfObject(RelationRelationId, table); }) !=
      call([] { return get_extension_oid("pg_rinse", false); })) {
    throw Error(ERRCODE_INVALID_SCHEMA_NAME, "the schema of pg_rinse has been renamed",
                "Give it the name rinse again.");
  }
  return named;
}

Oid owner() { return Source(run_store(schema())).owner(); }

bool has_table(const char* name) {
  return call([&, own = schema()] { return get_relname_relid(name, own); }) != InvalidOid;
}

uint64_t execute(std::string_view statement, const sql::Parameters& parameters) {
  return sql::as_role(owner(), [&] { return sql::execute(statement, parameters); });
}

uint64_t delete_from(std::string_view table, std::string_view condition,
                     const sql::Parameters& parameters) {
  const auto places = query<Value>(
      fmt::format("SELECT ARRAY(SELECT ctid FROM {} WHERE {})", table, condition), parameters);
  const Override<bool> whole_scans(enable_seqscan, false);
  return execute(fmt::format("DELETE FROM {} WHERE ctid = ANY ($1)", table), places);
}

}  // namespace rinse::pg::store
