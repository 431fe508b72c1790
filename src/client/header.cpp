#include "client/header.h"

#include <algorithm>
#include <array>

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
    const bool set_apart = next.line > row.line + 1;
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
  return next.line == row.line + 1 && (filled(row) == row.size() || is_blank(row[0]));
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
    if (widest > 1 && (are_labelled || rows[i].line > above.line + 1) && filled(rows[i]) > widest &&
        rows[i + 1].size() > widest && shows_names(rows.subspan(i))) {
      header = i;
    }
  }
  return header;
}

}  // namespace

bool has_comment_mark(const Record& row) {
  return row[0].starts_with('#') && (row[0].size() > 1 || row.size() == 1);
}

size_t find_header(Rows rows) {
  const size_t comments = count_comments(rows);
  const size_t wide = comments + first_wide_row(rows.subspan(comments));
  if (const size_t below = end_of_preamble(rows); below > wide) return below;
  return wide > comments && is_short_header(rows.subspan(wide - 1)) ? wide - 1 : wide;
}

bool is_one_column(Rows rows, size_t header) {
  const Record& name = rows[0];
  const Record& split = rows[header];
  if (header == 0 || name.size() > 1 || has_comment_mark(name)) return false;
  if (split.line != name.line + header || shows_names(rows.subspan(header))) return false;
  // Only a table has quotes around a part of a row.
  if (std::any_of(rows.begin(), rows.end(), [](const Record& row) {
        return row.size() > 1 && row.has_quotes && !row.has_stray_quotes;
      })) {
    return false;
  }
  return name[0].find(' ') == std::string_view::npos || figures(split) == split.size() ||
         count_fields(split, starts_with_space) + 1 == split.size();
}

FirstRow judge_first_row(Rows rows) {
  const Record& row = rows.front();
  if (rows.size() < 2 || filled(row) < row.size() || count_fields(row, is_usual_name) > 0) {
    return FirstRow::names;
  }
  // Numbers do name columns, but in a run that ends the row.
  bool after_number = false;
  bool like_data = false;
  for (size_t i = 0; i < row.size(); ++i) {
    if (is_figure(row[i]) != is_above(rows, i, is_figure)) return FirstRow::names;
    for (const auto test : {is_date, is_email}) {
      if (test(row[i]) != is_above(rows, i, test)) return FirstRow::names;
      like_data = like_data || test(row[i]);
    }
    like_data = like_data || (after_number && is_word(row[i]) && rows.size() > 2);
    after_number = after_number || (is_figure(row[i]) && !is_year(row[i]));
  }
  if (like_data) return FirstRow::data;
  return after_number ? FirstRow::doubtful : FirstRow::names;
}

}  // namespace rinse::client
