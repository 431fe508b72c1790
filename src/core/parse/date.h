#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/base/choice.h"
#include "core/parse/reading.h"

namespace rinse::parse {

class CalendarWords;

enum class DateOrder : uint8_t { dmy, mdy, ymd, unknown };

// What a bare number counts: a spreadsheet's days, or seconds or milliseconds since 1970.
enum class Serial : uint8_t { excel, excel_1904, unix_seconds, unix_ms, none };

struct DateOptions {
  // Settles only what the value leaves open.
  DateOrder order = DateOrder::unknown;
  // A year of two digits lies in the hundred years from this one.
  int first_year = 1950;
  Serial serial = Serial::none;
  // A locale's words, beside the English ones. Without them, those of the major languages.
  const CalendarWords* words = nullptr;
};

// A day of the Gregorian calendar, in the years 1 to 9999.
struct Date {
  int year = 0;
  int month = 0;
  int day = 0;

  static Date from_days(int days_since_1970);
  int days_since_1970() const;
  std::string to_string() const;  // 2020-04-03
  bool operator==(const Date&) const = default;
};

constexpr int64_t microseconds_per_day = 86'400'000'000;

struct Time {
  int64_t microseconds = 0;  // since midnight, up to 24:00 inclusive

  std::string to_string() const;  // 19:10:00, with a fraction if it has one
};

struct Timestamp {
  Date date;
  Time time;
  bool has_time = false;
  // Seconds east of UTC, when the value gives an offset or an abbreviation such as EST.
  std::optional<int> offset;
  // A name such as "europe/paris", which is for the server to look up. It ends with a NUL.
  std::array<char, 40> zone{};

  bool has_zone() const { return offset || zone[0] != 0; }
  // In UTC when there is an offset; otherwise as the clock on the wall showed it.
  int64_t microseconds_since_1970() const;
  std::string to_string() const;  // as SQL reads it, with its offset or zone
};

// These two take their part of a timestamp as it is written, whatever its zone.
Reading<Date> read_date(std::string_view value, const DateOptions& options = {});
Reading<Time> read_time(std::string_view value, const DateOptions& options = {});
// A date alone is read as its midnight.
Reading<Timestamp> read_timestamp(std::string_view value, const DateOptions& options = {});

// What a value holds, in one pass. A date that only lacks its order counts.
enum class Temporal : uint8_t { none, date, time, timestamp };
Temporal temporal_kind(std::string_view value);

// The order that a column's dates show. Counts add up, so shards can be merged.
struct DateOrderEvidence {
  void add(std::string_view value, uint64_t count = 1);
  // Unknown when no value tells, or when they disagree.
  DateOrder order() const;

  // Values that can be read in one order only, by DateOrder. ISO dates and month names say nothing.
  std::array<uint64_t, 3> votes{};
  // Values that cannot be read without an order.
  uint64_t ambiguous = 0;
};

}  // namespace rinse::parse

template <>
struct rinse::Choices<rinse::parse::DateOrder> {
  static constexpr std::string_view argument = "date_order";
  static constexpr std::array<std::string_view, 3> names = {"dmy", "mdy", "ymd"};
};

template <>
struct rinse::Choices<rinse::parse::Serial> {
  static constexpr std::string_view argument = "serial";
  static constexpr std::array<std::string_view, 4> names = {"excel", "excel_1904", "unix",
                                                            "unix_ms"};
};
