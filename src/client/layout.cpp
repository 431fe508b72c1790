#include "client/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "client/failure.h"
#include "client/header.h"
#include "core/base/ascii.h"

namespace rinse::client {
namespace {

// The rows that are not empty. A line with a broken quote is left out; the import will report it,
// unless it is a title.
std::vector<Record> records_of(std::span<const std::string> lines, char delimiter) {
  std::vector<Record> records;
  for (size_t first = 0; first < lines.size();) {
    RecordSplitter splitter(delimiter, first + 1);
    try {
      for (size_t at = first; at < lines.size(); ++at) {
        const Record* record = splitter.take(lines[at]);
        if (record == nullptr) continue;
        if (record->used() > 0) records.push_back(*record);
        first = at + 1;
      }
    } catch (const Failure&) {
    }
    ++first;
  }
  return records;
}

// Excel writes, and obeys, a first line such as "sep=;".
std::optional<char> declared_delimiter(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  if (line.size() < 5 || line.size() > 8 || !line.starts_with("sep=")) return std::nullopt;
  return line[4];
}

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
    points += row.has_stray_quotes ? 0.5 : row.size() == usual.second ? 1 : 0.75;
  }
  const bool plain_names = first->text().find_first_of(delimiters) == std::string_view::npos;
  return {points / static_cast<double>(rows.size()) + (plain_names ? 0.2 : 0), usual.second};
}

char likeliest_delimiter(std::span<const std::string> lines) {
  char best = no_delimiter;
  std::pair<double, size_t> best_fit;
  for (const char delimiter : delimiters) {
    std::vector<Record> rows = records_of(lines, delimiter);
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

Layout without_header(Rows rows, char delimiter) {
  Layout layout;
  layout.delimiter = delimiter;
  layout.first_line = rows.front().line;
  for (const Record& row : rows) layout.header.resize(std::max(layout.header.size(), row.size()));
  return layout;
}

Layout with_header(const Record& header, char delimiter) {
  Layout layout;
  layout.delimiter = delimiter;
  layout.first_line = layout.header_line = header.line;
  layout.spaced = header.size() > 1;
  for (size_t i = 0; i < header.size(); ++i) {
    layout.header.emplace_back(header[i]);
    layout.spaced = layout.spaced && (i == 0 || header[i].starts_with(' '));
  }
  return layout;
}

Layout guess_header(Rows rows, size_t index, char delimiter) {
  const FirstRow first_row = judge_first_row(rows.subspan(index));
  const uint64_t line = rows[index].line;
  Layout layout = first_row == FirstRow::data ? without_header(rows.subspan(index), delimiter)
                                              : with_header(rows[index], delimiter);
  layout.has_comments = index > 0 && has_comment_mark(rows.front());
  if (first_row == FirstRow::data) {
    layout.guess = fmt::format(
        "line {0} is taken as the first row of data{1}; --header-line {0} makes it the header",
        line, index > 0 ? ", and the lines above it as titles" : "");
  } else if (index > 0) {
    layout.guess = fmt::format(
        "line {} is taken as the header, and the lines above it as titles; "
        "--header-line names another",
        line);
  } else if (first_row == FirstRow::doubtful) {
    layout.guess = fmt::format(
        "line {} is taken as the header, though it has numbers; --header-line 0 makes it data",
        line);
  }
  return layout;
}

std::string single_spaced(std::string_view text) {
  std::string name;
  for (const char c : text) {
    if (!ascii::is_space(c)) {
      name += c;
    } else if (!name.empty() && name.back() != ' ') {
      name += ' ';
    }
  }
  if (name.ends_with(' ')) name.pop_back();
  return name;
}

std::string with_suffix(std::string name, const std::string& suffix) {
  constexpr size_t max_name_bytes = 63;
  size_t size = std::min(name.size(), max_name_bytes - suffix.size());
  while (size < name.size() && (name[size] & 0xC0) == 0x80) --size;
  name.resize(size);
  return name + suffix;
}

}  // namespace

Layout find_layout(std::span<const std::string> lines, std::optional<char> delimiter,
                   std::optional<uint64_t> header_line) {
  const std::optional<char> declared = lines.empty() ? std::nullopt : declared_delimiter(lines[0]);
  const size_t above =
      std::min<size_t>(std::max<uint64_t>(header_line.value_or(1), 1) - 1, lines.size());
  if (!delimiter) delimiter = declared;
  const char chosen = delimiter ? *delimiter : likeliest_delimiter(lines.subspan(above));
  std::vector<Record> rows = records_of(lines, chosen);
  std::erase_if(rows, [&](const Record& row) {
    return row.line <= (declared ? std::max<size_t>(above, 1) : above);
  });
  if (rows.empty()) {
    throw Failure(above > 0 ? fmt::format("the file has no rows from line {} on", *header_line)
                            : "the file has no rows",
                  "It needs a header line at least.");
  }

  if (header_line == 0) {
    Layout layout = without_header(rows, chosen);
    layout.first_line = declared ? 2 : 1;
    return layout;
  }
  if (header_line) return with_header(rows.front(), chosen);
  const size_t index = find_header(rows);
  if (!delimiter && chosen != no_delimiter && is_one_column(rows, index)) {
    Layout layout = find_layout(lines, no_delimiter, rows.front().line);
    layout.guess = fmt::format(
        "the file is taken as one column, as its first line is; --header-line {} splits it",
        rows[index].line);
    return layout;
  }
  return guess_header(rows, index, chosen);
}

std::vector<std::string> column_names(std::span<const std::string> header,
                                      std::vector<std::string> taken) {
  std::set<std::string> used = {"tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"};
  used.insert(std::move_iterator(taken.begin()), std::move_iterator(taken.end()));
  // The names that are good as they stand come first, so that no made-up one displaces them.
  std::vector<std::string> names(header.size());
  for (size_t i = 0; i < header.size(); ++i) {
    std::string name = with_suffix(single_spaced(header[i]), "");
    if (!name.empty() && used.insert(name).second) names[i] = std::move(name);
  }
  for (size_t i = 0; i < header.size(); ++i) {
    std::string stem = single_spaced(header[i]);
    if (stem.empty()) stem = fmt::format("column_{}", i + 1);
    for (size_t number = 1; names[i].empty(); ++number) {
      std::string name = with_suffix(stem, number == 1 ? "" : fmt::format("_{}", number));
      if (used.insert(name).second) names[i] = std::move(name);
    }
  }
  return names;
}

}  // namespace rinse::client
