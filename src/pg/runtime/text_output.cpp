#include "pg/runtime/text_output.h"

#include "pg/runtime/boundary.h"
#include "pg/runtime/override.h"

extern "C" {
#include <miscadmin.h>
#include <utils/bytea.h>
#include <utils/float.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {

TextOutput::TextOutput(Oid type, MemoryContext context) {
  call([&] {
    base_type_ = getBaseType(type);
    Oid output = InvalidOid;
    bool is_varlena = false;
    getTypeOutputInfo(base_type_, &output, &is_varlena);
    fmgr_info_cxt(output, &function_, context);
    utc_ = pg_tzset("GMT");
  });
}

std::string_view TextOutput::print(Datum datum) {
  // These two as their casts to text give them.
  if (base_type_ == BOOLOID) return DatumGetBool(datum) ? "true" : "false";
  if (base_type_ == BPCHAROID) {
    const std::string_view padded = text_of(datum);
    return padded.substr(0, padded.find_last_not_of(' ') + 1);
  }
  const Override<int> dates(DateStyle, USE_ISO_DATES);
  const Override<int> intervals(IntervalStyle, INTSTYLE_POSTGRES);
  const Override<int> floats(extra_float_digits, 1);
  const Override<int> binary(bytea_output, BYTEA_OUTPUT_HEX);
  const Override<pg_tz*> zone(session_timezone, utc_);
  return to_utf8(call([&] { return OutputFunctionCall(&function_, datum); }));
}

}  // namespace rinse::pg
