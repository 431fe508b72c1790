#include "client/sheets/cells/damage.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "client/sheets/cells/answer.h"
#include "core/base/ascii.h"

namespace rinse::client::sheets {
namespace {

constexpr size_t nowhere = std::string_view::npos;
constexpr std::string_view digits = "0123456789";
// A spreadsheet keeps so many digits of a number.
constexpr size_t precision = 15;

bool is_made_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == nowhere;
}

template <typename Test>
std::vector<std::string_view> runs_of(std::string_view text, Test test) {
  std::vector<std::string_view> runs;
  for (auto at = text.begin(); (at = std::find_if(at, text.end(), test)) != text.end();) {
    const auto end = std::find_if_not(at, text.end(), test);
    runs.emplace_back(at, end);
    at = end;
  }
  return runs;
}

std::vector<std::string_view> numbers_in(std::string_view text) {
  return runs_of(text, [](char c) { return ascii::is_digit(c); });
}

std::vector<std::string_view> words_in(std::string_view text) {
  return runs_of(text, [](char c) { return ascii::is_letter(c); });
}

int last_two_digits(std::string_view number) {
  return (number.size() > 1 ? 10 * (number[number.size() - 2] - '0') : 0) + number.back() - '0';
}

// In English, and the short forms of the languages next to it.
bool is_month(std::string_view word) {
  constexpr std::array<std::string_view, 26> months = {
      "january", "february", "march",    "april", "may",  "june", "july", "august", "september",
      "october", "november", "december", "mrz",   "mai",  "okt",  "dez",  "ene",    "abr",
      "ago",     "dic",      "janv",     "avr",   "juin", "juil", "mrt",  "mei"};
  return word.size() >= 3 && std::any_of(months.begin(), months.end(), [&](std::string_view month) {
           return ascii::equal_ignoring_case(month.substr(0, word.size()), word);
         });
}

bool has_month(std::string_view text) {
  const std::vector<std::string_view> words = words_in(text);
  return std::any_of(words.begin(), words.end(), is_month);
}

// A number, an amount, a date or a time, in any notation.
bool is_convertible(std::string_view text) {
  const std::vector<std::string_view> words = words_in(text);
  return text.find_first_of(digits) != nowhere &&
         std::all_of(words.begin(), words.end(), [](std::string_view word) {
           return is_month(word) || is_made_of(word, "eE") || is_made_of(word, "TZ") ||
                  (word.size() <= 2 && is_made_of(word, "APMapm"));
         });
}

bool is_boolean(std::string_view text) {
  return ascii::equal_ignoring_case(text, "true") || ascii::equal_ignoring_case(text, "false");
}

bool is_error(std::string_view text) {
  const bool is_named = text.starts_with('#') && text.size() > 3 && ascii::is_upper(text[1]) &&
                        (text.ends_with('!') || text.ends_with('?'));
  return is_named || text == "#N/A" || text == "#NV" || text.starts_with("Err:5") ||
         text.starts_with("####");
}

// Without what trimming, quoting and another encoding add or take.
std::string plain_part(std::string_view text) {
  std::string plain;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text.starts_with("’") || text.starts_with("‘")) plain += '\'';
    if (text.starts_with("–")) plain += '-';
    if (text[0] > ' ' && text[0] < '\x7F' && text[0] != '"') plain += text[0];
  }
  return plain.substr(std::min(plain.find_first_not_of('\''), plain.size()));
}

bool is_same_text(std::string_view written, std::string_view seen) {
  const std::string own = plain_part(written);
  const std::string other = plain_part(seen);
  if (ascii::only(written)) return own == other;
  // Any other letter may have become "?", or the nearest ones of ASCII.
  size_t found = 0;
  for (const char c : other) found += found < own.size() && own[found] == c ? 1 : 0;
  return found == own.size() && other.size() <= written.size() + 1;
}

// A number as it reads with the given decimal mark, and the size of its last digit.
struct Reading {
  double value = 0;
  double last_place = 1;
};

std::optional<Reading> reading_of(std::string_view text, char mark) {
  std::string number;
  for (const char c : text) {
    const bool is_exponent = (c == 'e' || c == 'E') && !number.empty();
    if (ascii::is_digit(c) || is_exponent || (c == '-' && number.ends_with('e'))) {
      number += ascii::to_lower(c);
    } else if (c == mark) {
      number += '.';
    } else if (ascii::is_letter(c) || c == '/' || c == ':' || (c == '-' && !number.empty())) {
      return std::nullopt;
    }
  }
  const auto parse = [](const std::string& from, double& to) {
    const auto [end, error] = std::from_chars(from.data(), from.data() + from.size(), to);
    return error == std::errc() && end == from.data() + from.size();
  };
  Reading reading;
  if (!parse(number, reading.value)) return std::nullopt;
  const size_t end = std::min(number.find('e'), number.size());
  for (size_t i = 0; i < end; ++i) number[i] = number[i] == '.' ? '.' : '0';
  number[number.find_last_of('0', end - 1)] = '1';
  parse(number, reading.last_place);
  return reading;
}

