#include "pg/sql/declared.h"

#include <map>

#include "pg/runtime/boundary.h"
#include "pg/runtime/encoding.h"
#include "pg/sql/query.h"

extern "C" {
#include <utils/builtins.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {
namespace {

using Type = semantics::Declared::Type;

Type type_of(Oid declared) {
  switch (const Oid type = getBaseType(declared)) {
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
      if (type_is_enum(declared)) return Type::label;
      // A row is NULL when its fields are, which its text does not show.
      return type_is_rowtype(type) ? Type::row : Type::other;
  }
}

}  // namespace

std::string recorded_type(Oid type) {
  std::string_view name = to_utf8(call([&]() -> const char* {
    char category = 0;
    bool preferred = false;
    get_type_category_preferred(type, &category, &preferred);
    return category == TYPCATEGORY_STRING ? "text" : format_type_be_qualified(getBaseType(type));
  }));
  constexpr std::string_view built_in = "pg_catalog.";
  if (name.starts_with(built_in)) name.remove_prefix(built_in.size());
  return std::string(name);
}

semantics::Declared declaration_of_type(Oid type) {
  return {.type = call([&] { return type_of(type); }), .sql_type = recorded_type(type)};
}

std::vector<semantics::Declared> declarations_of(const Source& source,
                                                 std::span<const SourceColumn> columns) {
  std::map<int, semantics::Declared> all;
  for (const auto& [number, not_null, collation, unique, is_key, is_automatic, refers] :
       sql::query<int, bool, Oid, bool, bool, bool, bool>(
           R"(SELECT attnum, attnotnull, attcollation, is_key IS NOT NULL, is_key IS TRUE,
                     attidentity <> '' OR coalesce(pg_get_expr(adbin, adrelid), '')
                       ~ '^(nextval|now|CURRENT_|LOCALTIME|\w+_timestamp|(\w+\.)?(gen_random_)?uuid)',
                     EXISTS (SELECT FROM pg_constraint
                             WHERE conrelid = $1 AND contype = 'f' AND attnum = ANY (conkey))
              FROM pg_attribute LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum),
                LATERAL (SELECT bool_or(indisprimary) FROM pg_index
                         WHERE indrelid = $1 AND indisunique AND indisvalid AND indnkeyatts = 1
                           AND indkey[0] = attnum AND indpred IS NULL) i (is_key)
              WHERE attrelid = $1 AND attnum > 0)",
           {oid(source.oid())})) {
    // Under such a collation, texts that differ may be equal.
    const Oid rules = collation;
    const bool is_loose =
        rules != InvalidOid && !call([&] { return get_collation_isdeterministic(rules); });
    all[number] = {
        is_loose ? Type::other : Type::text, not_null, unique, {}, is_key, is_automatic, refers};
  }
  std::vector<semantics::Declared> declared;
  for (const SourceColumn& column : columns) {
    semantics::Declared& one = declared.emplace_back(all[column.number]);
    if (one.type == Type::text) one.type = call([&] { return type_of(column.type); });
    one.sql_type = recorded_type(column.type);
  }
  return declared;
}

}  // namespace rinse::pg
