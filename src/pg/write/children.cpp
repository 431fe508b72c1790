#include "pg/write/children.h"

#include <fmt/core.h>

#include "pg/sql/as_text.h"
#include "pg/sql/query.h"

extern "C" {
#include <miscadmin.h>
}

namespace rinse::pg {
namespace {

// With the catalog alone in the search path, the server qualifies the names that it prints.
std::vector<sql::TextRow> ask_catalog(std::string_view query, const sql::Parameters& parameters) {
  std::vector<sql::TextRow> rows;
  sql::as_role(GetUserId(), [&] { rows = sql::query_texts(query, parameters); });
  return rows;
}

}  // namespace

std::string ForeignKey::joins(std::string_view parent_alias, std::string_view child_alias) const {
  std::string condition = list_of(
      columns.size(),
      [&](size_t i) {
        return fmt::format("{}.{} {} {}.{}", parent_alias, quote_name(referenced[i].name),
                           operators[i], child_alias, quote_name(columns[i].name));
      },
      " AND ");
  if (OidIsValid(partition)) {
    condition +=
        fmt::format(" AND {}.tableoid IN (SELECT relid FROM pg_catalog.pg_partition_tree({}))",
                    parent_alias, partition);
  }
  return condition;
}

std::vector<ForeignKey> foreign_keys_to(const Source& table) {
  std::vector<ForeignKey> keys;
  for (const sql::TextRow& row : ask_catalog(
           R"(WITH above AS (SELECT $1 AS relid UNION SELECT relid FROM pg_partition_ancestors($1))
              SELECT k.place, c.conname, c.conrelid, c.confupdtype = 'c',
                     CASE WHEN c.confrelid IN (TABLE above) THEN 0 ELSE c.confrelid END,
                     own.attname, other.attname,
                     format('OPERATOR(%s.%s)', o.oprnamespace::regnamespace, o.oprname)
              FROM pg_constraint c,
                   unnest(c.conkey, c.confkey, c.conpfeqop) WITH ORDINALITY k (own, other, equals, place),
                   pg_attribute own, pg_attribute other, pg_operator o
              WHERE c.contype = 'f' AND c.conparentid = 0 AND o.oid = k.equals
                AND c.confrelid IN (TABLE above UNION SELECT relid FROM pg_partition_tree($1))
                AND (own.attrelid, own.attnum) = (c.conrelid, k.own)
                AND (other.attrelid, other.attnum) = (c.confrelid, k.other)
              ORDER BY c.conrelid = $1, c.conrelid::regclass::text COLLATE "C", c.conname, k.place)",
           {oid(table.oid())})) {
    if (row[0] == "1") {
      keys.push_back({*row[1],
                      Source(std::stoul(*row[2])),
                      {},
                      {},
                      {},
                      row[3] == "true",
                      static_cast<Oid>(std::stoul(*row[4]))});
    }
    ForeignKey& key = keys.back();
    key.columns.push_back(key.child.column(*row[5]));
    key.referenced.push_back(table.column(*row[6]));
    key.operators.push_back(*row[7]);
  }
  return keys;
}

std::vector<UniqueIndex> unique_indexes_on(const Source& table,
                                           std::span<const SourceColumn> columns) {
  std::vector<Value> numbers;
  for (const SourceColumn& column : columns) numbers.emplace_back(column.number);
  std::vector<UniqueIndex> indexes;
  // Before PostgreSQL 15 there is no column indnullsnotdistinct.
  for (const sql::TextRow& row : ask_catalog(
           R"(SELECT c.relname, parts,
                     coalesce(pg_get_expr(indpred, indrelid), 'true')
                       || CASE WHEN to_jsonb(i) @> '{"indnullsnotdistinct": true}' THEN ''
                               ELSE format(' AND pg_catalog.num_nulls(%s) = 0', parts) END
              FROM pg_index i JOIN pg_class c ON c.oid = indexrelid,
                   LATERAL (SELECT string_agg(pg_get_indexdef(indexrelid, n, false), ', ') parts
                            FROM generate_series(1, indnkeyatts) n) p
              WHERE indrelid = $1 AND indisunique
                AND (indkey::int2[]::int4[] && ($2 || 0) OR indpred IS NOT NULL)
              ORDER BY 1)",
           {oid(table.oid()), array(numbers, INT4OID)})) {
    indexes.push_back({*row[0], *row[1], *row[2]});
  }
  return indexes;
}

}  // namespace rinse::pg
