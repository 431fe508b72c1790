#include "pg/runtime/rows.h"

#include <fmt/core.h>

#include "core/base/host.h"

extern "C" {
#include <access/htup_details.h>
#include <funcapi.h>
#include <miscadmin.h>
}

namespace rinse::pg {
namespace {

struct Fields {
  Datum* datums;
  bool* nulls;
};

Fields lay_out(TupleDesc shape, std::span<const Value> values) {
  const auto count = static_cast<size_t>(shape->natts);
  auto* datums = static_cast<Datum*>(allocate(count * (sizeof(Datum) + sizeof(bool))));
  auto* nulls = reinterpret_cast<bool*>(datums + count);
  for (size_t i = 0; i < count; ++i) {
    const Value value = i < values.size() ? values[i] : Value();
    const Form_pg_attribute field = TupleDescAttr(shape, i);
    if (!value.null && value.type != field->atttypid) {
      throw Error(ERRCODE_DATATYPE_MISMATCH,
                  fmt::format("result column {} does not have the type that pg_rinse gives it",
                              in_quotes(NameStr(field->attname))),
                  "Run ALTER EXTENSION pg_rinse UPDATE.");
    }
    datums[i] = value.datum;
    nulls[i] = value.null;
  }
  return {datums, nulls};
}

// Only the result goes into `context`: a LATERAL call must not grow the query's memory.
TupleDesc declared_shape(FunctionCallInfo info, MemoryContext context) {
  TupleDesc declared = call([&] {
    Oid type = InvalidOid;
    TupleDesc shape = nullptr;
    if (get_call_result_type(info, &type, &shape) != TYPEFUNC_COMPOSITE) {
      shape = CreateTemplateTupleDesc(1);
      TupleDescInitEntry(shape, 1, "value", type, -1, 0);
    }
    return shape;
  });
  const InContext lasting(context);
  return call([&] { return CreateTupleDescCopy(declared); });
}

}  // namespace

TupleDesc result_shape(Args args) {
  TupleDesc shape = declared_shape(args.info(), args.info()->flinfo->fn_mcxt);
  return call([&] { return BlessTupleDesc(shape); });
}

Value row(TupleDesc shape, std::initializer_list<Value> fields) {
  const Fields laid_out = lay_out(shape, {fields.begin(), fields.size()});
  return {call([&] {
            return HeapTupleGetDatum(heap_form_tuple(shape, laid_out.datums, laid_out.nulls));
          }),
          shape->tdtypeid};
}

Rows::Rows(Args args) {
  auto* result = reinterpret_cast<ReturnSetInfo*>(args.info()->resultinfo);
  if (result == nullptr || !IsA(result, ReturnSetInfo) ||
      (result->allowedModes & SFRM_Materialize) == 0) {
    throw Error(ERRCODE_FEATURE_NOT_SUPPORTED,
                "set-valued function called in context that cannot accept a set",
                "Call it in the FROM clause.");
  }
  shape_ = declared_shape(args.info(), result->econtext->ecxt_per_query_memory);
  const InContext query(result->econtext->ecxt_per_query_memory);
  const bool random_access = (result->allowedModes & SFRM_Materialize_Random) != 0;
  store_ = call([&] { return tuplestore_begin_heap(random_access, false, work_mem); });
  result->returnMode = SFRM_Materialize;
  result->setResult = store_;
  result->setDesc = shape_;
}

void Rows::add(std::span<const Value> fields) {
  const Fields laid_out = lay_out(shape_, fields);
  call([&] { tuplestore_putvalues(store_, shape_, laid_out.datums, laid_out.nulls); });
  scratch_.reset();
  check_interrupts();
}

}  // namespace rinse::pg
