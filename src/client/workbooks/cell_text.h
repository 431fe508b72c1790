#pragma once

// The values of cells as text that PostgreSQL reads, whatever the locale that they were shown in.

#include <string>
#include <string_view>

#include "client/workbooks/book.h"

namespace rinse::client {

// What a number format makes of a number, as far as that changes its meaning.
struct NumberStyle {
  bool has_date = false;
  bool has_time = false;
  // Hours that go on past 24.
  bool is_duration = false;
  // Of a format such as 00000, or 0.
  size_t padded_digits = 0;
};

NumberStyle style_of(const NumberFormat& format);
std::string number_text(double number, const NumberStyle& style, bool counts_days_from_1904);

// From 2024-03-01T10:30:00, and from PT10H30M00S.
std::string iso_text(std::string_view date);
std::string duration_text(std::string_view duration);

// Excel writes a control character as in _x000D_.
std::string unescaped_xlsx_text(std::string_view text);

}  // namespace rinse::client
