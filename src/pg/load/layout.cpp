#include "pg/load/layout.h"

#include "pg/runtime/boundary.h"

extern "C" {
#include <access/htup_details.h>
#include <utils/datum.h>
}

namespace rinse::pg::load {

Row Layout::unpack(const Value& composite) const {
  call([&] {
    HeapTupleData tuple{};
    tuple.t_data = DatumGetHeapTupleHeaderCopy(composite.datum);
    tuple.t_len = HeapTupleHeaderGetDatumLength(tuple.t_data);
    heap_deform_tuple(&tuple, slot_.tts_tupleDescriptor, slot_.tts_values, slot_.tts_isnull);
  });
  Row row;
  for (const SourceColumn& column : table_.columns())
    row.push_back(field(slot_, column.number - 1));
  return row;
}

Value Layout::pack(std::span<const Value> row) const {
  return {call([&slot = slot_of(row)] { return ExecFetchSlotHeapTupleDatum(&slot); }),
          table_.shape()->tdtypeid};
}

TupleTableSlot& Layout::slot_of(std::span<const Value> row) const {
  for (size_t i = 0; i < row.size(); ++i) set_field(slot_, table_.columns()[i].number - 1, row[i]);
  return slot_;
}

bool Layout::same(std::span<const Value> a, std::span<const Value> b, size_t column) const {
  if (a.empty() || b.empty()) return false;
  if (a[column].null || b[column].null) return a[column].null == b[column].null;
  const FormData_pg_attribute& attribute = table_.attribute(table_.columns()[column]);
  return call([&] {
    return datum_image_eq(a[column].datum, b[column].datum, attribute.attbyval, attribute.attlen);
  });
}

}  // namespace rinse::pg::load
