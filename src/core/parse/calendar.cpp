#include "core/parse/calendar.h"

#include <fmt/core.h>

#include <chrono>

namespace rinse::parse {
namespace {

using Field = DateParts::Field;
using Role = CalendarWords::Role;

// Where only its size says that a number is a year, it must be one that records have.
constexpr bool is_likely_year(int year) { return year >= 1800 && year <= 2199; }

int weekday_of(const Date& date) { return ((date.days_since_1970() + 4) % 7 + 7) % 7; }

bool must_be_year(const Field& field) {
  return field.digits > 2 || field.value > 31 || field.mark == Role::year;
}

Reading<Date> assemble(const Field& year, int month, const Field& day, const DateOptions& options) {
  if (year.value == 0 && month == 0 && day.value == 0) return Reason::zero_date;
  if (day.digits > 2 || day.mark == Role::year || day.mark == Role::month ||
      year.mark == Role::day || year.mark == Role::month) {
    return Reason::not_a_date;
  }
  if (year.digits == 2) {
    const int full = options.first_year + (year.value + 100 - options.first_year % 100) % 100;
    return make_date(full, month, day.value);
  }
  if (year.digits != 4) return Reason::bad_year;
  const bool buddhist =
      options.words != nullptr && options.words->is_buddhist() && year.value > 2400;
  return make_date(buddhist ? year.value - 543 : year.value, month, day.value);
}

Reading<Date> in_order(const DateParts& parts, DateOrder order, const DateOptions& options) {
  const auto& [a, b, c] = parts.numbers;
  const Field& month = order == DateOrder::mdy ? a : b;
  if (month.digits > 2 || (month.mark != Role::none && month.mark != Role::month)) {
    return Reason::not_a_date;
  }
  if (order == DateOrder::ymd) return assemble(a, month.value, c, options);
  return assemble(c, month.value, order == DateOrder::dmy ? a : b, options);
}

Reading<Date> on_its_weekday(const Reading<Date>& date, const DateParts& parts) {
  if (date && parts.weekdays != 0 && (parts.weekdays >> weekday_of(*date) & 1) == 0) {
    return Reason::wrong_weekday;
  }
  return date;
}

// "1.5-10" and "1, 2, 30" are lists and ranges; a year of four digits excuses a slip.
bool is_punctuated_as_a_date(const DateParts& parts) {
  const auto& [a, b, c] = parts.numbers;
  if (b.separator == ',' || (c.separator == ':' && a.digits != 4)) return false;
  return b.separator == c.separator || a.digits == 4 || c.digits == 4 || c.mark != Role::none;
}

Reading<Date> from_three_numbers(const DateParts& parts, const DateOptions& options) {
  const auto& [a, b, c] = parts.numbers;
  if (!is_punctuated_as_a_date(parts)) return Reason::not_a_date;
  const bool year_first = options.order == DateOrder::ymd && b.value <= 12 && a.digits == 2;
  if (a.digits > 2 || (!must_be_year(c) && (must_be_year(a) || year_first))) {
    return on_its_weekday(in_order(parts, DateOrder::ymd, options), parts);
  }
  const auto dmy = on_its_weekday(in_order(parts, DateOrder::dmy, options), parts);
  const auto mdy = on_its_weekday(in_order(parts, DateOrder::mdy, options), parts);
  if (dmy && mdy && *dmy != *mdy && options.order != DateOrder::dmy &&
      options.order != DateOrder::mdy) {
    return Reason::ambiguous_date;
  }
  if (dmy && (!mdy || options.order != DateOrder::mdy)) return dmy;
  return mdy || dmy.reason == Reason::bad_month ? mdy : dmy;
}

Reading<Date> from_month_name(const DateParts& parts, const DateOptions& options) {
  const Field& a = parts.numbers[0];
  const Field& b = parts.numbers[1];
  if (parts.count == 0 || (parts.count == 1 && must_be_year(a))) return Reason::no_day;
  if (parts.count == 1) {
    const auto in_leap_year = make_date(2000, parts.month, a.value);
    return in_leap_year ? Reason::no_year : in_leap_year.reason;
  }
  const bool range = b.separator == '-' && a.separator != '-' && parts.month_place == 0;
  if (parts.count == 3 || (range && b.digits <= 2) || (parts.month_place == 2 && a.digits != 4)) {
    return Reason::not_a_date;  // "May 10-12", "10-12 May"
  }
  const bool by_order = options.order == DateOrder::ymd && parts.month_place == 1 &&
                        a.digits == 2 && a.mark != Role::day;
  // In "32 Jan 20" the day is wrong; the year comes first only from 1940 on.
  const bool by_size = a.value >= 40 || b.mark == Role::day;
  const bool year_first =
      a.digits > 2 || a.mark == Role::year || (!must_be_year(b) && (by_order || by_size));
  const Field& year = year_first ? a : b;
  if (parts.roman_month && !is_likely_year(year.value)) return Reason::not_a_date;
  return on_its_weekday(assemble(year, parts.month, year_first ? b : a, options), parts);
}

Reading<Date> from_day_of_year(int year, int day) {
  if (year < 1) return Reason::bad_year;
  const Date date = Date::from_days(Date{year, 1, 1}.days_since_1970() + day - 1);
  return date.year == year ? Reading(date) : Reason::bad_week;
}

Reading<Date> from_week(const DateParts& parts) {
  const auto& [year, week, day] = parts.numbers;
  if (year.digits != 4 || week.digits != 2 || parts.month != 0) return Reason::not_a_date;
  if (parts.count < 3) return Reason::no_day;
  const Date fourth{year.value, 1, 4};  // always in the first week
  const int monday = fourth.days_since_1970() - (weekday_of(fourth) + 6) % 7 + 7 * (week.value - 1);
  if (day.value < 1 || day.value > 7 || Date::from_days(monday + 3).year != year.value) {
    return Reason::bad_week;
  }
  const Date date = Date::from_days(monday + day.value - 1);
  return make_date(date.year, date.month, date.day);
}

// Gives a date without separators its three numbers. Of eight digits the year is the end that
// looks like one: both cannot, since no month is above 12.
bool separate(DateParts& parts, DateOrder order) {
  const int n = parts.numbers[0].value;
  const int digits = parts.numbers[0].digits;
  const bool year_last =
      is_likely_year(n % 10000) && (!is_likely_year(n / 10000) || n / 100 % 100 > 12);
  const bool year_first =
      is_likely_year(n / 10000) || order == DateOrder::ymd || n == 0 || n == 99991231;
  if (digits == 8 && year_last) {
    parts.numbers = {{{n / 1000000, 2}, {n / 10000 % 100, 2}, {n % 10000, 4}}};
  } else if (digits == 8 && year_first) {
    parts.numbers = {{{n / 10000, 4}, {n / 100 % 100, 2}, {n % 100, 2}}};
  } else if (digits == 6 && order != DateOrder::unknown) {
    parts.numbers = {{{n / 10000, 2}, {n / 100 % 100, 2}, {n % 100, 2}}};
  } else {
    return false;
  }
  parts.count = 3;
  return true;
}

Reading<Date> from_one_number(DateParts parts, const DateOptions& options) {
  const Field only = parts.numbers[0];
  if (separate(parts, options.order)) return from_three_numbers(parts, options);
  if (only.digits == 4 && is_likely_year(only.value)) return Reason::no_day;
  if (only.digits == 6) return Reason::ambiguous_date;
  return only.digits == 5 ? Reason::maybe_serial : Reason::not_a_date;
}

Reading<Date> from_two_numbers(const DateParts& parts) {
  const Field& a = parts.numbers[0];
  const Field& b = parts.numbers[1];
  if (is_likely_year(a.value) && b.digits == 3 && b.separator == '-') {
    return from_day_of_year(a.value, b.value);
  }
  if (std::min(a.value, b.value) > 12) return Reason::not_a_date;
  return must_be_year(a) || must_be_year(b) ? Reason::no_day : Reason::no_year;
}

}  // namespace

Reading<Date> make_date(int year, int month, int day) {
  constexpr std::array<int, 13> longest = {0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  if (year < 1 || year > 9999) return month == 0 && day == 0 ? Reason::zero_date : Reason::bad_year;
  if (month < 1 || month > 12) return Reason::bad_month;
  if (day < 1 || day > 31) return Reason::bad_day;
  if (day > longest[month]) return Reason::short_month;
  if (month == 2 && day == 29 && !std::chrono::year(year).is_leap()) return Reason::not_a_leap_year;
  return Date{year, month, day};
}

Reading<Date> date_of(const DateParts& parts, const DateOptions& options) {
  if (parts.week_date) return from_week(parts);
  if (parts.month != 0) return from_month_name(parts, options);
  switch (parts.count) {
    case 1: return from_one_number(parts, options);
    case 2: return from_two_numbers(parts);
    case 3: return from_three_numbers(parts, options);
    default: return Reason::not_a_date;
  }
}

DateOrder only_order_of(const DateParts& parts) {
  DateParts numeric = parts;
  if (numeric.count == 1) separate(numeric, DateOrder::unknown);
  const auto date = date_of(numeric, {});
  const Field& first = numeric.numbers[0];
  if (!date || numeric.week_date || first.digits > 2) return DateOrder::unknown;
  if (must_be_year(first)) return DateOrder::ymd;
  if (numeric.month != 0 || date->day == date->month) return DateOrder::unknown;
  return date->day == first.value ? DateOrder::dmy : DateOrder::mdy;
}

Date Date::from_days(int days_since_1970) {
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(days_since_1970))};
  return {static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
          static_cast<int>(static_cast<unsigned>(date.day()))};
}

int Date::days_since_1970() const {
  return static_cast<int>(
      std::chrono::sys_days(std::chrono::year(year) / month / day).time_since_epoch().count());
}

std::string Date::to_string() const { return fmt::format("{:04}-{:02}-{:02}", year, month, day); }

}  // namespace rinse::parse
