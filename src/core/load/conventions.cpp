#include "core/load/conventions.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/ascii.h"
#include "core/base/error.h"

namespace rinse::load {
namespace {

using parse::DateOrder;
using parse::DecimalMark;

constexpr size_t digits_in_group = 3;

bool has_two_readings(std::string_view value) {
  if (const std::optional<size_t> decimals = plain_decimals(value)) {
    if (*decimals != digits_in_group) return false;
  } else if (value.find_first_of(".,") == std::string_view::npos) {
    return false;
  }
  const auto with_point = parse::read_number(value, DecimalMark::point);
  const auto with_comma = parse::read_number(value, DecimalMark::comma);
  return with_point && with_comma && with_point->exponent != with_comma->exponent;
}

bool starts_as_iso(std::string_view value) {
  return value.size() >= 10 && value[4] == '-' && value[7] == '-' &&
         std::all_of(value.begin(), value.begin() + 4, ascii::is_digit);
}

}  // namespace

std::optional<size_t> plain_decimals(std::string_view value) {
  if (value.starts_with('-')) value.remove_prefix(1);
  const auto point = std::find_if_not(value.begin(), value.end(), ascii::is_digit);
  if (point == value.begin()) return std::nullopt;
  if (point == value.end()) return 0;
  if (*point != '.' || !std::all_of(point + 1, value.end(), ascii::is_digit)) return std::nullopt;
  return value.end() - point - 1;
}

Conventions Conventions::canonical(Family family) {
  return {.family = family, .settled = true, .printed = true, .mark = DecimalMark::point};
}

Conventions Conventions::named(Family family, std::string_view name) {
  Conventions conventions{.family = family, .settled = true, .printed = name == "printed"};
  if (name == "point") conventions.mark = DecimalMark::point;
  if (name == "comma") conventions.mark = DecimalMark::comma;
  for (const DateOrder order : {DateOrder::dmy, DateOrder::mdy, DateOrder::ymd}) {
    if (name == name_of(order)) conventions.order = order;
  }
  return conventions;
}

std::string_view Conventions::name() const {
  if (family == Family::other && printed) return "printed";
  if (family == Family::date && order != DateOrder::unknown) return name_of(order);
  if (family != Family::number || mark == DecimalMark::unknown) return "";
  return mark == DecimalMark::point ? "point" : "comma";
}

bool Conventions::calls_for_study(std::string_view value) {
  if (family == Family::date) {
    return !starts_as_iso(value) && parse::temporal_kind(value) != parse::Temporal::none;
  }
  if (family == Family::other) return false;
  const std::optional<size_t> decimals = plain_decimals(value);
  if (!decimals) return value.find_first_of(".,") != std::string_view::npos;
  if (*decimals == digits_in_group) return true;
  if (*decimals > 0) mark = DecimalMark::point;
  return false;
}

parse::NumberOptions Conventions::numbers() const {
  parse::NumberOptions options(mark);
  options.either_mark = true;
  return options;
}

bool Conventions::leaves_open(std::string_view number) const {
  return mark == DecimalMark::unknown && has_two_readings(number);
}

void Study::add(std::string_view value) {
  if (value.empty()) return;
  ++values_;
  const uint64_t before = ambiguous_;
  if (family_ == Conventions::Family::date) {
    dates_.add(value);
    ambiguous_ = dates_.ambiguous;
  } else {
    numbers_.add(value);
    ambiguous_ += has_two_readings(value) ? 1 : 0;
  }
  if (ambiguous_ > before && (example_.empty() || value < example_)) example_ = value;
}

void Study::settle(Conventions& conventions, std::string_view column_name) const {
  conventions.settled = true;
  conventions.order = dates_.order();
  conventions.mark = numbers_.mark();
  constexpr uint64_t values_per_stray = 20;
  if (!conventions.name().empty() || ambiguous_ * values_per_stray <= values_) return;
  const bool dates = family_ == Conventions::Family::date;
  throw Error(
      sqlstate::invalid_parameter_value,
      fmt::format("column {} does not show its {}, so {} has two readings", in_quotes(column_name),
                  dates ? "date order" : "decimal mark", in_quotes(example_)),
      dates ? "Pass date_order => 'dmy', 'mdy' or 'ymd'."
            : "Pass locale => 'en' for a decimal point, or one such as 'de' for a comma.");
}

}  // namespace rinse::load
