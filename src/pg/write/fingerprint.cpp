#include "pg/write/fingerprint.h"

#include "core/column/hash.h"
#include "pg/runtime/function.h"

extern "C" {
#include <access/htup_details.h>
#include <utils/typcache.h>
#include <utils/uuid.h>
}

namespace rinse::pg {
namespace {

uint64_t hash_number(int64_t number, uint64_t seed) {
  return hash({reinterpret_cast<const char*>(&number), sizeof(number)}, seed);
}

uint64_t hash_value(Datum datum, TextOutput& output, uint64_t seed) {
  switch (output.base_type()) {
    case BOOLOID: return hash_number(DatumGetBool(datum) ? 1 : 0, seed);
    case INT2OID: return hash_number(DatumGetInt16(datum), seed);
    case INT4OID:
    case FLOAT4OID:
    case DATEOID: return hash_number(DatumGetInt32(datum), seed);
    case INT8OID:
    case FLOAT8OID:
    case CASHOID:
    case TIMEOID:
    case TIMESTAMPOID:
    case TIMESTAMPTZOID: return hash_number(DatumGetInt64(datum), seed);
    case NUMERICOID:
    case BYTEAOID: return hash(bytes_of(datum), seed);
    case UUIDOID: return hash({DatumGetPointer(datum), UUID_LEN}, seed);
    default: return hash(output(datum), seed);
  }
}

// Takes apart the records of one call of rinse.row_fingerprint.
struct RecordReader {
  RecordReader(HeapTupleHeader sample, MemoryContext context) {
    const InContext lasting(context);
    shape = call([&] {
      return lookup_rowtype_tupdesc_copy(HeapTupleHeaderGetTypeId(sample),
                                         HeapTupleHeaderGetTypMod(sample));
    });
    datums = static_cast<Datum*>(allocate(shape->natts * sizeof(Datum)));
    nulls = static_cast<bool*>(allocate(shape->natts));
    values.resize(shape->natts);
    for (int i = 0; i < shape->natts; ++i) {
      const Form_pg_attribute attribute = TupleDescAttr(shape, i);
      if (!attribute->attisdropped) fingerprint.add_field(i, attribute->atttypid, context);
    }
  }

  TupleDesc shape;
  Datum* datums;
  bool* nulls;
  std::vector<Value> values;
  Fingerprint fingerprint;
};

}  // namespace

void Fingerprint::add_field(size_t place, Oid type, MemoryContext context) {
  fields_.push_back({place, TextOutput(type, context)});
}

uint64_t Fingerprint::of(std::span<const Value> row) {
  uint64_t sum = 0;
  for (Field& field : fields_) {
    const Value& value = row[field.place];
    sum = value.null ? sum * 31 + 1 : hash_value(value.datum, field.output, sum);
  }
  return sum;
}

void Fingerprint::print(std::span<const Value> row, std::string& text) {
  char digits[length];
  uint64_t bits = of(row);
  for (char& digit : digits) {
    digit = static_cast<char>('0' + (bits & 63));
    bits >>= 6;
  }
  text.append(digits, length);
}

RINSE_FUNCTION(row_fingerprint) {
  HeapTupleData tuple{};
  tuple.t_data = call([datum = args.datum(0)] { return DatumGetHeapTupleHeader(datum); });
  tuple.t_len = HeapTupleHeaderGetDatumLength(tuple.t_data);
  auto& reader = args.cached<RecordReader>(tuple.t_data, args.info()->flinfo->fn_mcxt);
  if (HeapTupleHeaderGetTypeId(tuple.t_data) != reader.shape->tdtypeid ||
      HeapTupleHeaderGetTypMod(tuple.t_data) != reader.shape->tdtypmod) {
    throw Error(ERRCODE_DATATYPE_MISMATCH,
                "rinse.row_fingerprint was given records of several types");
  }
  call([&] { heap_deform_tuple(&tuple, reader.shape, reader.datums, reader.nulls); });
  for (size_t i = 0; i < reader.values.size(); ++i) {
    reader.values[i].datum = reader.datums[i];
    reader.values[i].null = reader.nulls[i];
  }
  std::string text;
  reader.fingerprint.print(reader.values, text);
  return text;
}

}  // namespace rinse::pg
