#pragma once

#include <optional>
#include <string>
#include <variant>

#include "core/semantics/info.h"

// Reading one value as its column is read. The functions of core/parse take each value by itself;
// these also refuse one that would mean something else than the column's others.
namespace rinse::semantics {

// clang-format off
enum class ReadsAs : uint8_t {
  text, boolean, integer, bigint, numeric, date, time, timestamp, timestamptz, uuid,
};
// clang-format on

// The type through which values become those of a SQL type; `text` if there is no reader for it.
ReadsAs reads_as_for(std::string_view sql_type);

// Which ways to write a number are taken.
enum class Spelling : uint8_t {
  // Also those of codes: 007, 5k, +12025550143.
  any,
  usual,
  // Only that in which it would be printed again, as for a label or a list.
  verbatim,
};

template <typename T>
struct Read {
  explicit operator bool() const { return fault.empty(); }

  T value;
  // Why there is none, as a clause.
  std::string fault = {};
  // Set when the value is at fault by itself, whatever its column.
  parse::Reason reason = parse::Reason::none;
};

using TypedValue =
    std::variant<std::string_view, bool, int64_t, parse::Number, parse::Timestamp, parse::Time>;

struct Reader {
  Read<parse::Number> number(std::string_view value) const;
  Read<parse::Timestamp> moment(std::string_view value) const;
  Read<parse::Time> time(std::string_view value) const;
  // Refuses what the type would lose: a fraction, a zone or a time of day.
  Read<TypedValue> read(std::string_view value, ReadsAs type) const;

  // Whether -12.5 is just that.
  bool takes_plain_numbers() const {
    return spelling == Spelling::any && (!unit || unit->empty() || unit->front() != '%') &&
           (mixed || conventions.decimal_mark != parse::DecimalMark::comma);
  }
  parse::DateOptions date_options() const;

  Conventions conventions = {};
  // A currency, "%", or empty for bare numbers. Without one, any is taken.
  std::optional<std::string> unit = {};
  // Whether a value that can only have another order or mark is read by that one.
  bool mixed = false;
  Spelling spelling = Spelling::usual;
  const parse::CalendarWords* words = nullptr;
};

// As SQL reads it.
std::string printed(const TypedValue& value, ReadsAs type);

// Among numbers or dates, "NA" and "none" are missing too.
bool is_missing_among_typed(std::string_view value);

// "%", the currency, or empty.
std::string unit_of(std::string_view value, const parse::Number& number);
// The same for € and EUR.
std::string_view usual_name_of(std::string_view unit);

// For an optional minus, digits, and perhaps a point with more digits: how many follow the point.
std::optional<size_t> plain_decimals(std::string_view value);
// As 1,234 has.
bool has_two_readings(std::string_view number);
bool is_written_as_code(std::string_view value, const parse::Number& number);
// Digits, one of the marks, and digits.
bool is_digits_around(std::string_view value, std::string_view marks);
// Whether it could be read as `date` only by another order than this one.
bool has_other_order(std::string_view value, const parse::Date& date, parse::DateOrder order);

// "." or ",".
constexpr std::string_view sign_of(parse::DecimalMark mark) {
  return mark == parse::DecimalMark::comma ? "," : ".";
}

}  // namespace rinse::semantics

template <>
struct rinse::Choices<rinse::semantics::ReadsAs> {
  static constexpr std::string_view argument = "type";
  static constexpr auto names = std::to_array<std::string_view>(
      {"text", "boolean", "integer", "bigint", "numeric", "date", "time without time zone",
       "timestamp without time zone", "timestamp with time zone", "uuid"});
};
