#include "pg/store/reference.h"

#include <fmt/core.h>

#include "pg/runtime/function.h"
#include "pg/sql/source.h"
#include "pg/store/store.h"

extern "C" {
#include <access/htup_details.h>
#include <catalog/namespace.h>
#include <commands/trigger.h>
#include <miscadmin.h>
#include <utils/acl.h>
#include <utils/builtins.h>
#include <utils/lsyscache.h>
#include <utils/rel.h>
#include <utils/syscache.h>
#include <utils/varlena.h>
}

namespace rinse::pg {
namespace {

using store::column_bits;

Oid relation_of(Datum reference) { return DatumGetInt64(reference) >> column_bits; }
AttrNumber column_of(Datum reference) { return static_cast<AttrNumber>(DatumGetInt64(reference)); }

Oid reference_type() {
  const Oid schema = store::schema();
  return call([&] {
    return GetSysCacheOid2(TYPENAMENSP, Anum_pg_type_oid, CStringGetDatum("reference"),
                           ObjectIdGetDatum(schema));
  });
}

// Null when the table or column is gone.
const char* name_of(Datum reference) {
  return call([&]() -> const char* {
    const Oid relation = relation_of(reference);
    const char* name = get_rel_name(relation);
    const char* schema = get_namespace_name(get_rel_namespace(relation));
    if (name == nullptr || schema == nullptr) return nullptr;
    const char* table = quote_qualified_identifier(schema, name);
    if (column_of(reference) == 0) return table;
    const char* column = get_attname(relation, column_of(reference), true);
    if (column == nullptr || get_attnum(relation, column) == InvalidAttrNumber) return nullptr;
    return psprintf("%s.%s", table, quote_identifier(column));
  });
}

}  // namespace

Value store::reference(Oid relation, int column_number) {
  return {Int64GetDatum(int64_t{relation} << column_bits | column_number), reference_type()};
}

// A name that is not found gives a reference to nothing, since a dump may leave tables out.
RINSE_FUNCTION(reference_in) {
  const char* text = args.pointer<char>(0);
  List* names = NIL;
  const bool well_formed = call([&] { return SplitIdentifierString(pstrdup(text), '.', &names); });
  if (std::string_view(text) == "-") return store::reference(InvalidOid);
  if (!well_formed || list_length(names) < 2 || list_length(names) > 3) {
    throw Error(ERRCODE_INVALID_TEXT_REPRESENTATION,
                fmt::format("invalid reference {}", in_quotes(to_utf8(text))),
                "Write schema.table or schema.table.column.");
  }
  const auto name = [&](int index) { return static_cast<char*>(list_nth(names, index)); };
  const Oid relation =
      call([&] { return get_relname_relid(name(1), get_namespace_oid(name(0), true)); });
  if (list_length(names) == 2) return store::reference(relation);
  const AttrNumber column = call([&] { return get_attnum(relation, name(2)); });
  return column > 0 ? store::reference(relation, column) : store::reference(InvalidOid);
}

RINSE_FUNCTION(reference_out) {
  const char* name = name_of(args.datum(0));
  return pointer(name != nullptr ? name : c_string("-"));
}

RINSE_FUNCTION(role_reference_in) {
  const char* name = args.pointer<const char>(0);
  return oid(call([&] { return get_role_oid(name, true); }));
}

// No role has an empty name.
RINSE_FUNCTION(role_reference_out) {
  const Oid role = args.oid(0);
  const char* name = call([&] { return GetUserNameFromId(role, true); });
  return {CStringGetDatum(name != nullptr ? name : c_string("")), CSTRINGOID};
}

RINSE_FUNCTION(admit_references) {
  if (!CALLED_AS_TRIGGER(args.info())) {
    throw Error(ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED, "admit_references is a trigger");
  }
  const auto& trigger = *reinterpret_cast<TriggerData*>(args.info()->context);
  TupleDesc shape = RelationGetDescr(trigger.tg_relation);
  const Oid type = reference_type();
  for (int i = 0; i < shape->natts; ++i) {
    if (TupleDescAttr(shape, i)->atttypid != type) continue;
    bool null = false;
    const Datum reference = heap_getattr(trigger.tg_trigtuple, i + 1, shape, &null);
    if (null) continue;
    if (name_of(reference) == nullptr) return pointer(nullptr);
    Source(relation_of(reference)).require_ownership();
  }
  return pointer(trigger.tg_trigtuple);
}

}  // namespace rinse::pg
