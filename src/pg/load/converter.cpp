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
#include "pg/parse/dates.h"
#include "pg/runtime/boundary.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/subtransaction.h"
#include "pg/runtime/text_output.h"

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

std::string servers_currency() {
  const Datum printed = call([&] { return DirectFunctionCall1(cash_out, CashGetDatum(0)); });
  const std::string_view zero = to_utf8(DatumGetCString(printed));
  const auto number = parse::read_number(zero);
  return number ? semantics::unit_of(zero, *number) : "";
}

Oid innermost_type(Oid type) {
  return call([&] {
    Oid inner = getBaseType(type);
    for (const auto unwrap : {get_element_type, get_multirange_range, get_range_subtype}) {
      if (const Oid within = unwrap(inner); within != InvalidOid) inner = getBaseType(within);
    }
    return inner;
  });
}

}  // namespace

Oid item_type_of(Oid type) {
  const Oid inner = innermost_type(type);
  const bool needs_care = inner == DATEOID || inner == TIMESTAMPOID || inner == TIMESTAMPTZOID ||
                          inner == NUMERICOID || inner == TIMEOID;
  return needs_care && inner != call([&] { return getBaseType(type); }) ? inner : InvalidOid;
}

Conventions::Family family_of(Oid type) {
  const Oid items = item_type_of(type);
  if (items == NUMERICOID) return Conventions::Family::other;
  switch (items != InvalidOid ? items : call([&] { return getBaseType(type); })) {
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

struct Converter::Items {
  // In SQL's notation for arrays and ranges, numbers have a decimal point.
  Items(const SourceColumn& item, const Conventions& conventions)
      : converter(item, conventions.family == Conventions::Family::date ? conventions : of_sql),
        output(item.type) {}

  Conventions of_sql = Conventions::canonical(Conventions::Family::number);
  Converter converter;
  TextOutput output;
};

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
  if (base_type_ == CASHOID) currency_ = servers_currency();
  const Oid items = item_type_of(base_type_);
  if (items != InvalidOid && (typmod_ >= 0 || conventions.family == Conventions::Family::date)) {
    items_ = std::make_shared<Items>(SourceColumn{{}, 0, items, typmod_}, conventions);
  }
}

Converter::Complaint Converter::convert(Cell cell, Value& value) {
  value.type = type_;
  const std::vector<std::string>& stand_ins = conventions_.reader.conventions.missing;
  value.null = is_null(cell) || (!keeps_blanks_ && is_blank(cell)) ||
               (!stand_ins.empty() && profile::is_listed(cell, stand_ins)) ||
               (base_type_ == UUIDOID && stands_for_null(cell));
  if (!value.null) {
    Complaint complaint = items_ ? read_items(cell, value.datum) : read(cell, value.datum);
    if (!complaint && conventions_.stated_type != semantics::ReadsAs::text) {
      complaint = check_stated_type(cell);
    }
    // This is asked last, so that good values do not pay for it.
    if (complaint && !stands_for_null(cell)) return complaint;
    value.null = complaint.has_value();
  }
  if (type_ != base_type_) {
    call([&] { domain_check(value.datum, value.null, type_, &domain_cache_, home_); });
  }
  return std::nullopt;
}

bool Converter::stands_for_null(std::string_view text) const {
  const bool is_typed = !keeps_blanks_ && base_type_ != CHAROID;
  return (is_typed || conventions_.stated_type != semantics::ReadsAs::text) &&
         !conventions_.as_written && semantics::is_missing_among_typed(text) &&
         !rinse::load::is_promise(text);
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
      const auto time = conventions_.reader.time(text);
      if (!time) return misfit(time.fault);
      datum = TimeADTGetDatum(time.value.microseconds);
      return check_precision(time.value);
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

Converter::Complaint Converter::read_items(std::string_view text, Datum& datum) {
  Complaint complaint;
  const std::string plain = rinse::load::with_items_changed(text, [&](std::string_view item) {
    Datum read = 0;
    if (!complaint) complaint = items_->converter.read(item, read);
    return complaint ? std::string() : std::string(items_->output(read));
  });
  if (!complaint) datum = input_(plain);
  return complaint;
}

// Which order or mark an ambiguous value has makes no difference to whether it is of the type.
Converter::Complaint Converter::check_stated_type(std::string_view text) const {
  semantics::Reader reader = conventions_.reader;
  semantics::Conventions& own = reader.conventions;
  if (own.date_order == parse::DateOrder::unknown) own.date_order = parse::DateOrder::dmy;
  if (own.decimal_mark == parse::DecimalMark::unknown) own.decimal_mark = parse::DecimalMark::point;
  const semantics::ReadsAs type = conventions_.stated_type;
  const std::string fault = type == semantics::ReadsAs::timestamptz ? reader.moment(text).fault
                                                                    : reader.read(text, type).fault;
  if (fault.empty() || is_blank(text)) return std::nullopt;
  return fmt::format("is not read as {}, as set_column asks: {}", name_of(type), fault);
}

Converter::Complaint Converter::read_number(std::string_view text, parse::Number& number) const {
  const auto reading = conventions_.reader.number(text);
  if (!reading) return misfit(reading.fault);
  const bool whole =
      base_type_ == INT8OID || (base_type_ == NUMERICOID && typmod_ >= 0 && scale_in(typmod_) == 0);
  if (whole && is_cut_by_spreadsheet(text, reading.value)) {
    return misfit("its exponent stands for digits that may have been lost");
  }
  number = reading.value;
  return std::nullopt;
}

Converter::Complaint Converter::read_integer(std::string_view text, Datum& datum) const {
  int64_t integer = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), integer);
  if (error != std::errc() || end != text.end() || !conventions_.reader.takes_plain_numbers()) {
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
  const std::optional<size_t> decimals =
      conventions_.reader.takes_plain_numbers() ? semantics::plain_decimals(text) : std::nullopt;
  const bool may_be_group =
      decimals == 3U && conventions_.reader.conventions.decimal_mark != parse::DecimalMark::point;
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
  // The type has its own currency, whatever most of the column's values have.
  semantics::Reader reader = conventions_.reader;
  reader.unit.reset();
  const auto reading = reader.number(text);
  if (!reading) return misfit(reading.fault);
  const parse::Number& number = reading.value;
  const std::string unit = semantics::unit_of(text, number);
  if (!unit.empty() && semantics::usual_name_of(unit) != semantics::usual_name_of(currency_)) {
    return misfit(fmt::format("it is in {}, and lc_monetary has {}", unit, currency_));
  }
  const Datum exact = parsed(number.to_string(), NUMERICOID).datum;
  const bool kept = call([&] {
    datum = DirectFunctionCall1(numeric_cash, exact);
    const Datum stored = DirectFunctionCall1(cash_numeric, datum);
    return DatumGetBool(DirectFunctionCall2(numeric_eq, exact, stored));
  });
  return kept ? std::nullopt : misfit("it would be rounded");
}

Converter::Complaint Converter::read_moment(std::string_view text, Datum& datum) {
  const auto reading = conventions_.reader.moment(text);
  if ((!reading || text.size() > 10) && is_servers_spelling(text)) {
    datum = input_(text);
    return std::nullopt;
  }
  if (!reading) return misfit(reading.fault);
  const parse::Timestamp& moment = reading.value;
  if (base_type_ == DATEOID) {
    datum = date_datum(moment.date);
    return moment.time.microseconds == 0 ? std::nullopt : misfit("it has a time of day");
  }
  if (base_type_ == TIMESTAMPOID && moment.has_zone()) {
    // The instant is kept, as the cast from timestamptz keeps it.
    const Datum instant = parsed(moment.to_string(), TIMESTAMPTZOID).datum;
    datum = call([&] { return DirectFunctionCall1(timestamptz_timestamp, instant); });
  } else {
    datum = input_(moment.to_string());
  }
  return check_precision(moment.time);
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
