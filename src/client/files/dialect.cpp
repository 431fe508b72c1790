#include "client/files/dialect.h"

#include <algorithm>
#include <map>

#include "client/files/header.h"
#include "client/files/records.h"

namespace rinse::client {
namespace {

// In the order in which they win a tie: the comma is the likeliest to stand inside values.
constexpr std::string_view delimiters = "\t;|,";

bool is_split(const Record& row) { return row.size() > 1; }

// Such as "a,b,c", but not "Name, in full" or "Sales (1,000s)".
bool is_list_of_names(const Record& row) {
  return is_split(row) && !row[1].starts_with(' ') && !row[0].ends_with(' ') &&
         row.text().find('(') == std::string_view::npos;
}

// Where most lines lack a delimiter, it is text, unless a header or a run of rows says otherwise.
bool is_only_text(Rows rows) {
  const size_t lacking = rows.size() - std::count_if(rows.begin(), rows.end(), is_split);
  if (lacking == rows.size()) return true;
  if (2 * lacking < rows.size() || is_list_of_names(rows.front())) return false;
  const bool at_both_ends =
      is_split(rows.back()) &&
      (is_split(rows.front()) || (rows.size() > 2 && rows.end()[-2].size() == rows.back().size()));
  return !at_both_ends || lacking >= 30;
}

// How much the rows look like a table, and its usual width. A share, not a count, since a wrong
// delimiter makes many rows of one quoted field that has line breaks.
std::pair<double, size_t> fit(Rows rows) {
  std::map<size_t, size_t> rows_by_width;
  for (const Record& row : rows) rows_by_width[row.size()] += is_split(row) ? 1 : 0;
  std::pair<size_t, size_t> usual;
  for (const auto& [width, count] : rows_by_width) usual = std::max(usual, {count, width});

  const auto first = std::find_if(rows.begin(), rows.end(), is_split);
  // A title counts for a little, and a later row that is not split for nothing.
  double points = 0.25 * static_cast<double>(first - rows.begin());
  for (const Record& row : rows) {
    if (!is_split(row)) continue;
    points += row.marks.has_stray_quotes ? 0.5 : row.size() == usual.second ? 1 : 0.75;
  }
  const bool plain_names = first->text().find_first_of(delimiters) == std::string_view::npos;
  return {points / static_cast<double>(rows.size()) + (plain_names ? 0.2 : 0), usual.second};
}

char likeliest_delimiter(Head lines, char quote) {
  char best = no_delimiter;
  std::pair<double, size_t> best_fit;
  for (const char delimiter : delimiters) {
    std::vector<Record> rows = records_of(lines, {delimiter, quote});
    // The last comment stays if it may be the header.
    const auto plain = std::find_if_not(rows.begin(), rows.end(), has_comment_mark);
    if (plain != rows.begin() && plain != rows.end()) {
      rows.erase(rows.begin(), is_split(plain[-1]) ? plain - 1 : plain);
    }
    if (!is_only_text(rows) && fit(rows) > best_fit) {
      best_fit = fit(rows);
      best = delimiter;
    }
  }
  return best;
}

bool opens_a_field(std::string_view line, char quote) {
  for (size_t at = line.find(quote); at != std::string_view::npos; at = line.find(quote, at + 1)) {
    const size_t before = line.substr(0, at).find_last_not_of(' ');
    if (before == std::string_view::npos ||
        delimiters.find(line[before]) != std::string_view::npos) {
      return true;
    }
  }
  return false;
}

// Most rows have fields in apostrophes, by the rules of the standard, and none has the usual quote.
bool is_quoted_by_apostrophes(Head lines, const FileOptions& options) {
  const auto lines_opening = [&](char quote) -> size_t {
    return std::count_if(lines.begin(), lines.end(),
                         [&](const std::string& line) { return opens_a_field(line, quote); });
  };
  if (2 * lines_opening('\'') < lines.size() || lines_opening('"') > 0) return false;
  const char delimiter = options.delimiter ? *options.delimiter : likeliest_delimiter(lines, '\'');
  const std::vector<Record> rows = records_of(lines, {delimiter, '\''});
  // Where one apostrophe marks a value as text, as in '007, two lines would make one record.
  const size_t well_quoted = std::count_if(rows.begin(), rows.end(), [](const Record& row) {
    return row.marks.has_quotes && !row.marks.has_stray_quotes && row.line == row.last_line;
  });
  return well_quoted > 0 && 2 * well_quoted >= rows.size();
}

}  // namespace

std::optional<char> declared_delimiter(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  if (line.size() < 5 || line.size() > 8 || !line.starts_with("sep=")) return std::nullopt;
  return line[4];
}

Dialect find_dialect(Head lines, const FileOptions& options) {
  Dialect dialect;
  dialect.trusts_quotes = options.quote.has_value();
  if (options.quote) {
    dialect.quote = *options.quote;
  } else if (is_quoted_by_apostrophes(lines, options)) {
    dialect.quote = '\'';
  }
  dialect.delimiter =
      options.delimiter ? *options.delimiter : likeliest_delimiter(lines, dialect.quote);
  return dialect;
}

std::vector<Record> records_of(Head lines, const Dialect& dialect, uint64_t first_line) {
  size_t at = 0;
  RecordReader reader([&] { return at < lines.size() ? lines[at++] : std::string_view(); }, dialect,
                      first_line, 0);
  std::vector<Record> records;
  while (const Record* record = reader.next()) {
    if (record->used() > 0) records.push_back(*record);
  }
  return records;
}

}  // namespace rinse::client
