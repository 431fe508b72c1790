#include "core/semantics/reading_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/parse/boolean.h"
#include "core/parse/codes.h"
#include "core/parse/missing.h"
#include "core/parse/plain.h"
#include "core/parse/quantity.h"
#include "core/profile/tally.h"
#include "core/text/fold.h"

namespace rinse::semantics {
namespace {

template <typename T>
Read<T> refused(std::string fault) {
  return {T(), std::move(fault)};
}

template <typename T>
Read<T> refused(parse::Reason reason) {
  return {T(), std::string(explain(reason)), reason};
}

template <typename T>
Read<TypedValue> as_typed(Read<T> read) {
  return {read.value, std::move(read.fault), read.reason};
}

// Sums often leave their currency out, and zero is the same on any scale.
std::string fault_of_unit(std::string_view value, const parse::Number& number,
                          const std::string& usual) {
  const std::string own = unit_of(value, number);
  if (usual_name_of(own) == usual_name_of(usual)) return {};
  if (!number.currency && number.digit_count == 0) return {};
  if (own.empty()) return usual == "%" ? "it has no %, unlike the column's numbers" : "";
  if (usual.empty()) return fmt::format("it is in {}, unlike the column's numbers", own);
  return fmt::format("it is in {}, and the column in {}", own, usual);
}

Read<TypedValue> as_whole(std::string_view value, const Reader& reader, ReadsAs type) {
  const Read<parse::Number> number = reader.number(value);
  if (!number) return as_typed(number);
  if (reader.spelling != Spelling::any && number.value.fractional &&
      is_digits_around(value, "Ee")) {
    return refused<TypedValue>("it is written as a code is");
  }
  const std::optional<int64_t> whole = number.value.to_int64();
  if (whole && (type == ReadsAs::bigint || std::in_range<int32_t>(*whole))) return {*whole};
  return refused<TypedValue>(number.value.whole_digits() > 9 && number.value.scale() == 0
                                 ? "it is out of range"
                                 : "it has a fraction");
}

Read<TypedValue> as_moment(std::string_view value, const Reader& reader, ReadsAs type) {
  const Read<parse::Timestamp> moment = reader.moment(value);
  if (!moment) return as_typed(moment);
  if (type == ReadsAs::date && moment.value.time.microseconds != 0) {
    return refused<TypedValue>("it has a time of day");
  }
  if (moment.value.has_zone() == (type == ReadsAs::timestamptz)) return {moment.value};
  return refused<TypedValue>(moment.value.has_zone() ? "it has a time zone"
                                                     : "it has no time zone");
}

}  // namespace

ReadsAs reads_as_for(std::string_view sql_type) {
  if (sql_type == "smallint") return ReadsAs::integer;
  if (sql_type == "real" || sql_type == "double precision" || sql_type == "money") {
    return ReadsAs::numeric;
  }
  const bool is_known = std::ranges::count(Choices<ReadsAs>::names, sql_type) > 0;
  return is_known ? choose<ReadsAs>(sql_type) : ReadsAs::text;
}

Read<parse::Number> Reader::number(std::string_view value) const {
  parse::NumberOptions options(conventions.decimal_mark);
  options.either_mark = mixed;
  const auto number = parse::read_number(value, options);
  if (!number) return refused<parse::Number>(number.reason);
  if (options.mark == parse::DecimalMark::unknown && has_two_readings(value)) {
    return refused<parse::Number>("its mark may be for decimals or thousands");
  }
  if (spelling == Spelling::usual && (number->in_words || is_written_as_code(value, *number))) {
    return refused<parse::Number>("it is written as a code is");
  }
  if (spelling == Spelling::verbatim && number->to_string() != parse::trimmed(value)) {
    return refused<parse::Number>(
        "the column holds labels or lists, and as a number it would change");
  }
  return {*number, unit ? fault_of_unit(value, *number, *unit) : std::string()};
}

parse::DateOptions Reader::date_options() const {
  parse::DateOptions options{.order = conventions.date_order, .words = words};
  options.first_year = conventions.first_year.value_or(options.first_year);
  return options;
}

Read<parse::Timestamp> Reader::moment(std::string_view value) const {
  if (value.size() == 10 && value[4] == '-' && value[7] == '-') {
    if (const auto date = parse::read_date(value, date_options())) return {{*date, {}, false, {}}};
  }
  const auto moment = parse::read_timestamp(value, date_options());
  if (!moment) return refused<parse::Timestamp>(moment.reason);
  if (mixed || !has_other_order(value, moment->date, conventions.date_order)) return {*moment};
  return refused<parse::Timestamp>(
      fmt::format("it is not in the order {}", name_of(conventions.date_order)));
}

Read<parse::Time> Reader::time(std::string_view value) const {
  const auto time = parse::read_time(value, date_options());
  if (!time) return refused<parse::Time>(time.reason);
  if (value.find_first_not_of("0123456789:.") == std::string_view::npos) return {*time};
  if (parse::temporal_kind(value) == parse::Temporal::timestamp) {
    return refused<parse::Time>("it has a date");
  }
  const auto on_a_day = parse::read_timestamp(fmt::format("2000-01-01 {}", value));
  const bool has_zone =
      on_a_day ? on_a_day->has_zone() : on_a_day.reason == parse::Reason::ambiguous_zone;
  return has_zone ? refused<parse::Time>("it has a time zone") : Read<parse::Time>{*time};
}

Read<TypedValue> Reader::read(std::string_view value, ReadsAs type) const {
  switch (type) {
    case ReadsAs::integer:
    case ReadsAs::bigint: return as_whole(value, *this, type);
    case ReadsAs::numeric: return as_typed(number(value));
    case ReadsAs::date:
    case ReadsAs::timestamp:
    case ReadsAs::timestamptz: return as_moment(value, *this, type);
    case ReadsAs::time: return as_typed(time(value));
    case ReadsAs::boolean: {
      const auto truth = parse::read_boolean(value);
      return truth ? Read<TypedValue>{*truth} : refused<TypedValue>(truth.reason);
    }
    case ReadsAs::uuid: {
      const parse::Reason reason = parse::check_uuid(value);
      if (reason != parse::Reason::none) return refused<TypedValue>(reason);
      return {parse::trimmed(value)};
    }
    default: return {value};
  }
}

std::string printed(const TypedValue& value, ReadsAs type) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "t" : "f";
  if (const auto* whole = std::get_if<int64_t>(&value)) return std::to_string(*whole);
  if (const auto* number = std::get_if<parse::Number>(&value)) return number->to_string();
  if (const auto* time = std::get_if<parse::Time>(&value)) return time->to_string();
  if (const auto* moment = std::get_if<parse::Timestamp>(&value)) {
    return type == ReadsAs::date ? moment->date.to_string() : moment->to_string();
  }
  const std::string_view text = std::get<std::string_view>(value);
  return type == ReadsAs::uuid ? text::fold(text) : std::string(text);
}

