#include "client/files/header.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>

#include "client/files/first_words.h"
#include "core/base/ascii.h"

namespace rinse::client {
namespace {

// A number, an amount, a date or a time.
bool is_figure(std::string_view field) {
  return field.find_first_of("0123456789") != std::string_view::npos &&
         field.find_first_not_of("0123456789.,-+/:$% ") == std::string_view::npos;
}

bool is_word(std::string_view field) { return !is_blank(field) && !is_figure(field); }

bool is_year(std::string_view field) {
  return field.size() == 4 && (field.starts_with("19") || field.starts_with("20")) &&
         ascii::is_digit(field[2]) && ascii::is_digit(field[3]);
}

bool is_date(std::string_view field) {
  return is_figure(field) && std::count_if(field.begin(), field.end(), [](char c) {
                               return c == '-' || c == '/' || c == '.';
                             }) >= 2;
}

bool is_email(std::string_view field) {
  const size_t at = field.find('@');
  return at != 0 && field.find('.', at) != std::string_view::npos;
}

bool is_usual_name(std::string_view field) {
  constexpr std::array names = {"id",    "name",    "first name", "last name", "date",
                                "email", "address", "city",       "country",   "description"};
  while (field.starts_with(' ')) field.remove_prefix(1);
  return field.ends_with("_id") || field.ends_with("_name") ||
         std::any_of(names.begin(), names.end(),
                     [&](const char* name) { return ascii::equal_ignoring_case(field, name); });
}

bool starts_with_space(std::string_view field) { return field.starts_with(' '); }

size_t count_fields(const Record& row, bool (*test)(std::string_view)) {
  size_t count = 0;
  for (size_t i = 0; i < row.size(); ++i) count += test(row[i]) ? 1 : 0;
  return count;
}

size_t filled(const Record& row) { return row.size() - count_fields(row, is_blank); }

size_t figures(const Record& row) { return count_fields(row, is_figure); }

// Whether most of the values below the first row pass the test.
bool is_above(Rows rows, size_t column, bool (*test)(std::string_view)) {
  int lead = 0;
  for (const Record& row : rows.subspan(1)) {
    if (column < row.size() && !is_blank(row[column])) lead += test(row[column]) ? 1 : -1;
  }
  return lead > 0;
}

// Whether the first row shows itself to be a header. Names above text may well not.
bool shows_names(Rows rows) {
  const Record& row = rows.front();
  const size_t years = count_fields(row, is_year);
  if (figures(row) > years) return false;
  if (count_fields(row, is_usual_name) > 0) return true;
  for (size_t i = 0; i < row.size(); ++i) {
    if (is_word(row[i]) && is_above(rows, i, is_figure)) return true;
    if (years > 1 && is_year(row[i]) && rows.size() > 1 && !is_above(rows, i, is_year)) return true;
  }
  return false;
}

// The last comment is the header itself when data follows it, as in "# x,y".
size_t count_comments(Rows rows) {
  const size_t count = std::find_if_not(rows.begin(), rows.end(), has_comment_mark) - rows.begin();
  if (count == 0 || count == rows.size()) return 0;
  const Record& last = rows[count - 1];
  const Record& next = rows[count];
  if (shows_names(rows.subspan(count))) return count;
  const bool like_prose =
      last.size() == 1
          ? next.size() > 1 || last[0].starts_with("# ")
          : last[0].starts_with("# ") && (last.size() != next.size() || last[1].starts_with(' '));
  if (like_prose && figures(next) == 0) return count;
  return last.size() == next.size() && figures(last) == 0 && rows[0].size() != last.size()
             ? count - 1
             : 0;
}

// The first row that is about as wide as the rows below it. A title is narrower, or padded.
size_t first_wide_row(Rows rows) {
  std::vector<size_t> widths;
  for (const Record& row : rows) {
    if (row.size() > 1) widths.push_back(row.used());
  }
  if (widths.empty()) return 0;
  std::sort(widths.begin(), widths.end());
  const size_t usual = widths[widths.size() / 2];

  for (size_t i = 0; i + 1 < rows.size(); ++i) {
    const Record& row = rows[i];
    const Record& next = rows[i + 1];
    const bool set_apart = !next.is_just_below(row);
    if (row[0].starts_with("# ") && row.size() != next.size()) continue;
    // Such as headings that each span several columns, above the columns' own names.
    const bool above_names = filled(row) < filled(next) && figures(next) == 0;
    if (above_names && (set_apart || 2 * filled(row) < usual)) continue;
    if (above_names && row.used() == 1 && shows_names(rows.subspan(i + 1))) continue;
    if (row.used() >= usual) return i;
    // A header with some blank or missing names, above what is plainly data.
    const bool mostly_named = filled(row) > 1 && 2 * filled(row) > usual;
    const bool above_data = figures(next) > count_fields(next, is_year);
    if (mostly_named && !set_apart && (row.size() >= usual || above_data)) return i;
  }
  return rows.size() - 1;
}

// Whether the first row, which has fewer names than the second has values, is the header even so.
bool is_short_header(Rows rows) {
  const Record& row = rows[0];
  const Record& next = rows[1];
  if (row.size() < 2 || figures(row) > 0 || has_comment_mark(row)) return false;
  if (shows_names(rows.subspan(1))) return false;
  if (row[1].starts_with(' ') && count_fields(next, starts_with_space) == 0) return false;
  if (figures(next) > count_fields(next, is_year))
    return filled(row) > 1 || figures(next) == filled(next);
  return next.is_just_below(row) && (filled(row) == row.size() || is_blank(row[0]));
}

// The header below a block of narrower lines such as "Account:,12345", or 0. A blank line or the
// colons must mark the block, and it may be long only above a longer table.
size_t end_of_preamble(Rows rows) {
  constexpr size_t short_block = 12;
  size_t header = 0;
  size_t widest = 0;
  bool are_labelled = true;
  for (size_t i = 1; i + 1 < rows.size() && i <= std::max(short_block, rows.size() / 4); ++i) {
    const Record& above = rows[i - 1];
    widest = std::max(widest, above.used());
    are_labelled = are_labelled && (above.used() == 1 || above[0].ends_with(':'));
    if (widest > 1 && (are_labelled || !rows[i].is_just_below(above)) && filled(rows[i]) > widest &&
        rows[i + 1].size() > widest && shows_names(rows.subspan(i))) {
      header = i;
    }
  }
  return header;
}

// A row that does not show itself to be a header is data if rows of the same table stand right
// above it, however much narrower they are. Gives the first of those.
size_t top_of_table(Rows rows, size_t row) {
  if (shows_names(rows.subspan(row))) return row;
  size_t top = row;
  for (; top > 0; --top) {
    const Record& above = rows[top - 1];
    if (!rows[top].is_just_below(above) || filled(above) < 2 || above[0].ends_with(':')) break;
  }
  const size_t needed = judge_first_row(rows.subspan(row)) == FirstRow::data ? 1 : 2;
  return row - top >= needed ? top : row;
}

// How often the first row's value comes again below it, in rows that are not the first row again.
size_t recurrences(Rows rows, size_t column) {
  const Record& first = rows.front();
  return std::count_if(rows.begin() + 1, rows.end(), [&](const Record& row) {
    return row[column] == first[column] && row.text() != first.text();
  });
}

bool repeats_a_name(const Record& row) {
  std::set<std::string_view> names;
  for (size_t i = 0; i < row.size(); ++i) {
    if (!is_blank(row[i]) && !names.insert(row[i]).second) return true;
  }
  return false;
}

size_t count_digits(std::string_view field) {
  return std::count_if(field.begin(), field.end(), [](char c) { return ascii::is_digit(c); });
}

bool has_digit(std::string_view field) { return count_digits(field) > 0; }

// Such as INV-0042, but not q1.
bool is_code(std::string_view field) { return !is_figure(field) && count_digits(field) >= 3; }

// Such as 12 Main St.
bool starts_with_house_number(std::string_view field) {
  const size_t space = field.find(' ');
  return space <= 5 && ascii::is_digit(field[0]) && space + 3 < field.size() &&
         ascii::is_letter(field[space + 1]);
}

// Such as Lindenweg 5, but also Question 5.
bool ends_with_house_number(std::string_view field) {
  const size_t space = field.rfind(' ');
  return space != field.npos && space > 2 && space + 1 < field.size() &&
         ascii::is_digit(field[space + 1]) && !has_digit(field.substr(0, space));
}

bool is_url(std::string_view field) {
  return field.starts_with("http://") || field.starts_with("https://") || field.starts_with("www.");
}

// Whole numbers do name columns, in a run of equal steps that ends the row.
bool ends_with_numbered_columns(const Record& row) {
  std::vector<long> numbers;
  for (size_t i = 0; i < row.used(); ++i) {
    const std::string field(row[i]);
    if (!field.empty() && field.size() <= 4 && count_digits(field) == field.size()) {
      numbers.push_back(std::atol(field.c_str()));
    } else if (!numbers.empty() || is_figure(field)) {
      return false;
    }
  }
  if (numbers.size() < 2) return false;
  const long step = numbers[1] - numbers[0];
  for (size_t i = 2; i < numbers.size(); ++i) {
    if (numbers[i] - numbers[i - 1] != step) return false;
  }
  return step == 1 || (step > 0 && numbers.size() > 2);
}

// Such as 5-9, 65+ or 10%, which head columns of plain numbers.
bool is_band(std::string_view field) {
  return is_figure(field) && !is_date(field) &&
         field.find_first_of("-+%:/", 1) != std::string_view::npos;
}

// A form writes a ticked box as its column's name, and leaves the others blank.
bool is_box_to_tick(Rows rows, size_t column) {
  const size_t blanks = std::count_if(rows.begin(), rows.end(),
                                      [&](const Record& row) { return is_blank(row[column]); });
  return blanks > 0 && blanks + recurrences(rows, column) + 1 == rows.size();
}

// The first row has nothing but a word, such as kg, above some columns of figures.
bool is_row_of_units(Rows rows) {
  const Record& row = rows.front();
  for (size_t i = 0; i < row.size(); ++i) {
    if (is_blank(row[i])) continue;
    if (!is_word(row[i]) || !is_above(rows, i, is_figure) || recurrences(rows, i) > 0) return false;
  }
  // One word all along is a stand-in for missing values.
  const size_t words = filled(row);
  return words < row.size() ? is_blank(row[0]) : words > 1 && row[0] != row[words - 1];
}

// It stands for a missing value, and so may head any column of data.
bool is_stand_in(std::string_view field) {
  constexpr std::array words = {"n/a", "na", "null", "none", "nan", "unknown", "-", "?", "\\N"};
  return std::any_of(words.begin(), words.end(),
                     [&](const char* word) { return ascii::equal_ignoring_case(field, word); });
}

// What the first value of a column shows by itself; `doubtful` is nothing.
FirstRow judge_first_value(Rows rows, size_t column) {
  const std::string_view value = rows.front()[column];
  if (is_blank(value) || (is_stand_in(value) && recurrences(rows, column) < 2))
    return FirstRow::doubtful;
  if (is_stand_in(value)) return FirstRow::data;
  for (const auto test : {starts_with_house_number, is_url}) {
    if (test(value) && is_above(rows, column, test)) return FirstRow::data;
  }
  for (const auto test : {is_date, is_email, is_band, is_figure, is_code}) {
    const bool passes = test(value);
    if (passes != is_above(rows, column, test)) return FirstRow::names;
    if (!passes) continue;
    return is_year(value) && !is_above(rows, column, is_year) ? FirstRow::doubtful : FirstRow::data;
  }
  if (recurrences(rows, column) >= 2 && !is_box_to_tick(rows, column)) return FirstRow::data;
  return !has_digit(value) && is_above(rows, column, has_digit) ? FirstRow::names
                                                                : FirstRow::doubtful;
}

// A word such as Email names its column, unless it is one of the column's values too, or is the
// only sign of a header in a row that plainly has data.
bool has_usual_names(Rows rows) {
  const Record& row = rows.front();
  size_t usual = 0;
  bool has_data = false;
  bool has_names = false;
  for (size_t i = 0; i < row.size(); ++i) {
    const FirstRow judged = judge_first_value(rows, i);
    if (is_usual_name(row[i]) && recurrences(rows, i) == 0) ++usual;
    // After a name, numbers may be names too.
    has_data = has_data || (judged == FirstRow::data && !is_usual_name(row[i]) &&
                            (usual == 0 || is_date(row[i]) || is_email(row[i])));
    has_names = has_names || judged == FirstRow::names;
  }
  return usual > 1 || (usual == 1 && (has_names || !has_data));
}

}  // namespace

bool has_comment_mark(const Record& row) {
  return row[0].starts_with('#') && (row[0].size() > 1 || row.size() == 1);
}

size_t find_header(Rows rows) {
  const size_t comments = count_comments(rows);
  const size_t wide = comments + first_wide_row(rows.subspan(comments));
  if (const size_t below = end_of_preamble(rows); below > wide) return below;
  const size_t top = comments + top_of_table(rows.subspan(comments), wide - comments);
  return top > comments && is_short_header(rows.subspan(top - 1)) ? top - 1 : top;
}

bool is_one_column(Rows rows, size_t header) {
  const Record& name = rows[0];
  const Record& split = rows[header];
  if (header == 0 || name.size() > 1 || has_comment_mark(name)) return false;
  if (split.line != name.line + header || shows_names(rows.subspan(header))) return false;
  // Only a table has quotes around a part of a row.
  if (std::any_of(rows.begin(), rows.end(), [](const Record& row) {
        return row.size() > 1 && row.marks.has_quotes && !row.marks.has_stray_quotes;
      })) {
    return false;
  }
  return name[0].find(' ') == std::string_view::npos || figures(split) == split.size() ||
         count_fields(split, starts_with_space) + 1 == split.size();
}

bool is_header_of_two_rows(Rows rows) {
  if (rows.size() < 3) return false;
  const Record& upper = rows[0];
  const Record& lower = rows[1];
  if (!lower.is_just_below(upper) || has_comment_mark(upper) || upper[0].ends_with(':'))
    return false;
  if (figures(upper) > count_fields(upper, is_year)) return false;
  if (figures(lower) > count_fields(lower, is_year)) return false;

  // Whether a heading spans columns, and whether the lower row leaves a column to the upper.
  bool has_groups = false;
  bool lacks_names = false;
  bool after_heading = false;
  for (size_t i = 0; i < std::max(upper.size(), lower.size()); ++i) {
    const bool is_named = !is_blank(lower[i]);
    if (is_named && recurrences(rows.subspan(1), i) > 0) return false;
    const bool goes_on = after_heading && (is_blank(upper[i]) || upper[i] == upper[i - 1]);
    has_groups = has_groups || (goes_on && is_named);
    lacks_names = lacks_names || (!is_named && !is_blank(upper[i]));
    after_heading = is_named && (goes_on || !is_blank(upper[i]));
  }
  const bool has_merged_group =
      std::any_of(upper.merges.begin(), upper.merges.end(),
                  [&](auto merge) { return merge.first > 0 || merge.last + 1 < lower.used(); });
  if (!has_groups) return false;
  if (filled(upper) == 1 &&
      (!has_merged_group || (!is_blank(upper[0]) && !repeats_a_name(lower)))) {
    return false;
  }
  if (has_merged_group || repeats_a_name(lower)) return true;
  return (lacks_names || is_blank(upper[0])) && shows_names(rows.subspan(1));
}

bool has_row_of_units(Rows rows) {
  return rows.size() > 3 && rows[1].is_just_below(rows[0]) && is_row_of_units(rows.subspan(1));
}

FirstRow judge_first_row(Rows rows) {
  const Record& row = rows.front();
  if (rows.size() < 2 || has_usual_names(rows)) return FirstRow::names;
  int for_data = 0;
  int for_names = 0;
  bool may_have_street = false;
  for (size_t i = 0; i < row.size(); ++i) {
    const FirstRow judged = judge_first_value(rows, i);
    for_data += judged == FirstRow::data ? 1 : 0;
    for_names += judged == FirstRow::names ? 1 : 0;
    may_have_street = may_have_street ||
                      (ends_with_house_number(row[i]) && is_above(rows, i, ends_with_house_number));
  }
  if (for_data + for_names == 0) {
    const FirstRow words = judge_first_words(rows);
    return may_have_street && words == FirstRow::names ? FirstRow::doubtful : words;
  }
  if (for_data == 0 || for_data < for_names) return FirstRow::names;
  // R and pandas leave the column of row names without a name.
  const bool has_blank_corner = is_blank(row[0]) && recurrences(rows, 0) == 0;
  const bool may_be_names =
      for_data == for_names || has_blank_corner || ends_with_numbered_columns(row);
  return may_be_names ? FirstRow::doubtful : FirstRow::data;
}

}  // namespace rinse::client
