#include "core/parse/date.h"

#include <fmt/core.h>

#include <cmath>

#include "core/parse/calendar.h"
#include "core/parse/majority.h"
#include "core/parse/number.h"

namespace rinse::parse {
namespace {

using Role = CalendarWords::Role;

// Most dates are "2020-04-03", and need no splitting.
bool is_bare_iso(std::string_view value) {
  if (value.size() != 10 || value[4] != '-' || value[7] != '-') return false;
  bool digits = true;
  for (const int at : {0, 1, 2, 3, 5, 6, 8, 9}) digits &= ascii::is_digit(value[at]);
  return digits;
}

Reading<Date> read_bare_iso(std::string_view value) {
  const auto pair = [&](int at) { return (value[at] - '0') * 10 + (value[at + 1] - '0'); };
  return make_date(pair(0) * 100 + pair(2), pair(5), pair(8));
}

// And most timestamps "2020-04-03 10:11:12.5+02". Whatever else it finds is left to the splitter.
std::optional<Timestamp> as_iso_timestamp(std::string_view value) {
  if (value.size() < 19 || !is_bare_iso(value.substr(0, 10)) ||
      (value[10] != ' ' && value[10] != 'T') || value[13] != ':' || value[16] != ':') {
    return std::nullopt;
  }
  const auto date = read_bare_iso(value);
  bool sound = static_cast<bool>(date);
  const auto pair_below = [&](size_t at, int limit) {
    const int pair = (value[at] - '0') * 10 + (value[at + 1] - '0');
    sound &= ascii::is_digit(value[at]) && ascii::is_digit(value[at + 1]) && pair < limit;
    return pair;
  };
  const int seconds = pair_below(11, 24) * 3600 + pair_below(14, 60) * 60 + pair_below(17, 60);
  Time time{seconds * int64_t{1'000'000}};
  value.remove_prefix(19);
  if (take_prefix(value, ".")) {
    for (int weight = 100'000; weight > 0 && !value.empty() && ascii::is_digit(value[0]);
         weight /= 10) {
      time.microseconds += weight * (value[0] - '0');
      value.remove_prefix(1);
    }
  }
  std::optional<int> offset;
  if (value == "Z") {
    offset = 0;
  } else if ((value.size() == 3 || (value.size() == 6 && value[3] == ':')) &&
             (value[0] == '+' || value[0] == '-')) {
    const int size = pair_below(1, 16) * 3600 + (value.size() == 6 ? pair_below(4, 60) * 60 : 0);
    offset = value[0] == '-' ? -size : size;
  }
  if (!sound || (!offset && !value.empty())) return std::nullopt;
  return Timestamp{*date, time, true, offset};
}

// A value's parts, with the text that they point into.
struct Written {
  Written(std::string_view value, const CalendarWords* words, bool time_alone = false)
      : plain(value),
        fault(plain.too_long() ? Reason::too_long
                               : split_date(plain.text(), words, time_alone, parts)) {}