// Nothing unless both are numbers.
std::optional<bool> is_same_number(std::string_view written, std::string_view seen) {
  std::optional<bool> is_same;
  for (const std::string_view marks : {"..", ".,", ",.", ",,"}) {
    const std::optional<Reading> own = reading_of(written, marks[0]);
    const std::optional<Reading> other = reading_of(seen, marks[1]);
    if (!own || !other) continue;
    if (written.starts_with('-') && seen.find_first_of("-(") == nowhere && other->value != 0)
      return false;
    const bool is_rounded = seen.find_first_of(".,E") != nowhere;
    const double slack = std::max(is_rounded ? other->last_place * 0.51 : 0, own->value * 1e-14);
    const bool lost_percent = written.ends_with('%') && !seen.ends_with('%');
    if (std::abs(own->value / (lost_percent ? 100 : 1) - other->value) <= slack) return true;
    is_same = false;
  }
  return is_same;
}

// Each number of the one is in the other, in whatever order and with or without its century.
bool is_same_date(std::string_view written, std::string_view seen) {
  const std::vector<std::string_view> own = numbers_in(written);
  const std::vector<std::string_view> other = numbers_in(seen);
  const size_t lost = std::count_if(
      own.begin(), own.begin() + std::min<ptrdiff_t>(std::ssize(own), 3), [&](auto number) {
        return last_two_digits(number) != 0 &&
               std::none_of(other.begin(), other.end(), [&](std::string_view found) {
                 return last_two_digits(found) == last_two_digits(number);
               });
      });
  // A name takes the place of a month's number, and 1 PM that of 13:00. A time with fractions of a
  // second may be shown by its minutes alone.
  return lost <= (words_in(seen).empty() ? 0U : 1U) ||
         (own.size() > 3 && other.size() <= 3 && seen.find(':') != nowhere);
}

// As a spreadsheet writes a date whose year it has supplied: 2-Sep, Sep-02, 02. Sep.
bool is_short_date(std::string_view text) {
  return has_month(text) && is_convertible(text) && numbers_in(text).size() == 1 &&
         text.find_first_of("-.") != nowhere;
}

// The mark of 3/4/2024 or 03.04.24, which a time may follow; or 0.
char mark_of_date(std::string_view text) {
  const std::string_view date = text.substr(0, text.find(' '));
  const std::vector<std::string_view> parts = numbers_in(date);
  if (parts.size() != 3 || !is_made_of(date, "0123456789./-") || !ascii::is_digit(date[0]))
    return 0;
  const bool fits = parts[0].size() <= 2 && parts[1].size() <= 2 &&
                    (parts[2].size() == 2 || parts[2].size() == 4);
  return fits ? date[parts[0].size()] : '\0';
}

std::string_view doubt_about_date(std::string_view typed, CellType type, const ColumnStyle& style) {
  const std::vector<std::string_view> parts = numbers_in(typed);
  const auto can_turn = [&](size_t at) {
    const int first = last_two_digits(parts[at]);
    const int second = last_two_digits(parts[at + 1]);
    return first <= 12 && second <= 12 && first != second;
  };
  constexpr std::string_view turned = "may have had its day and month exchanged";
  constexpr std::string_view rewritten =
      "may be a date that the spreadsheet made of something else";
  if (is_short_date(typed)) return rewritten;
  if (style.has_dates && typed.size() == 5 && is_made_of(typed, digits))
    return "may be a date that has become a count of days";
  if (const char mark = mark_of_date(typed); mark != 0) {
    if (can_turn(0)) return turned;
    if (parts[2].size() == 2) return "may have lost its century";
    if (style.is_text && mark != style.date_mark) return rewritten;
  } else if (type == CellType::number && parts.size() >= 3) {
    if (typed[parts[0].size()] == '-' && can_turn(1)) return turned;
    if (style.is_text) return rewritten;
  }
  return {};
}

// The digits after the one mark of a plain decimal number.
size_t decimal_places(std::string_view text) {
  const std::vector<std::string_view> parts = numbers_in(text);
  if (text.starts_with('-')) text.remove_prefix(1);
  return parts.size() == 2 && is_made_of(text, "0123456789.,") ? parts[1].size() : 0;
}

