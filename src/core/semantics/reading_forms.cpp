#include "core/semantics/reading_forms.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "core/base/error.h"
#include "core/parse/plain.h"

namespace rinse::semantics {
namespace {

bool has_figure(std::string_view value) { return std::ranges::any_of(value, ascii::is_digit); }

// A stray letter among digits: 12O5, 1k3.
bool is_mistyped(std::string_view value) {
  const size_t at = value.find_first_not_of("0123456789.,-/:");
  if (at == std::string_view::npos || at != value.find_last_not_of("0123456789.,-/:")) return false;
  const bool is_inside = at > 0 && at + 1 < value.size();
  return ascii::is_letter(value[at]) &&
         (is_inside ? value[at] != 'x' : ascii::to_lower(value[at]) == 'o');
}

// Most numbers are like 1250 or -12.50, and need no reader. Returns whether this one is.
bool add_plain(std::string_view value, parse::DecimalMark expected, uint64_t count,
               NumberForms& forms, Occurrences& against) {
  const std::optional<size_t> decimals = value.size() <= 18 ? plain_decimals(value) : std::nullopt;
  if (!decimals || *decimals == 3 || value.back() == '.') return false;
  const size_t sign = value[0] == '-' ? 1 : 0;
  if (value[sign] == '0') return false;
  const size_t whole_digits = value.size() - sign - (*decimals > 0 ? *decimals + 1 : 0);
  forms.whole_digits = std::max(forms.whole_digits, static_cast<int>(whole_digits));
  forms.negatives += sign * count;
  forms.bare.add(value, count);
  if (*decimals == 0) return true;
  forms.have_marks = true;
  forms.marks.point += count;
  if (expected == parse::DecimalMark::comma) against.add(value, count);
  if (*decimals > 1 || value.back() != '0') forms.fractions += count;
  return true;
}

// Such a value says something without a figure: <LOD, Inf.
bool is_beyond_measure(std::string_view value) {
  const auto starts = [&](std::string_view sign) { return value.starts_with(sign); };
  if (std::ranges::any_of(std::array{"<", ">", "≤", "≥"}, starts)) return !value.ends_with('>');
  if (starts("-") || starts("+")) value.remove_prefix(1);
  return value == "∞" || ascii::equal_ignoring_case(value, "inf") ||
         ascii::equal_ignoring_case(value, "infinity");
}

std::string those_of(const Occurrences& some) {
  if (some.rows == 1) return in_quotes(some.example) + " does";
  return fmt::format("{} and {} more do", in_quotes(some.example), some.rows - 1);
}

}  // namespace

void Occurrences::add(std::string_view value, uint64_t count) {
  rows += count;
  if (std::tuple(example_rows, value.size(), value) <
      std::tuple(count, example.size(), std::string_view(example))) {
    example = value;
    example_rows = count;
  }
}

parse::Reason NumberForms::add(std::string_view value, uint64_t count) {
  if (add_plain(value, expected_, count, *this, against_)) return parse::Reason::none;
  const auto number = parse::read_number(value);
  if (!number) return number.reason;
  if (is_written_as_code(value, *number)) codes.add(value, count);
  if (number->in_words) in_words.add(value, count);
  negatives += number->negative ? count : 0;
  whole_digits = std::max(whole_digits, number->whole_digits());
  add_unit(value, *number, count);
  const uint64_t ambiguous = ambiguous_.rows;
  if (number->fractional || number->grouped) add_mark(value, count);
  const bool has_fraction = number->scale() > 1 || (number->fractional && !number->to_int64());
  if (number->currency || number->percent || (has_fraction && ambiguous == ambiguous_.rows)) {
    fractions += count;
  }
  return parse::Reason::none;
}

void NumberForms::add_mark(std::string_view value, uint64_t count) {
  if (is_digits_around(value, "Ee")) return bare_exponents.add(value, count);
  have_marks = true;
  const bool has_comma = value.find(',') != std::string_view::npos;
  if (has_comma) with_comma.add(value, count);
  if (has_two_readings(value)) {
    (has_comma ? ambiguous_have_comma_ : ambiguous_have_point_) = true;
    return ambiguous_.add(value, count);
  }
  const parse::DecimalMarkEvidence before = marks;
  if (plain_decimals(value) > 0U) {
    marks.point += count;
  } else {
    marks.add(value, count);
  }
  if ((expected_ == parse::DecimalMark::point && marks.comma > before.comma) ||
      (expected_ == parse::DecimalMark::comma && marks.point > before.point)) {
    against_.add(value, count);
  }
}

void NumberForms::add_unit(std::string_view value, const parse::Number& number, uint64_t count) {
  if (number.percent) return percentages.add(value, count);
  if (!number.currency) {
    if (number.digit_count > 0) bare.add(value, count);
    return;
  }
  constexpr size_t most_currencies = 256;
  const std::string name(usual_name_of(unit_of(value, number)));
  if (currencies.size() < most_currencies || currencies.contains(name)) {
    currencies[name].add(value, count);
  }
}

Ambiguity<parse::DecimalMark> NumberForms::ambiguity() const {
  return {marks.mark(), marks.point + marks.comma, against_, ambiguous_};
}

bool NumberForms::are_whole(parse::DecimalMark mark) const {
  return fractions == 0 &&
         !(mark == parse::DecimalMark::comma ? ambiguous_have_comma_ : ambiguous_have_point_);
}

std::string NumberForms::usual_unit() const {
  uint64_t sums = 0;
  for (const auto& [name, found] : currencies) sums += found.rows;
  if (percentages.rows > bare.rows + sums) return "%";
  for (const auto& [name, found] : currencies) {
    if (found.rows * 2 > sums) return unit_of(found.example, *parse::read_number(found.example));
  }
  return {};
}

parse::Reason DateForms::add(std::string_view value, uint64_t count) {
  const Reader reader{.conventions = {expected_}, .mixed = true, .words = words_};
  Read<parse::Timestamp> moment = reader.moment(value);
  const uint64_t ambiguous = orders.ambiguous;
  if (moment || moment.reason == parse::Reason::ambiguous_date) orders.add(value, count);
  if (orders.ambiguous > ambiguous) ambiguous_.add(value, count);
  parse::DateOptions options = reader.date_options();
  if (moment.reason == parse::Reason::ambiguous_date) {
    options.order = parse::DateOrder::dmy;
    const auto day_first = parse::read_timestamp(value, options);
    if (!day_first) return parse::Reason::none;
    moment = {*day_first};
  }
  if (!moment) return moment.reason;

  const parse::Date date = moment.value.date;
  if (has_other_order(value, date, expected_)) against_.add(value, count);
  (moment.value.has_zone() ? zoned : unzoned).add(value, count);
  with_time += moment.value.has_time ? count : 0;
  if (value.find(std::to_string(date.year)) == std::string_view::npos) {
    options.first_year -= 100;
    const auto earlier = parse::read_date(value, options);
    if (earlier && *earlier != date) short_years.add(value, count);
  }
  return parse::Reason::none;
}

Ambiguity<parse::DateOrder> DateForms::ambiguity() const {
  return {orders.order(), orders.votes[0] + orders.votes[1] + orders.votes[2], against_,
          ambiguous_};
}

bool says_more_than_number(std::string_view value, parse::Reason reason) {
  if (reason == parse::Reason::two_signs || reason == parse::Reason::number_out_of_range) {
    return false;
  }
  if (is_beyond_measure(value)) return true;
  const auto are_marks = [](char a, char b) {
    return (a == '.' || a == ',') && (b == '.' || b == ',');
  };
  return has_figure(value) && !is_mistyped(value) &&
         std::ranges::adjacent_find(value, are_marks) == value.end();
}

bool says_more_than_date(std::string_view value, parse::Reason reason) {
  using enum parse::Reason;
  if (is_beyond_measure(value)) return true;
  if (!has_figure(value) || is_mistyped(value)) return false;
  if (reason == no_day || reason == no_year || reason == maybe_serial || reason == unknown_zone ||
      reason == ambiguous_zone) {
    return true;
  }
  if (reason != not_a_date && reason != not_a_time && reason != unknown_word) return false;
  // A day, a word and a year have a mistyped month.
  std::string shape;
  parse::for_each_piece(value, " ,.-/", [&](std::string_view piece) {
    shape += std::ranges::all_of(piece, ascii::is_digit) ? '9' : has_figure(piece) ? '?' : 'a';
  });
  if (reason == unknown_word && (shape == "9a9" || shape == "a99")) return false;
  // Three numbers with a digit too many or too few.
  return shape != "999";
}

std::string contradiction(const Occurrences& against, parse::DateOrder order) {
  return fmt::format("{} not have the date order {}", those_of(against), name_of(order));
}

std::string contradiction(const Occurrences& against, parse::DecimalMark mark) {
  return fmt::format("{} not have the decimal mark {}", those_of(against),
                     in_quotes(sign_of(mark)));
}

}  // namespace rinse::semantics