bool is_missing_among_typed(std::string_view value) {
  const parse::Missing missingness = parse::missing(value);
  return missingness == parse::Missing::sure ||
         (missingness == parse::Missing::doubtful && profile::is_word(value));
}

std::string unit_of(std::string_view value, const parse::Number& number) {
  if (number.percent) return "%";
  if (!number.currency) return {};
  std::string currency = parse::currency_in(parse::Plain(value).text());
  if (currency.ends_with('$')) std::ranges::transform(currency, currency.begin(), ascii::to_upper);
  return currency;
}

std::string_view usual_name_of(std::string_view unit) {
  constexpr std::pair<std::string_view, std::string_view> signs[] = {
      {"$", "USD"}, {"US$", "USD"}, {"€", "EUR"},  {"euro", "EUR"}, {"euros", "EUR"}, {"£", "GBP"},
      {"¥", "JPY"}, {"円", "JPY"},  {"R$", "BRL"}, {"₹", "INR"},    {"rs", "INR"}};
  for (const auto& [sign, code] : signs) {
    if (unit == sign) return code;
  }
  return unit;
}

std::optional<size_t> plain_decimals(std::string_view value) {
  if (value.starts_with('-')) value.remove_prefix(1);
  size_t point = 0;
  for (size_t at = 0; at < value.size(); ++at) {
    if (ascii::is_digit(value[at])) continue;
    if (value[at] != '.' || at == 0 || point > 0) return std::nullopt;
    point = at;
  }
  if (value.empty()) return std::nullopt;
  return point > 0 ? value.size() - point - 1 : 0;
}

bool has_two_readings(std::string_view number) {
  const size_t mark = number.find_last_of(".,");
  if (mark == std::string_view::npos) return false;
  const size_t end = std::min(number.find_first_not_of("0123456789", mark + 1), number.size());
  if (end - mark != 4 && ascii::only(number)) return false;
  const auto with_point = parse::read_number(number, parse::DecimalMark::point);
  const auto with_comma = parse::read_number(number, parse::DecimalMark::comma);
  return with_point && with_comma && with_point->exponent != with_comma->exponent;
}

bool is_written_as_code(std::string_view value, const parse::Number& number) {
  if (number.leading_zero) return true;
  if (!number.is_integer()) return false;
  const bool is_phone = number.whole_digits() > 6 && parse::trimmed(value).starts_with('+');
  return is_phone || number.whole_digits() > 18;
}

bool is_digits_around(std::string_view value, std::string_view marks) {
  constexpr std::string_view digits = "0123456789";
  const size_t at = value.find_first_not_of(digits);
  return at > 0 && at < value.size() - 1 && at == value.find_last_not_of(digits) &&
         marks.find(value[at]) != std::string_view::npos;
}

bool has_other_order(std::string_view value, const parse::Date& date, parse::DateOrder order) {
  if (order == parse::DateOrder::unknown) return false;
  const int expected = order == parse::DateOrder::dmy   ? date.day
                       : order == parse::DateOrder::mdy ? date.month
                                                        : date.year % 100;
  int first = -1;
  std::from_chars(value.begin(), value.end(), first);
  if (first == expected || first == date.year) return false;
  // What the reader makes of it by itself, if anything, is in the only order that it can have.
  parse::DateOrderEvidence evidence;
  evidence.add(value);
  const auto alone = parse::read_date(value);
  return alone && alone->day == date.day && alone->month == date.month &&
         evidence.order() != parse::DateOrder::unknown && evidence.order() != order;
}

}  // namespace rinse::semantics
