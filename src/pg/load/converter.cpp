#include "pg/load/converter.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <iterator>

#include "core/base/ascii.h"
#include "core/column/cell.h"
#include "core/load/spelling.h"
#include "core/parse/boolean.h"
#include "core/parse/missing.h"
#include "core/parse/plain.h"
#include "pg/runtime/boundary.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/subtransaction.h"

extern "C" {
#include <catalog/pg_type.h>
#include <parser/parse_coerce.h>
#include <utils/builtins.h>
#include <utils/cash.h>
#include <utils/date.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg::load {
namespace {

using rinse::load::is_blank;
using rinse::load::is_cut_by_spreadsheet;
using rinse::load::is_servers_spelling;
using rinse::load::places_needed;

// The scale of numeric(p, s), which is negative for some from version 15 on.
int scale_in(int32_t typmod) { return (((typmod - VARHDRSZ) & 0x7ff) ^ 1024) - 1024; }

// The amount, if this is just how the server prints it under its lc_monetary.
std::optional<Cash> printed_money(std::string_view text) {
  std::string digits = text.find_first_of("-(") == std::string_view::npos ? "" : "-";
  std::copy_if(text.begin(), text.end(), std::back_inserter(digits), ascii::is_digit);
  Cash amount = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), amount);
  const Datum printed = call([&] { return DirectFunctionCall1(cash_out, CashGetDatum(amount)); });
  return to_utf8(DatumGetCString(printed)) == text ? std::optional(amount) : std::nullopt;
}

}  // namespace

Conventions::Family family_of(Oid type) {
  switch (call([&] { return getBaseType(type); })) {
    case INT2OID:
    case INT4OID:
    case INT8OID:
    case NUMERICOID:
    case CASHOID:
    case FLOAT4OID:
    case FLOAT8OID: return Conventions::Family::number;
    case DATEOID:
    case TIMESTAMPOID:
    case TIMESTAMPTZOID: return Conventions::Family::date;
    default: return Conventions::Family::other;
  }
}

bool is_textual(Oid type) {
  return call([&] { return TypeCategory(type); }) == TYPCATEGORY_STRING;
}

Converter::Converter(const SourceColumn& column, const Conventions& conventions)
    : conventions_(conventions),
      type_(column.type),
      typmod_(column.typmod),
      base_type_(call([&] { return getBaseTypeAndTypmod(type_, &typmod_); })),
      type_name_(to_utf8(call([&] { return format_type_with_typemod(base_type_, typmod_); }))),
      input_(base_type_, typmod_),
      keeps_blanks_(is_textual(base_type_) || base_type_ == BYTEAOID) {
  // An empty tsvector or bit string is a value, unless it is a person who left the cell empty.
  if (!keeps_blanks_ && conventions.family == Conventions::Family::other && conventions.printed) {
    keeps_blanks_ = !try_in_subtransaction([&] { input_(""); });
  }
}

Converter::Complaint Converter::convert(Cell cell, Value& value) {
  value.type = type_;
  value.null = is_null(cell) || (!keeps_blanks_ && is_blank(cell));
  if (!value.null) {
    if (Complaint complaint = read(cell, value.datum)) return complaint;
  }
  if (type_ != base_type_) {
    call([&] { domain_check(value.datum, value.null, type_, &domain_cache_, home_); });
  }
  return std::nullopt;
}

Converter::Complaint Converter::read(std::string_view text, Datum& datum) {
  switch (base_type_) {
    case TEXTOID: datum = Value(text).datum; return std::nullopt;
    case INT2OID:
    case INT4OID:
    case INT8OID: return read_integer(text, datum);
    case NUMERICOID:
    case FLOAT4OID:
    case FLOAT8OID: return read_decimal(text, datum);
    case CASHOID: return read_money(text, datum);
    case DATEOID:
    case TIMESTAMPOID:
    case TIMESTAMPTZOID: return read_moment(text, datum);
    case TIMEOID: {
      const auto time = parse::read_time(text, conventions_.dates());
      if (!time) return misfit(explain(time.reason));
      if (parse::temporal_kind(text) == parse::Temporal::timestamp) return misfit("it has a date");
      datum = TimeADTGetDatum(time->microseconds);
      return check_precision(*time);
    }
    case BOOLOID: {
      const auto truth = parse::read_boolean(text);
      if (!truth) return misfit(explain(truth.reason));
      datum = BoolGetDatum(*truth);
      return std::nullopt;
    }
    case NAMEOID:
      if (to_server(text).size() >= NAMEDATALEN) return misfit("it is too long");
      break;
    case CHAROID:
      if (text.size() > 1 && text.front() != '\\') return misfit("it is too long");
      break;
    default: break;
  }
  datum = input_(keeps_blanks_ ? text : parse::trimmed(text));
  return std::nullopt;
}

