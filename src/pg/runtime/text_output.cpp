#include "pg/runtime/text_output.h"

#include <charconv>
#include <optional>

#include "pg/runtime/boundary.h"
#include "pg/runtime/context.h"
#include "pg/runtime/override.h"

extern "C" {
#include <common/shortest_dec.h>
#include <miscadmin.h>
#include <utils/bytea.h>
#include <utils/date.h>
#include <utils/datetime.h>
#include <utils/float.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {
namespace {

// Enough for any of the types below.
char* room_to_print() { return static_cast<char*>(allocate(64)); }

std::string_view print_integer(int64_t number) {
  char* text = room_to_print();
  return {text, std::to_chars(text, text + 64, number).ptr};
}

std::optional<std::string_view> print_date(DateADT date) {
  if (DATE_NOT_FINITE(date)) return std::nullopt;
  pg_tm parts{};
  j2date(date + POSTGRES_EPOCH_JDATE, &parts.tm_year, &parts.tm_mon, &parts.tm_mday);
  char* text = room_to_print();
  EncodeDateOnly(&parts, USE_ISO_DATES, text);
  return text;
}

std::optional<std::string_view> print_timestamp(Timestamp moment, bool with_zone) {
  pg_tm parts{};
  fsec_t fraction = 0;
  if (TIMESTAMP_NOT_FINITE(moment) ||
      timestamp2tm(moment, nullptr, &parts, &fraction, nullptr, nullptr) != 0) {
    return std::nullopt;
  }
  parts.tm_isdst = 0;
  char* text = room_to_print();
  EncodeDateTime(&parts, fraction, with_zone, 0, nullptr, USE_ISO_DATES, text);
  return text;
}

// What the output functions of the commonest types do, without their settings, their lookup of the
// time zone and their copy. Nothing here can raise an error.
std::optional<std::string_view> print_directly(Oid type, Datum datum) {
  switch (type) {
    case INT2OID: return print_integer(DatumGetInt16(datum));
    case INT4OID: return print_integer(DatumGetInt32(datum));
    case INT8OID: return print_integer(DatumGetInt64(datum));
    case DATEOID: return print_date(DatumGetDateADT(datum));
    case TIMESTAMPOID: return print_timestamp(DatumGetTimestamp(datum), false);
    case TIMESTAMPTZOID: return print_timestamp(DatumGetTimestampTz(datum), true);
    case FLOAT8OID: {
      char* text = room_to_print();
      return std::string_view(text, double_to_shortest_decimal_bufn(DatumGetFloat8(datum), text));
    }
    default: return std::nullopt;
  }
}

}  // namespace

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
  if (const auto text = print_directly(base_type_, datum)) return *text;
  const Override<int> dates(DateStyle, USE_ISO_DATES);
  const Override<int> intervals(IntervalStyle, INTSTYLE_POSTGRES);
  const Override<int> floats(extra_float_digits, 1);
  const Override<int> binary(bytea_output, BYTEA_OUTPUT_HEX);
  const Override<pg_tz*> zone(session_timezone, utc_);
  return to_utf8(call([&] { return OutputFunctionCall(&function_, datum); }));
}

}  // namespace rinse::pg
