#pragma once

// The values of cells as text that PostgreSQL reads, whatever the locale that they were shown in.

#include <string>
#include <string_view>
#include <vector>

#include "client/workbooks/book.h"

namespace rinse::client {

// A section of a format that writes a whole number as a code: 00000, or 000-00-0000.
struct DigitMask {
  // The numbers that it is for.
  double least = 0;
  double greatest = 1e18;
  // The fewest that are shown; 0 if the section is no such mask.
  size_t digits = 0;
  // With # for each of them. Empty if it has more than digits and signs between them.
  std::string pattern;
};

// What a number format makes of a number, as far as that changes its meaning.
struct NumberStyle {
  bool has_date = false;
  bool has_time = false;
  // Hours that go on past 24.
  bool is_duration = false;
  // The first that is for a number counts.
  std::vector<DigitMask> masks;
};

NumberStyle style_of(const NumberFormat& format);
std::string number_text(double number, const NumberStyle& style, bool counts_days_from_1904);

// Such as 1,5 or 1.250,00 €.
bool has_decimal_comma(std::string_view text);
// 1.125 becomes 1.1250, whose point cannot be taken to set off thousands.
std::string with_plain_decimals(std::string number);

// From 2024-03-01T10:30:00, and from PT10H30M00S.
std::string iso_text(std::string_view date);
std::string duration_text(std::string_view duration);

// Excel writes a control character as in _x000D_.
std::string unescaped_xlsx_text(std::string_view text);

}  // namespace rinse::client
