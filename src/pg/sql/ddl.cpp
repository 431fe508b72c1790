#include "pg/sql/ddl.h"

#include "pg/sql/query.h"

extern "C" {
#include <catalog/namespace.h>
#include <miscadmin.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg::sql {

std::string table_name_argument(Args args, int index) {
  return joined(query<std::string>("SELECT unnest(parse_ident($1))", {args.text(index)}), ".",
                [](const std::string& part) { return quote_name(part); });
}

void alter(const Source& table, FunctionRef<void()> body) {
  // A security-restricted operation may not create temporary tables.
  if (call([&] { return isTempNamespace(table.schema_oid()); })) return body();
  as_role(has_rights_of(table.owner()) ? GetUserId() : table.owner(), body);
}

}  // namespace rinse::pg::sql
