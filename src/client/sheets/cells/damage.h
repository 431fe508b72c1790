#pragma once

// What a spreadsheet does to a cell unasked: 007 becomes 7, SEPT2 becomes 2-Sep, 01/02/2024 turns
// round, a long number loses its end, and Köln becomes KÃ¶ln.

#include <string_view>

namespace rinse::client::sheets {

// Whether opening and saving may have made `seen` of `written`. If not, a person has changed it.
bool may_be_damage(std::string_view written, std::string_view seen);

// What the values of a column show that a spreadsheet would take from a new one.
struct ColumnStyle {
  // Otherwise the column's type makes 007 and 7 the same.
  bool is_text = true;
  // The longest of those such as 02134 or +4930, and the most places of those such as 1.10.
  size_t digits_of_codes = 0;
  size_t padded_places = 0;
  bool has_percents = false;
  bool has_capital_booleans = false;
  bool has_dates = false;
  // The mark in dates that end with the year.
  char date_mark = 0;

  void note(std::string_view value);
};

enum class CellType {
  // In a workbook, which says so.
  text,
  number,
  // In a file of text.
  unknown,
};

// Why the cell may not hold what was typed into it, as the end of a sentence; or nothing.
std::string_view doubt_about(std::string_view typed, CellType type, const ColumnStyle& style);

}  // namespace rinse::client::sheets
