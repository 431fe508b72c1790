#include "client/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "client/failure.h"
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

// The one that gives most rows the same number of fields. On a tie the comma comes last, since it
// is the likeliest to stand inside values.
char likeliest_delimiter(std::span<const std::string> lines) {
  char best = no_delimiter;
  std::pair<size_t, size_t> best_score;
  for (const char delimiter : {'\t', ';', '|', ','}) {
    const std::vector<Record> records = records_of(lines, delimiter);
    std::map<size_t, size_t> rows_by_width;
    for (const Record& record : records) ++rows_by_width[record.size()];
    // Where most lines lack it, it is text, unless a header or a long run of rows says otherwise.
    const size_t lacking = rows_by_width[1];
    const bool at_both_ends =
        !records.empty() && records.back().size() > 1 &&
        (records.front().size() > 1 ||
         (records.size() > 2 && records.end()[-2].size() == records.back().size()));
    if (2 * lacking >= records.size() && !(at_both_ends && lacking < 30)) continue;
    for (const auto& [width, rows] : rows_by_width) {
      if (width > 1 && std::pair(rows, width) > best_score) {
        best_score = {rows, width};
        best = delimiter;
      }
    }
  }
  return best;
}

size_t count_fields(const Record& record, bool (*test)(std::string_view)) {
  size_t count = 0;
  for (size_t i = 0; i < record.size(); ++i) count += test(record[i]) ? 1 : 0;
  return count;
}

size_t filled(const Record& record) { return record.size() - count_fields(record, is_blank); }

size_t numbers(const Record& record) {
  return count_fields(record, [](std::string_view field) {
    return !is_blank(field) && field.find_first_not_of("0123456789.,-+ ") == std::string_view::npos;
  });
}

// The first row that is about as wide as the rows below it. A title is narrower, or padded.
size_t find_header(const std::vector<Record>& records) {
  std::vector<size_t> widths;
  for (const Record& record : records) {
    if (record.size() > 1) widths.push_back(record.used());
  }
  if (widths.empty()) return 0;
  std::sort(widths.begin(), widths.end());
  const size_t usual = widths[widths.size() / 2];

  for (size_t i = 0; i + 1 < records.size(); ++i) {
    const Record& row = records[i];
    const Record& next = records[i + 1];
    const bool set_apart = next.line > row.line + 1;
    if (row[0].starts_with("# ") && row.size() != next.size()) continue;
    // Such as headings that each span several columns, above the columns' own names.
    const bool above_names = filled(row) < filled(next) && numbers(next) == 0;
    if (above_names && (set_apart || 2 * filled(row) < usual)) continue;
    if (row.used() >= usual) return i;
    // A header with some blank or missing names, above what is plainly data.
    const bool mostly_named = filled(row) > 1 && 2 * filled(row) > usual;
    if (mostly_named && !set_apart && (row.size() >= usual || numbers(next) > 0)) return i;
  }
  return records.size() - 1;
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
  Layout layout;
  const size_t above =
      std::min<size_t>(std::max<uint64_t>(header_line.value_or(1), 1) - 1, lines.size());
  layout.delimiter = delimiter  ? *delimiter
                     : declared ? *declared
                                : likeliest_delimiter(lines.subspan(above));
  std::vector<Record> records = records_of(lines, layout.delimiter);
  std::erase_if(records, [&](const Record& row) {
    return row.line <= (declared ? std::max<size_t>(above, 1) : above);
  });
  if (records.empty()) {
    throw Failure(above > 0 ? fmt::format("the file has no rows from line {} on", *header_line)
                            : "the file has no rows",
                  "It needs a header line at least.");
  }

  if (header_line == 0) {
    for (const Record& record : records) {
      layout.header.resize(std::max(layout.header.size(), record.size()));
    }
    return layout;
  }
  const size_t index = header_line ? 0 : find_header(records);
  const Record& header = records[index];
  // One name above nothing but numbers: a single column, with decimal or grouping commas.
  if (!delimiter && layout.delimiter == ',' && index == 1 && records[0].size() == 1 &&
      numbers(header) == header.size()) {
    return find_layout(lines, no_delimiter, header_line);
  }
  layout.title_lines = index;
  layout.header_line = header.line;
  layout.spaced = header.size() > 1;
  for (size_t i = 0; i < header.size(); ++i) {
    layout.header.emplace_back(header[i]);
    layout.spaced = layout.spaced && (i == 0 || header[i].starts_with(' '));
  }
  return layout;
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
