#include "core/profile/scale.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/base/host.h"
#include "core/parse/missing.h"

namespace rinse::profile {
namespace {

using parse::DateOrder;
using parse::DecimalMark;

bool is_numeric(Scale scale) { return scale.way <= Scale::number_with_comma; }

parse::Reading<parse::Number> number_on(Scale scale, std::string_view value) {
  return parse::read_number(value, scale.way == Scale::number_with_point   ? DecimalMark::point
                                   : scale.way == Scale::number_with_comma ? DecimalMark::comma
                                                                           : DecimalMark::unknown);
}

parse::Reading<parse::Timestamp> moment_on(Scale scale, std::string_view value) {
  return parse::read_timestamp(value, {scale.way == Scale::moment_dmy   ? DateOrder::dmy
                                       : scale.way == Scale::moment_mdy ? DateOrder::mdy
                                                                        : DateOrder::ymd,
                                       scale.first_year});
}

// Also notes in the tally how the value is written.
std::optional<double> position_on(Scale scale, std::string_view value, uint64_t count,
                                  Tally& tally) {
  if (is_numeric(scale)) {
    const auto number = number_on(scale, value);
    const double position = number ? number->to_double() : NAN;
    if (!std::isfinite(position)) return std::nullopt;
    tally.negatives += position < 0 ? count : 0;
    tally.fine += number->is_integer() ? 0 : count;
    tally.zero_padded += number->leading_zero && number->is_integer() ? count : 0;
    tally.whole_digits = std::max<uint64_t>(tally.whole_digits, number->whole_digits());
    tally.decimals = std::max<uint64_t>(tally.decimals, number->scale());
    return position;
  }
  if (scale.way == Scale::time_of_day) {
    const auto time = parse::read_time(value);
    return time ? std::optional(static_cast<double>(time->microseconds)) : std::nullopt;
  }
  const auto moment = moment_on(scale, value);
  if (!moment) return std::nullopt;
  tally.fine += moment->has_time ? count : 0;
  tally.zoned += moment->has_zone() ? count : 0;
  return static_cast<double>(moment->microseconds_since_1970());
}

// Replaces `extreme` by `other` if that lies further out.
void extend(std::string& extreme, const std::string& other, Scale scale, bool downwards) {
  const auto held = locate(extreme, scale);
  const auto offered = locate(other, scale);
  if (!held || (offered && precedes(*offered, *held, scale) == downwards)) extreme = other;
}

}  // namespace

Scale scale_of(const InferredType& inferred) {
  if (inferred.kind == Kind::time) return Scale::time_of_day;
  if (has_date(inferred.kind)) {
    if (inferred.date_order == DateOrder::ymd) return {Scale::moment_ymd, inferred.first_year};
    return {inferred.date_order == DateOrder::mdy ? Scale::moment_mdy : Scale::moment_dmy,
            inferred.first_year};
  }
  if (inferred.decimal_mark == DecimalMark::unknown) return Scale::number;
  return inferred.decimal_mark == DecimalMark::point ? Scale::number_with_point
                                                     : Scale::number_with_comma;
}

std::optional<Point> locate(std::string_view value, Scale scale) {
  Tally unused;
  const auto position = position_on(scale, value, 0, unused);
  return position ? std::optional(Point{*position, value}) : std::nullopt;
}

bool precedes(const Point& a, const Point& b, Scale scale) {
  if (a.position != b.position) return a.position < b.position;
  if (is_numeric(scale) && a.position != 0) {
    const parse::Number x = *number_on(scale, a.value);
    const parse::Number y = *number_on(scale, b.value);
    const auto size = [](const parse::Number& number) {
      return std::tuple(number.digit_count + number.exponent, number.digits());
    };
    if (size(x) != size(y)) return (size(x) < size(y)) != x.negative;
  } else if (!is_numeric(scale) && scale.way != Scale::time_of_day) {
    const int64_t x = moment_on(scale, a.value)->microseconds_since_1970();
    const int64_t y = moment_on(scale, b.value)->microseconds_since_1970();
    if (x != y) return x < y;
  }
  return a.value < b.value;
}

std::optional<std::string> canonical(std::string_view value, Scale scale, Kind kind) {
  if (!locate(value, scale)) return std::nullopt;
  if (is_numeric(scale)) return number_on(scale, value)->to_string();
  if (scale.way == Scale::time_of_day) return parse::read_time(value)->to_string();
  const auto moment = moment_on(scale, value);
  return kind == Kind::date ? moment->date.to_string() : moment->to_string();
}

std::string canonical(double position, Kind kind) {
  if (kind == Kind::integer) return fmt::format("{:.0f}", position + 0.0);
  if (kind == Kind::decimal) return fmt::format("{:.15g}", position + 0.0);
  constexpr auto day = static_cast<double>(parse::microseconds_per_day);
  if (kind == Kind::time) {
    return parse::Time{std::llround(std::clamp(position, 0.0, day))}.to_string();
  }
  constexpr double first_day = -719162;
  constexpr double last_day = 2932896;
  const double days = std::clamp(std::floor(position / day), first_day, last_day);
  const std::string date = parse::Date::from_days(static_cast<int>(days)).to_string();
  return kind == Kind::date ? date : date + ' ' + canonical(position - days * day, Kind::time);
}

void Tally::add(const Dictionary& values, Scale scale, bool skip_missing,
                std::span<const std::string> stand_ins) {
  Tally more;
  Point least{};
  Point most{};
  long double total = 0;
  long double mean = 0;
  long double deviations = 0;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick()) {
    const std::string_view value = values.value(code);
    if ((skip_missing && parse::is_missing(value)) || is_listed(value, stand_ins)) continue;
    const uint64_t times = values.count(code);
    const auto position = position_on(scale, value, times, more);
    if (!position) continue;
    const Point point{*position, value};
    if (more.count == 0 || precedes(point, least, scale)) least = point;
    if (more.count == 0 || precedes(most, point, scale)) most = point;
    // Welford's update, which stays accurate when the mean dwarfs the spread.
    const long double from_former_mean = *position - mean;
    more.count += times;
    total += static_cast<long double>(*position) * times;
    mean = total / more.count;
    deviations += times * from_former_mean * (*position - mean);
  }
  more.low = least.value;
  more.high = most.value;
  more.sum = static_cast<double>(total);
  more.squared_deviations = static_cast<double>(deviations);
  merge(more, scale);
}

