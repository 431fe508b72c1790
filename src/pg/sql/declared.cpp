#include "pg/sql/declared.h"

#include "pg/runtime/boundary.h"

extern "C" {
#include <access/htup_details.h>
#include <access/relation.h>
#include <catalog/pg_index.h>
#include <utils/lsyscache.h>
#include <utils/rel.h>
#include <utils/syscache.h>
}

namespace rinse::pg {
namespace {

using Type = discover::Declared::Type;

Type type_of(const FormData_pg_attribute& column) {
  // Under such a collation, texts that differ may be equal.
  if (OidIsValid(column.attcollation) && !get_collation_isdeterministic(column.attcollation)) {
    return Type::other;
  }
  switch (const Oid type = getBaseType(column.atttypid)) {
    case TEXTOID:
    case VARCHAROID:
    case BPCHAROID: return Type::text;
    case INT2OID:
    case INT4OID:
    case INT8OID: return Type::integer;
    case NUMERICOID: return Type::numeric;
    case FLOAT4OID: return Type::real;
    case FLOAT8OID: return Type::double_precision;
    case DATEOID: return Type::date;
    case TIMESTAMPOID: return Type::timestamp;
    case TIMESTAMPTZOID: return Type::timestamptz;
    case TIMEOID: return Type::time;
    case BOOLOID:
    case UUIDOID: return Type::label;
    default:
      if (type_is_enum(column.atttypid)) return Type::label;
      // A row is NULL when its fields are, which its text does not show.
      return type_is_rowtype(type) ? Type::row : Type::other;
  }
}

bool has_unique_index(Relation relation, int column) {
  bool found = false;
  const List* indexes = RelationGetIndexList(relation);
  for (int i = 0; i < list_length(indexes) && !found; ++i) {
    HeapTuple tuple = SearchSysCache1(INDEXRELID, ObjectIdGetDatum(list_nth_oid(indexes, i)));
    if (!HeapTupleIsValid(tuple)) continue;
    const auto* index = reinterpret_cast<Form_pg_index>(GETSTRUCT(tuple));
    found = index->indisunique && index->indisvalid && index->indnkeyatts == 1 &&
            index->indkey.values[0] == column &&
            heap_attisnull(tuple, Anum_pg_index_indpred, nullptr);
    ReleaseSysCache(tuple);
  }
  return found;
}

}  // namespace

std::vector<discover::Declared> declarations_of(const Source& source,
                                                std::span<const SourceColumn> columns) {
  std::vector<discover::Declared> declared(columns.size());
  call([&] {
    Relation relation = relation_open(source.oid(), NoLock);
    for (size_t i = 0; i < columns.size(); ++i) {
      const Form_pg_attribute column = TupleDescAttr(relation->rd_att, columns[i].number - 1);
      declared[i] = {type_of(*column), column->attnotnull,
                     has_unique_index(relation, columns[i].number)};
    }
    relation_close(relation, NoLock);
  });
  return declared;
}

}  // namespace rinse::pg
