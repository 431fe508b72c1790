#include "pg/sql/table.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/runtime/context.h"
#include "pg/runtime/notice.h"
#include "pg/sql/query.h"
#include "pg/sql/statement.h"
#include "pg/store/side_table.h"

extern "C" {
#include <access/relation.h>
#include <miscadmin.h>
#include <rewrite/rewriteHandler.h>
#include <storage/lmgr.h>
#include <utils/acl.h>
#include <utils/lsyscache.h>
#include <utils/rel.h>
}

namespace rinse::pg {

Place Place::in(const TupleTableSlot& row, int index) {
  return {DatumGetObjectId(row.tts_values[index]),
          *reinterpret_cast<ItemPointer>(DatumGetPointer(row.tts_values[index + 1]))};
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

bool Table::has_index_on(const std::vector<SourceColumn>& key) const {
  std::vector<Value> numbers;
  for (const SourceColumn& column : key) numbers.emplace_back(column.number);
  return sql::execute(
             R"(SELECT FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid
                     JOIN pg_am am ON am.oid = c.relam AND am.amname IN ('btree', 'hash'),
                     LATERAL (SELECT (indkey::int2[])[:indnkeyatts - 1]::int4[]) k (numbers)
                   WHERE indrelid = $1 AND indisvalid AND indpred IS NULL
                     AND (numbers[:cardinality($2)] @> $2 OR indisunique AND numbers <@ $2))",
             {pg::oid(oid()), array(numbers, INT4OID)}) > 0;
}

void Table::ensure_index(const std::vector<SourceColumn>& key, std::string_view purpose) const {
  if (has_index_on(key)) return;
  lock(Lock::companions);
  if (has_index_on(key)) return;
  store::alter(*this, [&] {
    sql::execute(fmt::format("CREATE INDEX ON {} ({})", sql_name(), column_list(key)));
  });
  notice(fmt::format("created an index on {} ({}) for {}", in_quotes(name()), column_list(key),
                     purpose));
}

void Table::lock(Lock purpose) const {
  call([&] {
    LockDatabaseObject(RelationRelationId, oid(), static_cast<uint16>(purpose), ExclusiveLock);
  });
}

}  // namespace rinse::pg
