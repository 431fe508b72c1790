#include "client/workbooks/cell_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>

#include "core/base/ascii.h"

namespace rinse::client {
namespace {

constexpr int64_t milliseconds_a_day = 86'400'000;
// The serial number of 10000-01-01.
constexpr double end_of_dates = 2'958'466;

// The formats that Excel numbers and does not spell out (ECMA-376, 18.8.30).
std::string_view builtin_code(size_t id) {
  if (id == 22) return "ymd h:m";
  if (id == 46) return "[h]:m";
  if ((id >= 18 && id <= 21) || id == 32 || id == 33 || id == 45 || id == 47) return "h:m";
  const bool is_date = (id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return is_date ? "ymd" : "";
}

// The letters of a format's first section, without its literal text, colours and locale.
std::string format_letters(std::string_view code) {
  std::string letters;
  for (size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    const char c = code[at];
    if (c == '\\' || c == '_' || c == '*') {
      ++at;
    } else if (c == '"' || c == '[') {
      const size_t end = std::min(code.find(c == '"' ? '"' : ']', at + 1), code.size());
      const std::string_view inner = code.substr(at + 1, end - at - 1);
      if (c == '[' && inner.find_first_not_of("hHmMsS") == std::string_view::npos) letters += "[h";
      at = end;
    } else {
      letters += ascii::to_lower(c);
    }
  }
  return letters;
}

// Such as "<=99999". Anything else in brackets is a colour or a locale.
void add_condition(std::string_view condition, DigitMask& mask) {
  const size_t start = condition.find_first_not_of("<=>");
  if (start == 0 || start == std::string_view::npos) return;
  double bound = 0;
  std::from_chars(condition.data() + start, condition.data() + condition.size(), bound);
  const std::string_view sign = condition.substr(0, start);
  if (sign == "<>") return;
  if (sign[0] != '>') mask.greatest = sign == "<" ? bound - 1 : bound;
  if (sign[0] != '<') mask.least = sign == ">" ? bound + 1 : bound;
}

// Takes the first section off `code`.
DigitMask take_mask(std::string_view& code) {
  DigitMask mask;
  bool is_whole = true;
  size_t at = 0;
  for (; at < code.size() && code[at] != ';'; ++at) {
    const char c = code[at];
    std::string_view literal = code.substr(at, 1);
    if (c == '0' || c == '#') {
      if (c == '0' || mask.digits > 0 || mask.pattern == "0") ++mask.digits;
      // A place that may stay empty makes the rest no pattern.
      mask.pattern += mask.digits > 0 ? '#' : '?';
      continue;
    }
    if (c == '"' || c == '[') {
      const size_t end = std::min(code.find(c == '"' ? '"' : ']', at + 1), code.size());
      literal = code.substr(at + 1, end - at - 1);
      at = end;
    } else if (c == '\\' || c == '_' || c == '*') {
      literal = code.substr(std::min(++at, code.size()), c == '\\' ? 1 : 0);
    } else if (ascii::is_letter(c) || std::string_view(".,%/?").find(c) != std::string_view::npos) {
      is_whole = false;
    }
    if (c == '[') add_condition(literal, mask);
    if (c != '[') mask.pattern += literal.find('#') == std::string_view::npos ? literal : "?";
  }
  code.remove_prefix(std::min(at + 1, code.size()));
  if (!is_whole) mask.digits = 0;
  if (mask.digits < 4 || mask.pattern.find_first_not_of("#0 -./()") != std::string::npos)
    mask.pattern.clear();
  return mask;
}

std::string masked(std::string digits, const DigitMask& mask) {
  if (digits.size() < mask.digits) digits.insert(0, mask.digits - digits.size(), '0');
  if (mask.pattern.empty() || digits.size() > mask.digits) return digits;
  std::string text = mask.pattern;
  for (const char digit : digits) text[text.find('#')] = digit;
  return text;
}

std::string clock_text(int64_t milliseconds) {
  const int64_t seconds = std::abs(milliseconds) / 1000;
  std::string text = fmt::format("{}{:02}:{:02}:{:02}", milliseconds < 0 ? "-" : "", seconds / 3600,
                                 seconds / 60 % 60, seconds % 60);
  if (milliseconds % 1000 != 0) text += fmt::format(".{:03}", std::abs(milliseconds) % 1000);
  return text;
}

std::string date_text(int64_t serial, bool from_1904) {
  using namespace std::chrono;
  // Excel counts a 29 February 1900 that never was.
  const sys_days origin = from_1904                   ? sys_days(1904y / 1 / 1)
                          : serial > 0 && serial < 61 ? sys_days(1899y / 12 / 31)
                                                      : sys_days(1899y / 12 / 30);
  const year_month_day date(origin + days(serial));
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

// A spreadsheet shows 15 digits, so that 0.1 + 0.2 is 0.3.
std::string decimal_text(double number) {
  std::array<char, 64> digits{};
  char* const first = digits.data();
  char* const last = first + digits.size();
  constexpr double last_exact_integer = 0x1p53;
  if (number != std::trunc(number) || std::abs(number) > last_exact_integer) {
    const char* end = std::to_chars(first, last, number, std::chars_format::general, 15).ptr;
    std::from_chars(first, end, number);
  }
  if (number == 0) return "0";
  const bool is_plain = std::abs(number) > 1e-20 && std::abs(number) < 1e21;
  const auto notation = is_plain ? std::chars_format::fixed : std::chars_format::general;
  return {first, std::to_chars(first, last, number, notation).ptr};
}

}  // namespace

NumberStyle style_of(const NumberFormat& format) {
  const std::string letters =
      format_letters(format.code.empty() ? builtin_code(format.id) : format.code);
  const auto has = [&](const char* any) { return letters.find_first_of(any) != std::string::npos; };
  NumberStyle style;
  for (std::string_view code = format.code; !code.empty();) style.masks.push_back(take_mask(code));
  // With places for digits, a letter is a unit; but seconds may have decimals.
  if (has("#?") || (has("0") && letters.find("s.0") == std::string::npos)) return style;
  style.is_duration = has("[");
  style.has_time = has("hs");
  style.has_date = has("yd") || (has("m") && !style.has_time);
  return style;
}

std::string number_text(double number, const NumberStyle& style, bool counts_days_from_1904) {
  constexpr double first_date = -693'593;
  if ((style.has_date || style.has_time) && number >= first_date && number < end_of_dates) {
    const int64_t moment = std::llround(number * milliseconds_a_day);
    if (style.is_duration || (!style.has_date && moment < milliseconds_a_day)) {
      return clock_text(moment);
    }
    const int64_t time = (moment % milliseconds_a_day + milliseconds_a_day) % milliseconds_a_day;
    const std::string date = date_text((moment - time) / milliseconds_a_day, counts_days_from_1904);
    return style.has_time || time != 0 ? date + ' ' + clock_text(time) : date;
  }
  std::string text = decimal_text(number);
  if (text.find_first_not_of("0123456789") != std::string::npos) return text;
  for (const DigitMask& mask : style.masks) {
    if (number >= mask.least && number <= mask.greatest) return masked(std::move(text), mask);
  }
  return text;
}

bool has_decimal_comma(std::string_view text) {
  constexpr std::string_view digits = "0123456789";
  // The most bytes that a currency or a unit adds.
  constexpr ptrdiff_t margin = 8;
  const size_t mark = text.find_last_of(".,", text.find_last_of(digits));
  if (mark == 0 || mark == std::string_view::npos || mark + 1 == text.size()) return false;
  if (!ascii::is_digit(text[mark - 1]) || !ascii::is_digit(text[mark + 1])) return false;
  const auto is_other = [](char c) { return !ascii::is_digit(c) && c != '.' && c != ','; };
  if (std::count_if(text.begin(), text.end(), is_other) > margin) return false;
  const size_t places = std::min(text.find_first_not_of(digits, mark + 1), text.size()) - mark - 1;
  const bool follows_point = text.find('.') < mark;
  // 1.250.000 shows it too, and 1,250 does not.
  if (text[mark] == '.') return places == 3 && follows_point;
  const size_t start = text.find_first_of(digits);
  return places != 3 || follows_point || text[start] == '0' ||
         text.find_first_not_of(digits, start) > start + 3;
}

std::string with_plain_decimals(std::string number) {
  const size_t start = number.starts_with('-') ? 1 : 0;
  const size_t point = number.find('.');
  if (point <= start + 3 && point + 4 == number.size() && number[start] != '0') number += '0';
  return number;
}

std::string iso_text(std::string_view date) {
  if (date.ends_with("T00:00:00")) date.remove_suffix(std::string_view("T00:00:00").size());
  std::string text(date);
  std::replace(text.begin(), text.end(), 'T', ' ');
  return text;
}

std::string duration_text(std::string_view duration) {
  constexpr std::string_view units = "DHMS";
  constexpr std::array seconds_in = {86400, 3600, 60, 1};
  const char* const end = duration.data() + duration.size();
  double seconds = 0;
  for (const char* at = duration.data(); at < end; ++at) {
    if (!ascii::is_digit(*at)) continue;
    double count = 0;
    at = std::from_chars(at, end, count, std::chars_format::fixed).ptr;
    const size_t unit = at < end ? units.find(*at) : std::string_view::npos;
    if (unit == std::string_view::npos || count > 1e9) return std::string(duration);
    seconds += count * seconds_in[unit];
  }
  if (duration.empty()) return "";
  return clock_text(std::llround(seconds * (duration.starts_with('-') ? -1000 : 1000)));
}

std::string unescaped_xlsx_text(std::string_view text) {
  constexpr size_t size = std::string_view("_x000D_").size();
  std::string plain;
  for (size_t at = text.find("_x00"); at != std::string_view::npos; at = text.find("_x00")) {
    const std::string_view escape = text.substr(at, size);
    unsigned code = 0;
    const bool is_escape =
        escape.size() == size && escape.back() == '_' &&
        std::from_chars(&escape[2], &escape.back(), code, 16).ptr == &escape.back() && code > 0 &&
        code < 0x80;
    plain.append(text.substr(0, at)).push_back(is_escape ? static_cast<char>(code) : '_');
    text.remove_prefix(at + (is_escape ? size : 1));
  }
  return plain.append(text);
}

}  // namespace rinse::client
