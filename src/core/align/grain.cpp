#include "core/align/grain.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <set>

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/semantics/as_read.h"

namespace rinse::align {
namespace {

// Fewer dates may fall on one day of the month, or of the week, by chance.
constexpr size_t dates_for_months = 3;
constexpr size_t dates_for_weeks = 6;

// 2024-03
bool is_year_and_month(std::string_view value) {
  return value.size() == 7 && (value[4] == '-' || value[4] == '/') && value[0] <= '2' &&
         std::ranges::count_if(value, [](char c) { return ascii::is_digit(c); }) == 6 &&
         value.substr(5) >= "01" && value.substr(5) <= "12";
}

}  // namespace

std::optional<Grain> grain_of(const Field& field) {
  using namespace std::chrono;
  const Dictionary& values = field.values->dictionary;
  if (field.info.detail == semantics::Detail::year) return Grain::year;
  Code months = 0;
  while (months < values.size() && is_year_and_month(values.value(months))) ++months;
  if (months == values.size()) return months > 1 ? std::optional(Grain::month) : std::nullopt;
  if (!is_time(field.info.holds)) return std::nullopt;

  const profile::InferredType inferred = semantics::type_as_read(values, field.info);
  if (!profile::has_date(inferred.kind)) return std::nullopt;
  size_t dates = 0;
  std::set<unsigned> weekdays;
  std::set<unsigned> months_of_year;
  std::set<unsigned> months_of_quarter;
  // 0 stands for a month's last day.
  std::set<unsigned> days_of_month;
  for (Code code = 0; code < values.size(); ++code) {
    check_interrupts();
    const double day = inferred.position(values.value(code)).value_or(NAN) / 86'400e6;
    if (!(std::abs(day) < 3e6)) continue;
    if (day != std::floor(day)) return Grain::instant;
    const sys_days date{days(static_cast<int>(day))};
    const year_month_day parts(date);
    const bool is_last = parts.day() == (parts.year() / parts.month() / last).day();
    ++dates;
    weekdays.insert(weekday(date).c_encoding());
    months_of_year.insert(static_cast<unsigned>(parts.month()));
    months_of_quarter.insert(static_cast<unsigned>(parts.month()) % 3);
    days_of_month.insert(is_last ? 0 : static_cast<unsigned>(parts.day()));
  }
  if (dates < dates_for_months) return std::nullopt;
  if (days_of_month.size() == 1 && *days_of_month.begin() <= 1) {
    if (months_of_year.size() == 1) return Grain::year;
    return months_of_quarter.size() == 1 ? Grain::quarter : Grain::month;
  }
  return weekdays.size() == 1 && dates >= dates_for_weeks ? Grain::week : Grain::day;
}

}  // namespace rinse::align
