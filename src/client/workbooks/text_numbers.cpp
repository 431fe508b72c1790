#include "client/workbooks/text_numbers.h"

#include <fmt/core.h>

#include <algorithm>

#include "client/workbooks/cell_text.h"

namespace rinse::client {
namespace {

// The digits and marks of a text that has little else, as a sign and a currency. Empty if none.
std::string_view figure_in(std::string_view text) {
  constexpr size_t margin = 8;
  const size_t first = text.find_first_of("0123456789");
  if (first == std::string_view::npos) return {};
  const std::string_view figure = text.substr(first, text.find_last_of("0123456789") + 1 - first);
  const bool is_alone = text.size() - figure.size() <= margin &&
                        figure.find_first_not_of("0123456789.,") == std::string_view::npos;
  return is_alone ? figure : std::string_view();
}

using As = ColumnUse::As;

char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

bool has_two_readings(std::string_view figure) {
  const size_t mark = figure.find_first_of(".,");
  return mark <= 3 && figure[0] != '0' && mark + 4 == figure.size() &&
         mark == figure.find_last_of(".,");
}

std::optional<char> mark_shown_by(std::string_view figure) {
  const size_t last = figure.find_last_of(".,");
  if (last == std::string_view::npos || has_two_readings(figure)) return std::nullopt;
  if (figure.find(figure[last]) == last) return figure[last];
  // A mark that repeats sets off thousands, or the parts of a date.
  const bool sets_off_thousands = last + 4 == figure.size() && figure[last - 4] == figure[last];
  return sets_off_thousands ? std::optional(other_mark(figure[last])) : std::nullopt;
}

}  // namespace

std::optional<char> TextNumbers::Marks::only() const {
  if (point == comma) return std::nullopt;
  return point ? '.' : ',';
}

void TextNumbers::note_number(int column, double number) {
  if (number == 0) return;
  Column& noted = columns_[column];
  noted.least = std::min(noted.least, std::abs(number));
  noted.greatest = std::max(noted.greatest, std::abs(number));
  if (number == std::trunc(number)) return;
  has_typed_decimals_ = true;
  noted.has_plain_fraction =
      noted.has_plain_fraction || !has_two_readings(number_text(std::abs(number), {}, false));
}

void TextNumbers::note_text(int column, std::string_view text) {
  const std::string_view figure = figure_in(text);
  if (figure.empty()) return;
  Column& noted = columns_[column];
  const std::optional<char> mark = mark_shown_by(figure);
  if (!mark) return;
  for (Marks* marks : {&noted.shown, &shown_}) (*mark == '.' ? marks->point : marks->comma) = true;
}

void TextNumbers::fit_typed(int column, bool meets_decimal_commas, std::string& text) const {
  const Column& noted = columns_.at(column);
  const ColumnUse& use = noted.use;
  const bool is_open = meets_decimal_commas || (use.as != As::unknown && !noted.has_plain_fraction);
  if (use.decimal_mark) {
    std::replace(text.begin(), text.end(), '.', *use.decimal_mark);
  } else if (is_open && use.as != As::text) {
    text = with_plain_decimals(std::move(text));
  }
}

TextNumbers::Outcome TextNumbers::settle(int column, std::string& text) const {
  const std::string_view figure = figure_in(text);
  if (!has_typed_decimals_ || !has_two_readings(figure)) return Outcome::plain;
  const Column& noted = columns_.at(column);
  if (noted.use.as == As::text || noted.use.decimal_mark) return Outcome::plain;
  std::optional<char> mark = stated_mark_ ? stated_mark_ : noted.shown.only();
  const size_t own = figure.size() - 4;
  if (noted.greatest == 0) {
    if (mark || shown_.only() == '.') return Outcome::plain;
    // A code such as 1.250 keeps its looks as a number.
    const bool is_at_risk = noted.use.as == As::numbers ||
                            (noted.use.as == As::numbers_if_they_fit && figure[own] == ',');
    if (!is_at_risk) return Outcome::doubtful;
  }

  const std::string digits = std::string(figure).erase(own, 1);
  const double large = std::stod(digits);
  // By what factor a reading lies outside the column's typed numbers.
  const auto distance = [&](double size) {
    return noted.greatest == 0 ? 1 : std::max({1.0, noted.least / size, size / noted.greatest});
  };
  constexpr double decisive = 30;
  if (!mark && distance(large) > decisive * distance(large / 1000)) mark = figure[own];
  if (!mark && distance(large / 1000) > decisive * distance(large)) mark = other_mark(figure[own]);
  if (!mark) mark = shown_.only();

  if (mark == '.') return Outcome::plain;
  if (!mark) {
    text += fmt::format(" ({} or {}?)", large / 1000, digits);
    return Outcome::marked;
  }
  text.replace(figure.data() - text.data(), figure.size(),
               figure[own] == ',' ? std::string(digits).insert(own, ".") + '0' : digits);
  return Outcome::rewritten;
}

}  // namespace rinse::client
