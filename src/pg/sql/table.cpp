#include "pg/sql/table.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/runtime/context.h"
#include "pg/runtime/notice.h"
#include "pg/sql/as_text.h"
#include "pg/sql/ddl.h"
#include "pg/sql/query.h"
#include "pg/sql/statement.h"

extern "C" {
#include <access/relation.h>
#include <miscadmin.h>
#include <rewrite/rewriteHandler.h>
#include <storage/lmgr.h>
#include <utils/acl.h>
#include <utils/builtins.h>
#include <utils/lsyscache.h>
#include <utils/rel.h>
#include <utils/ruleutils.h>
#include <utils/typcache.h>
}

namespace rinse::pg {
namespace {

// A B-tree takes about 2,700 bytes for all the columns of an entry.
bool is_indexed_by_hash(SourceColumn column) {
  constexpr int32_t most_bytes = 1024;
  return call([&] {
    const Oid base = getBaseTypeAndTypmod(column.type, &column.typmod);
    const int32_t bytes = type_maximum_size(base, column.typmod);
    return get_typstorage(base) == TYPSTORAGE_EXTENDED && (bytes < 0 || bytes > most_bytes) &&
           lookup_type_cache(base, TYPECACHE_HASH_PROC)->hash_proc != InvalidOid;
  });
}

std::string hash_sql(std::string_view value) {
  return fmt::format("pg_catalog.hash_record(ROW({}))", value);
}

}  // namespace

Place Place::in(const TupleTableSlot& row, int index) {
  return {DatumGetObjectId(row.tts_values[index]),
          *reinterpret_cast<ItemPointer>(DatumGetPointer(row.tts_values[index + 1]))};
}

std::string collate_clause(Oid collation) {
  if (collation == InvalidOid) return "";
  const char* name = nullptr;
  sql::with_catalog_path([&] { name = call([&] { return generate_collation_name(collation); }); });
  return fmt::format(" COLLATE {}", to_utf8(name));
}

void with_relation(Oid relation, FunctionRef<void(Relation)> body) {
  Relation opened = call([&] { return relation_open(relation, AccessShareLock); });
  body(opened);
  call([&] { relation_close(opened, NoLock); });
}

Table::Table(Oid relation) : Source(relation) {
  with_relation(relation, [&](Relation opened) {
    shape_ = call([&] { return CreateTupleDescCopyConstr(RelationGetDescr(opened)); });
  });
}

size_t Table::index_of(const SourceColumn& column) const {
  return &numbered(column.number) - columns().data();
}

const SourceColumn& Table::numbered(int number) const {
  return *std::partition_point(columns().begin(), columns().end(),
                               [&](const SourceColumn& column) { return column.number < number; });
}

bool Table::is_generated(const SourceColumn& column) const {
  return attribute(column).attgenerated != 0 ||
         attribute(column).attidentity == ATTRIBUTE_IDENTITY_ALWAYS;
}

Expr* Table::default_of(const SourceColumn& column) const {
  Node* expression = nullptr;
  with_relation(oid(), [&](Relation opened) {
    expression = call([&] { return build_column_default(opened, column.number); });
  });
  return reinterpret_cast<Expr*>(expression);
}

Image Table::image_of(TupleTableSlot& row) const {
  while (outputs_.size() < columns().size()) {
    outputs_.emplace_back(columns()[outputs_.size()].type, home_);
  }
  call([&] { slot_getallattrs(&row); });
  Image image(columns().size());
  for (size_t i = 0; i < image.size(); ++i) {
    const int at = columns()[i].number - 1;
    if (!row.tts_isnull[at]) image[i] = outputs_[i](row.tts_values[at]);
  }
  return image;
}

std::string text_of_cells(std::span<const Cell> cells) {
  const std::string text =
      joined(cells, ", ", [](Cell cell) { return is_null(cell) ? "NULL" : cell; });
  return cells.size() == 1 ? text : '(' + text + ')';
}

std::string Table::text_of(const Image& image, const std::vector<SourceColumn>& columns) const {
  Image cells;
  for (const SourceColumn& column : columns) cells.push_back(image[index_of(column)]);
  return text_of_cells(cells);
}

void Table::require_local() const {
  if (is_local()) return;
  throw Error(ERRCODE_WRONG_OBJECT_TYPE, fmt::format("{} is not a local table", in_quotes(name())),
              "The target must be an ordinary or a partitioned table.");
}

void Table::require_right(AclMode right) const {
  call([&] {
    if (pg_class_aclcheck(oid(), GetUserId(), right) != ACLCHECK_OK &&
        pg_attribute_aclcheck_all(oid(), GetUserId(), right, ACLMASK_ANY) != ACLCHECK_OK) {
      aclcheck_error(ACLCHECK_NO_PRIV, OBJECT_TABLE, get_rel_name(oid()));
    }
  });
}

std::string Table::matches(std::string_view alias, const SourceColumn& column,
                           const std::optional<std::string>& value) const {
  const std::string own = column_list({&column, 1}, alias);
  const std::string equal = value ? fmt::format("{} {} {}", own, sql::equals(column.type), *value)
                                  : own + " IS NOT DISTINCT FROM NULL";
  if (!is_indexed_by_hash(column)) return equal;
  const std::string alike = sql::from_text(value.value_or("NULL"), column) +
                            collate_clause(attribute(column).attcollation);
  return fmt::format("{} AND {} OPERATOR(pg_catalog.=) {}", equal, hash_sql(own), hash_sql(alike));
}

bool Table::has_index_on(const std::vector<SourceColumn>& key) const {
  std::vector<Value> numbers;
  for (const SourceColumn& column : key) numbers.emplace_back(column.number);
  return sql::execute(
             R"(SELECT FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid
                     JOIN pg_am am ON am.oid = c.relam AND am.amname IN ('btree', 'hash'),
                     LATERAL (SELECT array_agg(coalesce(attnum, 0)::int4 ORDER BY n)
                              FROM generate_series(1, indnkeyatts) n LEFT JOIN pg_attribute
                                ON attrelid = indrelid
                                  AND (attnum = indkey[n - 1] OR pg_get_indexdef(indexrelid, n, true)
                                                         = format('hash_record(ROW(%I))', attname))
                             ) k (numbers)
                   WHERE indrelid = $1 AND indisvalid AND indpred IS NULL
                     AND (numbers[:cardinality($2)] @> $2 OR indisunique AND numbers <@ $2))",
             {pg::oid(oid()), array(numbers, INT4OID)}) > 0;
}

void Table::ensure_index(const std::vector<SourceColumn>& key, std::string_view purpose) const {
  if (has_index_on(key)) return;
  lock_for_additions();
  if (has_index_on(key)) return;
  const std::string parts = joined(key, ", ", [](const SourceColumn& column) {
    return is_indexed_by_hash(column) ? hash_sql(quote_name(column.name)) : quote_name(column.name);
  });
  // Row security keeps a search from using an index on an expression, so a hash index is better.
  const bool is_one_hash = key.size() == 1 && is_indexed_by_hash(key[0]);
  sql::alter(*this, [&] {
    sql::execute(fmt::format("CREATE INDEX ON {} {} ({})", sql_name(),
                             is_one_hash ? "USING hash" : "",
                             is_one_hash ? column_list(key) : parts));
  });
  notice(fmt::format("created an index on {} ({}) for {}", in_quotes(name()), column_list(key),
                     purpose));
}

void Table::lock_for_additions() const {
  call([&] { LockDatabaseObject(RelationRelationId, oid(), 2, ExclusiveLock); });
}

}  // namespace rinse::pg
