#include "pg/repository/repository.h"

#include "pg/runtime/boundary.h"
#include "pg/runtime/source.h"
#include "pg/runtime/sql.h"

extern "C" {
#include <catalog/dependency.h>
#include <catalog/namespace.h>
#include <catalog/pg_class.h>
#include <commands/extension.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg::repository {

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

void as_owner(FunctionRef<void()> body) { sql::as_role(Source(run_store(schema())).owner(), body); }

}  // namespace rinse::pg::repository
