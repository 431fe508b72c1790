#include "pg/repository/repository.h"

#include "pg/runtime/boundary.h"
#include "pg/runtime/source.h"
#include "pg/runtime/sql.h"

extern "C" {
#include <catalog/namespace.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg::repository {

void as_owner(FunctionRef<void()> body) {
  const Oid table =
      call([] { return get_relname_relid("run_log", get_namespace_oid("rinse", false)); });
  sql::as_role(Source(table).owner(), body);
}

}  // namespace rinse::pg::repository