std::string_view doubt_about_number(std::string_view typed, CellType type,
                                    const ColumnStyle& style) {
  const bool is_whole = is_made_of(typed, digits);
  if ((typed.find("E+") != nowhere && is_convertible(typed)) ||
      (is_whole && typed.size() > precision &&
       (type == CellType::number || is_made_of(typed.substr(precision), "0")))) {
    return "may have lost its last digits";
  }
  const size_t places = decimal_places(typed);
  if (type == CellType::number && style.has_percents && places > 0)
    return "may be a percentage, saved as a fraction";
  if (!style.is_text) return {};
  if (is_whole && (typed[0] != '0' || typed.size() == 1) && typed.size() < style.digits_of_codes)
    return "may have lost a zero or a plus sign at its start";
  if (places > 0 && places < style.padded_places && !typed.ends_with('0'))
    return "may have lost a zero at its end";
  // See with_plain_decimals.
  if (type == CellType::number && places == 4 && typed.ends_with('0'))
    return "was saved as a number, whose point may have set off thousands";
  return {};
}

// UTF-8 that was read as Windows-1252, or the mark for a letter that was lost.
bool has_broken_letters(std::string_view text) {
  constexpr std::array<std::string_view, 4> signs = {"Ã\xC2", "Â\xC2", "â€", "\uFFFD"};
  return std::any_of(signs.begin(), signs.end(),
                     [&](std::string_view sign) { return text.find(sign) != nowhere; });
}

}  // namespace

bool may_be_damage(std::string_view written, std::string_view seen) {
  written = trimmed(written);
  seen = trimmed(seen);
  if (written == seen || is_same_text(written, seen) || is_error(seen)) return true;
  if (is_boolean(written)) return word_of(written) == word_of(seen);
  if (is_boolean(seen)) return word_of(written) == word_of(seen);
  if (!is_convertible(written) || !is_convertible(seen)) return false;
  // A date without its format is a count of days, and a time a part of one.
  const bool may_be_date = numbers_in(written).size() > 1 || has_month(written);
  if (may_be_date && ((numbers_in(seen)[0].size() == 5 && !reading_of(written, '.')) ||
                      (written.find(':') != nowhere && reading_of(seen, '.')))) {
    return true;
  }
  if (const std::optional<bool> is_same = is_same_number(written, seen)) {
    return *is_same || (numbers_in(written).size() == 3 && is_same_date(written, seen));
  }
  return is_same_date(written, seen);
}

void ColumnStyle::note(std::string_view value) {
  value = trimmed(value);
  const auto count = static_cast<size_t>(
      std::count_if(value.begin(), value.end(), [](char c) { return ascii::is_digit(c); }));
  if (value.size() > 1 && (value[0] == '0' || value[0] == '+') && ascii::is_digit(value[1]) &&
      mark_of_date(value) == 0) {
    // A letter or a sign may stand where a digit should.
    digits_of_codes = std::max(digits_of_codes, std::min(value.size(), count + 1));
  }
  if (value.ends_with('0')) padded_places = std::max(padded_places, decimal_places(value));
  has_percents = has_percents || value.ends_with('%');
  has_capital_booleans = has_capital_booleans || value == "TRUE" || value == "FALSE";
  if (mark_of_date(value) != 0) date_mark = mark_of_date(value);
  const bool is_iso =
      value.size() >= 10 && ascii::is_digit(value[0]) && value[4] == '-' && value[7] == '-';
  has_dates = has_dates || date_mark != 0 || is_iso;
}

std::string_view doubt_about(std::string_view typed, CellType type, const ColumnStyle& style) {
  if (is_error(typed)) return "is a spreadsheet's error";
  if (has_broken_letters(typed)) return "has letters that were read in the wrong encoding";
  if (typed.ends_with('?') ||
      (type == CellType::unknown && typed.find('?') != nowhere && typed.find("://") == nowhere)) {
    return "has a question mark, which may stand for a doubt or for a lost letter";
  }
  if (ascii::equal_ignoring_case(typed, "null")) return "may be a word, or the answer clear";
  if (type == CellType::text) return {};
  if ((typed == "TRUE" || typed == "FALSE") && style.is_text && !style.has_capital_booleans)
    return "may have been put into capitals";
  const std::string_view doubt = doubt_about_date(typed, type, style);
  return doubt.empty() ? doubt_about_number(typed, type, style) : doubt;
}

}  // namespace rinse::client::sheets