  Plain plain;
  DateParts parts;
  Reason fault;
};

Reading<Time> time_of(const DateParts& parts) {
  int hour = parts.hour;
  if (parts.half == Role::am && hour > 12) return Reason::bad_hour;
  if (parts.half == Role::am && hour == 12) hour = 0;
  if (parts.half == Role::pm && hour < 12) hour += 12;
  if (parts.minute > 59) return Reason::bad_minute;
  if (parts.second > 60) return Reason::bad_second;  // a leap second runs into the next minute
  const int64_t seconds = (hour * 60 + parts.minute) * 60 + parts.second;
  const Time time{seconds * 1'000'000 + (parts.second == 60 ? 0 : parts.microsecond)};
  return time.microseconds > microseconds_per_day ? Reason::bad_hour : Reading(time);
}

Reading<Timestamp> from_microseconds(int64_t since_1970, std::optional<int> offset) {
  const int64_t days = since_1970 / microseconds_per_day - (since_1970 % microseconds_per_day < 0);
  const Date date = Date::from_days(static_cast<int>(days));
  if (date.year < 1 || date.year > 9999) return Reason::bad_serial;
  return Timestamp{date, {since_1970 - days * microseconds_per_day}, true, offset};
}

Reading<Timestamp> from_serial(const Number& number, Serial serial) {
  double count = number.to_double();
  if (serial == Serial::unix_seconds || serial == Serial::unix_ms) {
    Number microseconds = number;
    microseconds.exponent += serial == Serial::unix_seconds ? 6 : 3;
    if (std::abs(microseconds.to_double()) > 1e18) return Reason::bad_serial;
    const auto exact = microseconds.to_int64();
    return from_microseconds(exact ? *exact : std::llround(microseconds.to_double()), 0);
  }
  // Spreadsheets count a 29 February 1900 that never was.
  const bool from_1900 = serial == Serial::excel;
  if (count < 0 || count > 3e6 || (from_1900 && std::floor(count) == 60)) return Reason::bad_serial;
  if (from_1900 && count < 60) ++count;
  const Date epoch = from_1900 ? Date{1899, 12, 30} : Date{1904, 1, 1};
  // They keep milliseconds; what is finer is the float's noise.
  const int64_t since_epoch = std::llround(count * 86'400'000) * 1000;
  return from_microseconds(epoch.days_since_1970() * microseconds_per_day + since_epoch, {});
}

std::optional<Reading<Timestamp>> as_serial(std::string_view value, Serial serial,
                                            bool needs_day = true) {
  if (serial == Serial::none) return std::nullopt;
  const auto number = read_number(value);
  if (!number || number->currency || number->percent) return std::nullopt;
  if (serial == Serial::excel) {
    if (number->whole_digits() == 8) return std::nullopt;  // too large for a serial: 20200403
    if (needs_day && number->whole_digits() == 0) return Reason::bad_serial;
  }
  return from_serial(*number, serial);
}

// Everything but a fault of the zone, which a date does not mind.
Reading<Timestamp> timestamp_of(const Written& written, const DateOptions& options) {
  if (written.fault != Reason::none) return written.fault;
  const auto date = date_of(written.parts, options);
  if (!date) return date.reason;
  const auto time = time_of(written.parts);
  if (!time) return time.reason;
  return Timestamp{*date, *time, written.parts.has_time, written.parts.offset};
}

Reason with_serial_hint(Reason reason, std::string_view value) {
  if (reason != Reason::not_a_date && reason != Reason::no_day) return reason;
  const auto number = read_number(value);
  if (!number || number->currency || number->grouped) return reason;
  const int digits = number->whole_digits();
  return digits == 5 || digits == 10 || digits == 13 ? Reason::maybe_serial : reason;
}

}  // namespace

Reading<Date> read_date(std::string_view value, const DateOptions& options) {
  if (is_bare_iso(value) && options.words == nullptr) return read_bare_iso(value);
  if (const auto serial = as_serial(value, options.serial)) {
    return *serial ? Reading((*serial)->date) : serial->reason;
  }
  const auto timestamp = timestamp_of(Written(value, options.words), options);
  return timestamp ? Reading(timestamp->date) : with_serial_hint(timestamp.reason, value);
}

Reading<Time> read_time(std::string_view value, const DateOptions& options) {
  if (const auto serial = as_serial(value, options.serial, false)) {
    return *serial ? Reading((*serial)->time) : serial->reason;
  }
  const Written written(value, options.words);
  if (written.fault == Reason::none && written.parts.has_time) {
    const Reason date =
        written.parts.has_date() ? date_of(written.parts, options).reason : Reason::none;
    const bool harmless = date == Reason::none || date == Reason::ambiguous_date ||
                          (date == Reason::no_year &&
                           (written.parts.month != 0 || written.parts.numbers[1].separator == '/'));
    if (harmless) return time_of(written.parts);
    return date == Reason::not_a_date ? Reason::not_a_time : date;
  }
  if (written.fault == Reason::too_long) return written.fault;
  // "03.04.20" is a date before it is a time.
  const Written alone(value, options.words, true);
  const bool is_time = alone.fault == Reason::none && alone.parts.has_time &&
                       !alone.parts.has_date() && written.parts.count < 3;
  return is_time ? time_of(alone.parts) : Reason::not_a_time;
}

Reading<Timestamp> read_timestamp(std::string_view value, const DateOptions& options) {
  if (const auto iso = options.words == nullptr ? as_iso_timestamp(value) : std::nullopt)
    return *iso;
  if (const auto serial = as_serial(value, options.serial)) return *serial;
  const Written written(value, options.words);
  auto timestamp = timestamp_of(written, options);
  if (!timestamp) return with_serial_hint(timestamp.reason, value);
  if (written.parts.zone_fault != Reason::none) return written.parts.zone_fault;
  if (written.parts.zone.size() >= timestamp->zone.size()) return Reason::unknown_zone;
  if (!timestamp->offset) written.parts.zone.copy(timestamp.value.zone.data(), std::string::npos);
  return timestamp;
}

Temporal temporal_kind(std::string_view value) {
  if (is_bare_iso(value)) return read_bare_iso(value) ? Temporal::date : Temporal::none;
  if (as_iso_timestamp(value)) return Temporal::timestamp;
  const Written written(value, nullptr);
  const DateParts& parts = written.parts;
  if (written.fault != Reason::none || !time_of(parts)) return Temporal::none;
  if (!parts.has_date()) {
    // "12A" is a flat, and "3h" a duration.
    const std::string_view text = written.plain.text();
    return parts.has_time && (text.size() > 4 || text.ends_with('m') || text[1] == ':')
               ? Temporal::time
               : Temporal::none;
  }
  const Reason reason = date_of(parts, {}).reason;
  // Six digits are called ambiguous without a look at them.
  const bool only_order = reason == Reason::ambiguous_date && parts.numbers[0].digits != 6;
  if (reason != Reason::none && !only_order) return Temporal::none;
  return parts.has_time ? Temporal::timestamp : Temporal::date;
}

void DateOrderEvidence::add(std::string_view value, uint64_t count) {
  if (is_bare_iso(value.substr(0, 10))) return;
  const Written written(value, nullptr);
  if (written.fault != Reason::none) return;
  if (date_of(written.parts, {}).reason == Reason::ambiguous_date) {
    ambiguous += count;
  } else if (const DateOrder only = only_order_of(written.parts); only != DateOrder::unknown) {
    votes[static_cast<size_t>(only)] += count;
  }
}

DateOrder DateOrderEvidence::order() const {
  const auto [dmy, mdy, ymd] = votes;
  if (is_clear_majority(dmy, mdy + ymd)) return DateOrder::dmy;
  if (is_clear_majority(mdy, dmy + ymd)) return DateOrder::mdy;
  // With the year first, "15-04-03" votes for dmy; so any fair share for ymd is telling.
  return ymd > 0 && mdy == 0 && ymd >= dmy / 4 ? DateOrder::ymd : DateOrder::unknown;
}

std::string Time::to_string() const {
  const int64_t seconds = microseconds / 1'000'000;
  std::string text = fmt::format("{:02}:{:02}:{:02}.{:06}", seconds / 3600, seconds / 60 % 60,
                                 seconds % 60, microseconds % 1'000'000);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

int64_t Timestamp::microseconds_since_1970() const {
  return date.days_since_1970() * microseconds_per_day + time.microseconds -
         offset.value_or(0) * int64_t{1'000'000};
}

std::string Timestamp::to_string() const {
  std::string text = date.to_string() + ' ' + time.to_string();
  if (offset) {
    const int size = std::abs(*offset);
    text += fmt::format("{}{:02}:{:02}", *offset < 0 ? '-' : '+', size / 3600, size / 60 % 60);
    if (size % 60 != 0) text += fmt::format(":{:02}", size % 60);
  } else if (zone[0] != 0) {
    text += fmt::format(" {}", zone.data());
  }
  return text;
}

}  // namespace rinse::parse
