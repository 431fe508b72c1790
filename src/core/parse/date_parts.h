#pragma once

#include <array>
#include <optional>

#include "core/parse/calendar_words.h"
#include "core/parse/reading.h"

// The first half of reading a date or a time: what was written, before it is given a meaning.
namespace rinse::parse {

struct DateParts {
  using Role = CalendarWords::Role;

  struct Field {
    int value = 0;
    int digits = 0;
    Role mark = Role::none;  // year, month or day, when a suffix or an apostrophe says so
    char separator = 0;      // the punctuation or space before it
  };

  bool has_date() const { return count > 0 || month != 0; }
  bool is_date_complete() const {
    return count + (month != 0 ? 1 : 0) == 3 || (count == 1 && numbers[0].digits >= 6);
  }

  std::array<Field, 3> numbers;
  int count = 0;
  int month = 0;        // from a word
  int month_place = 0;  // how many numbers came before that word
  bool roman_month = false;
  bool week_date = false;  // the numbers are a year, an ISO week and its day
  uint8_t weekdays = 0;

  bool has_time = false;
  int hour = 0;
  int minute = 0;
  int second = 0;
  int microsecond = 0;
  Role half = Role::none;  // am or pm

  std::optional<int> offset;
  std::string_view zone;
  Reason zone_fault = Reason::none;
};

// `text` is Plain. Without `words`, those of the major languages are known. With `time_alone`,
// numbers such as "1930" and "7.30" are a time of day.
Reason split_date(std::string_view text, const CalendarWords* words, bool time_alone,
                  DateParts& parts);

}  // namespace rinse::parse
