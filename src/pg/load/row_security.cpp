#include "pg/load/row_security.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/runtime/boundary.h"
#include "pg/sql/statement.h"

extern "C" {
#include <utils/rls.h>
}

namespace rinse::pg {
namespace {

// One permissive policy must allow a row, and all the restrictive ones.
std::string policy_query(const Table& table, std::string_view command, bool for_new_row) {
  const auto condition = sql::query_one<std::string>(
      R"(SELECT format('(%s) AND %s',
                       coalesce(string_agg(test, ' OR ') FILTER (WHERE polpermissive), 'false'),
                       coalesce(string_agg(test, ' AND ') FILTER (WHERE NOT polpermissive), 'true'))
         FROM (SELECT *, '(' || pg_get_expr(coalesce(CASE WHEN $3 THEN polwithcheck END, polqual),
                                            polrelid) || ')' AS test FROM pg_policy) policies
         WHERE polrelid = $1 AND polcmd::text IN ('*', $2)
           AND EXISTS (SELECT FROM unnest(polroles) r
                       WHERE CASE r WHEN 0 THEN true ELSE pg_has_role(r, 'USAGE') END))",
      {oid(table.oid()), command, for_new_row});
  return fmt::format("SELECT {} FROM (SELECT ($1).*) {}", condition, quote_name(table.name()));
}

}  // namespace

RowSecurity::RowSecurity(const Table& table)
    : table_(table), applies_(has_row_security(table.oid())) {
  if (!applies_) return;
  sql::with_catalog_path([&] {
    queries_ = {policy_query(table, "a", true), policy_query(table, "w", false),
                policy_query(table, "w", true)};
  });
  columns_read_ =
      sql::query<int>(R"(SELECT refobjsubid FROM pg_depend JOIN pg_policy p ON p.oid = objid
                                     WHERE classid = 'pg_policy'::regclass
                                       AND polrelid = $1 AND refobjid = $1)",
                      {oid(table.oid())});
}

bool RowSecurity::reads(const SourceColumn& column) const {
  return std::ranges::count(columns_read_, column.number) > 0;
}

// A policy's names were looked up when it was made, so the caller needs no right on their schemas.
std::optional<bool> RowSecurity::allows(Test test, const Value& row) const {
  std::optional<bool> allowed;
  sql::connected([&] {
    SPIPlanPtr plan = nullptr;
    sql::with_rights_of(table_.owner(), [&] {
      plan = sql::prepare(queries_[static_cast<size_t>(test)], {row.type}, 0);
    });
    Datum parameter = row.datum;
    bool null = true;
    const Datum result = call([&] {
      SPI_execute_plan(plan, &parameter, nullptr, false, 1);
      return SPI_getbinval(SPI_tuptable->vals[0], SPI_tuptable->tupdesc, 1, &null);
    });
    if (!null) allowed = DatumGetBool(result);
  });
  return allowed;
}

void RowSecurity::refuse() const {
  throw Error(ERRCODE_INSUFFICIENT_PRIVILEGE,
              fmt::format("new row violates row-level security policy for table {}",
                          in_quotes(table_.name())),
              "Leave out the rows that you may not write: they cannot be set aside.");
}

}  // namespace rinse::pg
