#include "client/files/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "client/failure.h"
#include "client/files/header.h"
#include "client/files/read.h"

namespace rinse::client {
namespace {

// A heading stands over the blank cells after it: those merged with it, if the sheet says so, and
// otherwise as far as the row below has names.
std::vector<std::string_view> spread_headings(const Record& row, const Record& below,
                                              size_t width) {
  std::vector<std::string_view> headings(width);
  for (size_t i = 0; i < width; ++i) {
    const bool goes_on =
        row.merges.empty() && i > 0 && !is_blank(below[i - 1]) && !is_blank(below[i]);
    headings[i] = is_blank(row[i]) && goes_on ? headings[i - 1] : row[i];
  }
  for (const Record::Merge& merge : row.merges) {
    for (size_t i = merge.first; i <= merge.last && i < width; ++i) headings[i] = row[merge.first];
  }
  return headings;
}

std::vector<std::string> joined_names(Rows header) {
  size_t width = 0;
  for (const Record& row : header) width = std::max(width, row.size());
  std::vector<std::string> names(width);
  for (size_t at = 0; at < header.size(); ++at) {
    const std::vector<std::string_view> parts =
        spread_headings(header[at], at + 1 < header.size() ? header[at + 1] : Record(), width);
    for (size_t i = 0; i < width; ++i) {
      if (is_blank(parts[i]) || names[i] == parts[i]) continue;
      names[i].append(names[i].empty() ? "" : " ").append(parts[i]);
    }
  }
  return names;
}

// The commonest number of fields, and of two such the smaller.
size_t commonest_size(Rows rows) {
  std::map<size_t, size_t> counts = {{0, 0}};
  for (const Record& row : rows) ++counts[row.size()];
  return std::max_element(counts.begin(), counts.end(),
                          [](auto a, auto b) { return a.second < b.second; })
      ->first;
}

Layout with_header(Rows rows, size_t header_rows) {
  Layout layout;
  const Record& top = rows.front();
  layout.first_line = top.line;
  layout.header_rows = std::min(header_rows, rows.size());
  layout.header = joined_names(rows.first(layout.header_rows));
  layout.spaced = top.size() > 1;
  for (size_t i = 1; i < top.size(); ++i) layout.spaced = layout.spaced && top[i].starts_with(' ');

  const Rows data = rows.subspan(layout.header_rows);
  if (header_rows == 0) layout.header.resize(commonest_size(data));
  const size_t short_rows = std::count_if(data.begin(), data.end(), [&](const Record& row) {
    return row.size() < layout.header.size();
  });
  layout.is_ragged = short_rows >= 3 && 5 * short_rows >= data.size();
  layout.usual_size = std::max(layout.header.size(), commonest_size(data));
  return layout;
}

Layout guess_layout(Rows rows, const FileOptions& options) {
  size_t top = find_header(rows);
  FirstRow first_row = judge_first_row(rows.subspan(top));
  size_t header_rows = options.header_rows.value_or(first_row == FirstRow::data ? 0 : 1);
  if (top > 0 && header_rows > 0 && options.header_rows.value_or(2) > 1 &&
      is_header_of_two_rows(rows.subspan(top - 1))) {
    --top;
    header_rows = options.header_rows.value_or(2);
  } else if (!options.header_rows && header_rows > 0 &&
             (is_header_of_two_rows(rows.subspan(top)) || has_row_of_units(rows.subspan(top)))) {
    header_rows = 2;
  }
  Layout layout = with_header(rows.subspan(top), header_rows);
  layout.has_comments = top > 0 && has_comment_mark(rows.front());

  const uint64_t line = layout.first_line;
  LineCount titles;
  for (const Record& row : rows.first(top)) titles.add(row.line);
  const auto say = [&](const char* kind, std::string text, const LineCount& lines) {
    layout.messages.push_back({kind, std::move(text), "", lines});
  };
  if (top > 0) {
    say("title",
        fmt::format("line {} is taken as the {}, and the lines above it as titles; "
                    "--header-line names another",
                    line, header_rows > 0 ? "header" : "start of the table"),
        titles);
  }
  if (options.header_rows) return layout;
  if (header_rows == 0) {
    say("header",
        fmt::format(
            "line {0} is taken as the first row of data; --header-line {0} makes it the header",
            line),
        {1, {line}});
  } else if (header_rows == 2) {
    const uint64_t second = rows[top + 1].line;
    say("header",
        fmt::format("lines {} and {} are taken as one header; --header-line names a single line",
                    line, second),
        {2, {line, second}});
  } else if (first_row == FirstRow::doubtful) {
    say("header",
        fmt::format("line {} is taken as the header, though it looks like data; --header-line 0 "
                    "makes it data",
                    line),
        {1, {line}});
  }
  return layout;
}

}  // namespace

Layout find_layout(Rows rows, const FileOptions& options) {
  const uint64_t from = options.header_line.value_or(0);
  while (!rows.empty() && rows.front().line < from) rows = rows.subspan(1);
  if (rows.empty()) {
    const char* hint = "It needs a header line at least.";
    if (from <= 1) throw EmptyFile("the file has no rows", hint);
    throw Failure(fmt::format("the file has no rows from line {} on", from), hint);
  }
  if (!options.header_line) return guess_layout(rows, options);
  return with_header(rows, from == 0 ? 0 : options.header_rows.value_or(1));
}

}  // namespace rinse::client
