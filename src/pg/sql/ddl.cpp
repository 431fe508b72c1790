#include "pg/sql/ddl.h"

#include <fmt/core.h>

#include "pg/runtime/subtransaction.h"
#include "pg/sql/query.h"
#include "pg/sql/table.h"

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

void retype(const Source& table, std::string_view column, std::string_view type, Oid collation) {
  const std::string name = quote_name(column);
  const auto alter_using = [&](std::string_view value) {
    const std::string statement =
        fmt::format("ALTER TABLE {} ALTER {} TYPE {}{} USING {}::{}", table.sql_name(), name, type,
                    collate_clause(collation), value, type);
    return try_in_subtransaction([&] { execute(statement); },
                                 [](const ErrorData& error) {
                                   return is_fault_of_data(error) ||
                                          error.sqlerrcode == ERRCODE_CANNOT_COERCE ||
                                          error.sqlerrcode == ERRCODE_FEATURE_NOT_SUPPORTED;
                                 });
  };
  if (!alter_using(name)) return;
  if (const std::optional<Failure> failure = alter_using("NULL")) {
    throw Error(failure->code,
                fmt::format("column {} of {} cannot become {}: {}", in_quotes(column),
                            in_quotes(table.name()), type, failure->message),
                "Drop the view or constraint that is in the way, run again, and then make it anew.",
                failure->detail);
  }
}

}  // namespace rinse::pg::sql
