#include "pg/parse/dates.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/parse/plain.h"
#include "pg/parse/reading.h"

extern "C" {
#include <pgtime.h>
#include <utils/date.h>
#include <utils/datetime.h>
#include <utils/timestamp.h>
}

namespace rinse::pg {
namespace {

using parse::Check;

constexpr int days_to_2000 = POSTGRES_EPOCH_JDATE - UNIX_EPOCH_JDATE;

// The server would take any other name with a number in it for a POSIX rule, west of Greenwich.
bool may_be_zone(std::string_view name) {
  if (std::ranges::none_of(name, ascii::is_digit)) return true;
  const parse::Plain plain(name);
  std::string_view rest = plain.text();
  if (parse::take_prefix(rest, "etc/") && rest.size() > 4 && rest.size() <= 6 &&
      (rest.starts_with("gmt+") || rest.starts_with("gmt-"))) {
    return rest.size() == 5 || rest.substr(4) <= "14";
  }
  return rest == "gmt0" || rest == "est5edt" || rest == "cst6cdt" || rest == "mst7mdt" ||
         rest == "pst8pdt";
}

pg_tz* zone_named(const char* name) {
  if (!may_be_zone(name)) return nullptr;
  return call([&] { return pg_tzset(name); });
}

// The zone of a timestamp that gives none.
class DefaultZone {
 public:
  void set(std::string_view name) {
    if (name_ == name) return;
    name_.reset();
    // The server would read "+02:00" and "UTC+2" as POSIX does, west of Greenwich.
    const auto probe = parse::read_timestamp(fmt::format("2000-01-01 00:00:00 {}", name));
    const bool signed_offset = probe && probe->offset && name.find_first_of("+-") != name.npos;
    const bool may_be_name = name.find('/') != name.npos || name.find_first_of("+-:") == name.npos;
    rules = !signed_offset && may_be_name ? zone_named(c_string(name)) : nullptr;
    if (rules == nullptr && !(probe && probe->offset)) {
      throw Error(ERRCODE_INVALID_PARAMETER_VALUE, "unknown zone " + in_quotes(name),
                  "Give a name from pg_timezone_names, or an offset such as +02:00.");
    }
    offset = rules == nullptr ? *probe->offset : 0;
    name_ = name;
  }

  pg_tz* rules = nullptr;
  int offset = 0;

 private:
  std::optional<std::string> name_;
};

// Seconds east of UTC. A time that the clocks skip or repeat is taken as the server takes it.
int offset_in(pg_tz* zone, int64_t wall_clock) {
  return call([&] {
    pg_tm parts{};
    fsec_t fraction = 0;
    timestamp2tm(wall_clock, nullptr, &parts, &fraction, nullptr, nullptr);
    return -DetermineTimeZoneOffset(&parts, zone);
  });
}

}  // namespace

parse::DateOptions date_options(Args args, DateArguments places) {
  const auto given = [&](int place) { return place != 0 && !args.is_null(place); };
  parse::DateOptions options;
  if (given(places.locale)) {
    const parse::Locale* locale = locale_argument(args, places.locale);
    options.words = &locale->words();
    options.order = locale->date_order();
  }
  if (given(places.date_order)) options.order = args.choice<parse::DateOrder>(places.date_order);
  if (given(places.serial)) options.serial = args.choice<parse::Serial>(places.serial);
  if (given(places.first_year)) options.first_year = args.int4(places.first_year);
  if (options.first_year < 100 || options.first_year > 9900) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                fmt::format("first_year must be from 100 to 9900, not {}", options.first_year),
                "Give the earliest year that two digits can mean, such as 1930.");
  }
  return options;
}

Datum date_datum(const parse::Date& date) {
  return DateADTGetDatum(date.days_since_1970() - days_to_2000);
}

bool knows_zone_of(const parse::Timestamp& timestamp) {
  return timestamp.zone[0] == 0 || zone_named(timestamp.zone.data()) != nullptr;
}

RINSE_FUNCTION(read_date) {
  const auto options =
      date_options(args, {.date_order = 1, .locale = 2, .first_year = 3, .serial = 4});
  if (args.is_null(0)) return {};
  const auto date = parse::read_date(args.text(0), options);
  if (!date) return refuse(args, Check::date, date.reason);
  return {date_datum(*date), DATEOID};
}

RINSE_FUNCTION(read_time) {
  const auto options = date_options(args, {.locale = 1, .serial = 2});
  if (args.is_null(0)) return {};
  const auto time = parse::read_time(args.text(0), options);
  if (!time) return refuse(args, Check::time, time.reason);
  return {TimeADTGetDatum(time->microseconds), TIMEOID};
}

RINSE_FUNCTION(read_timestamp) {
  const auto options =
      date_options(args, {.date_order = 1, .locale = 2, .first_year = 3, .serial = 5});
  auto& fallback = args.cached<DefaultZone>();
  fallback.set(args.text(4));
  if (args.is_null(0)) return {};
  const auto timestamp = parse::read_timestamp(args.text(0), options);
  if (!timestamp) return refuse(args, Check::timestamp, timestamp.reason);
  int64_t instant = timestamp->microseconds_since_1970() - days_to_2000 * USECS_PER_DAY;
  if (!timestamp->offset) {
    pg_tz* rules = timestamp->has_zone() ? zone_named(timestamp->zone.data()) : fallback.rules;
    if (rules == nullptr && timestamp->has_zone()) {
      return refuse(args, Check::timestamp, parse::Reason::unknown_zone);
    }
    instant -= (rules != nullptr ? offset_in(rules, instant) : fallback.offset) * USECS_PER_SEC;
  }
  return {TimestampTzGetDatum(instant), TIMESTAMPTZOID};
}

}  // namespace rinse::pg