void Tally::merge(const Tally& other, Scale scale) {
  if (other.count == 0) return;
  if (count > 0) {
    const auto ours = static_cast<double>(count);
    const auto theirs = static_cast<double>(other.count);
    const double apart = sum / ours - other.sum / theirs;
    squared_deviations += apart * apart * ours * theirs / (ours + theirs);
  }
  extend(low, other.low, scale, true);
  extend(high, other.high, scale, false);
  count += other.count;
  sum += other.sum;
  squared_deviations += other.squared_deviations;
  negatives += other.negatives;
  fine += other.fine;
  zero_padded += other.zero_padded;
  zoned += other.zoned;
  whole_digits = std::max(whole_digits, other.whole_digits);
  decimals = std::max(decimals, other.decimals);
}

void Tally::write(ByteWriter& out) const {
  for (const uint64_t number :
       {count, negatives, fine, zero_padded, zoned, whole_digits, decimals}) {
    out.count(number);
  }
  out.text(low);
  out.text(high);
  out.real(sum);
  out.real(squared_deviations);
}

void Tally::read(ByteReader& in, uint64_t rows) {
  count = in.count(rows);
  for (uint64_t* part : {&negatives, &fine, &zero_padded, &zoned}) *part = in.count(count);
  whole_digits = in.count();
  decimals = in.count();
  low = in.text();
  high = in.text();
  sum = in.real();
  squared_deviations = in.real();
}

}  // namespace rinse::profile