Converter::Complaint Converter::read_number(std::string_view text, parse::Number& number) const {
  const auto reading = parse::read_number(text, conventions_.numbers());
  if (!reading) return misfit(explain(reading.reason));
  if (conventions_.leaves_open(text)) return misfit("its mark may be for decimals or thousands");
  const bool whole =
      base_type_ == INT8OID || (base_type_ == NUMERICOID && typmod_ >= 0 && scale_in(typmod_) == 0);
  if (whole && is_cut_by_spreadsheet(text, *reading)) {
    return misfit("its exponent stands for digits that may have been lost");
  }
  number = *reading;
  return std::nullopt;
}

Converter::Complaint Converter::read_integer(std::string_view text, Datum& datum) const {
  int64_t integer = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), integer);
  if (error != std::errc() || end != text.end()) {
    parse::Number number;
    if (Complaint complaint = read_number(text, number)) return complaint;
    if (places_needed(number) > 0) return misfit("it has a fraction");
    const std::optional<int64_t> whole = number.to_int64();
    if (!whole) return misfit("it is out of range");
    integer = *whole;
  }
  if ((base_type_ == INT2OID && !std::in_range<int16_t>(integer)) ||
      (base_type_ == INT4OID && !std::in_range<int32_t>(integer))) {
    return misfit("it is out of range");
  }
  datum = base_type_ == INT8OID ? Int64GetDatum(integer) : static_cast<Datum>(integer);
  return std::nullopt;
}

Converter::Complaint Converter::read_decimal(std::string_view text, Datum& datum) {
  const int scale = base_type_ == NUMERICOID && typmod_ >= 0 ? scale_in(typmod_) : INT32_MAX;
  const std::optional<size_t> decimals = rinse::load::plain_decimals(text);
  const bool may_be_group = decimals == 3U && conventions_.mark != parse::DecimalMark::point;
  if ((decimals && !may_be_group && std::cmp_less_equal(*decimals, scale)) ||
      is_servers_spelling(text)) {
    datum = input_(text);
    return std::nullopt;
  }
  parse::Number number;
  if (Complaint complaint = read_number(text, number)) return complaint;
  if (places_needed(number) > scale) return misfit("it would be rounded");
  datum = input_(number.to_string());
  return std::nullopt;
}

// The type's own input would round, and would read 12,5 as 125.
Converter::Complaint Converter::read_money(std::string_view text, Datum& datum) const {
  if (const std::optional<Cash> amount = printed_money(text)) {
    datum = CashGetDatum(*amount);
    return std::nullopt;
  }
  parse::Number number;
  if (Complaint complaint = read_number(text, number)) return complaint;
  const Datum exact = parsed(number.to_string(), NUMERICOID).datum;
  const bool kept = call([&] {
    datum = DirectFunctionCall1(numeric_cash, exact);
    const Datum stored = DirectFunctionCall1(cash_numeric, datum);
    return DatumGetBool(DirectFunctionCall2(numeric_eq, exact, stored));
  });
  return kept ? std::nullopt : misfit("it would be rounded");
}

Converter::Complaint Converter::read_moment(std::string_view text, Datum& datum) {
  const auto as_date = [](parse::Date date) {
    return DateADTGetDatum(date.days_since_1970() - (POSTGRES_EPOCH_JDATE - UNIX_EPOCH_JDATE));
  };
  constexpr size_t longest_without_time = 10;
  if (base_type_ == DATEOID && text.size() <= longest_without_time) {
    if (const auto date = parse::read_date(text, conventions_.dates())) {
      datum = as_date(*date);
      return std::nullopt;
    }
  }
  if (is_servers_spelling(text)) {
    datum = input_(text);
    return std::nullopt;
  }
  const auto moment = parse::read_timestamp(text, conventions_.dates());
  if (!moment) return misfit(explain(moment.reason));
  if (base_type_ == DATEOID) {
    datum = as_date(moment->date);
    return moment->time.microseconds == 0 ? std::nullopt : misfit("it has a time of day");
  }
  if (base_type_ == TIMESTAMPOID && moment->has_zone()) {
    // The instant is kept, as the cast from timestamptz keeps it.
    const Datum instant = parsed(moment->to_string(), TIMESTAMPTZOID).datum;
    datum = call([&] { return DirectFunctionCall1(timestamptz_timestamp, instant); });
  } else {
    datum = input_(moment->to_string());
  }
  return check_precision(moment->time);
}

Converter::Complaint Converter::check_precision(parse::Time time) const {
  int64_t unit = 1;
  for (int places = MAX_TIME_PRECISION; typmod_ >= 0 && places > typmod_; --places) unit *= 10;
  return time.microseconds % unit == 0 ? std::nullopt : misfit("it would be rounded");
}

Converter::Complaint Converter::misfit(std::string_view why) const {
  return fmt::format("does not fit {}: {}", type_name_, why);
}

}  // namespace rinse::pg::load
