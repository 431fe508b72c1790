#include "client/files/delimited.h"

#include <fmt/core.h>

#include "client/files/dialect.h"
#include "client/files/header.h"
#include "client/files/lines.h"
#include "client/files/records.h"
#include "client/files/tabulator.h"

namespace rinse::client {
namespace {

// The lines that the dialect and the layout are told from, and the first one's number.
struct Sample {
  std::vector<std::string> lines;
  uint64_t first_line = 1;
};

// Takes a line such as "sep=;" into the options.
Sample take_sample(Lines& lines, FileOptions& options) {
  Sample sample;
  size_t bytes = 0;
  while (sample.lines.size() < sample_rows && (bytes < (1 << 20) || sample.lines.size() < 5)) {
    const std::string_view line = lines.next();
    if (line.empty()) break;
    const bool is_first = sample.lines.empty();
    const std::optional<char> declared =
        is_first && sample.first_line == 1 ? declared_delimiter(line) : std::nullopt;
    if (!options.delimiter) options.delimiter = declared;
    if (declared ||
        (is_first && (sample.first_line < options.header_line || body_of(line).empty()))) {
      ++sample.first_line;
    } else {
      bytes += sample.lines.emplace_back(line).size();
    }
  }
  return sample;
}

// May find that the delimiter is none after all.
Layout layout_of(const Sample& sample, const FileOptions& options, Dialect& dialect) {
  const std::vector<Record> rows = records_of(sample.lines, dialect, sample.first_line);
  if (rows.empty() || options.delimiter || options.header_line ||
      dialect.delimiter == no_delimiter) {
    return find_layout(rows, options);
  }
  const size_t header = find_header(rows);
  if (!is_one_column(rows, header)) return find_layout(rows, options);

  dialect.delimiter = no_delimiter;
  FileOptions one_column = options;
  one_column.header_line = rows.front().line;
  Layout layout = layout_of(sample, one_column, dialect);
  layout.messages.push_back(
      {"header",
       fmt::format(
           "the file is taken as one column, as its first line is; --header-line {} splits it",
           rows[header].line),
       "",
       {}});
  return layout;
}

}  // namespace

void read_delimited(Stream& text, FileOptions options, Sink& sink) {
  Lines lines(text);
  const Sample sample = take_sample(lines, options);
  Dialect dialect = find_dialect(sample.lines, options);
  if (!options.quote && dialect.quote != '"') {
    sink.say(
        {"quote", "the apostrophe is taken as the quote; --quote names another, or none", "", {}});
  }
  const Layout layout = layout_of(sample, options, dialect);

  size_t at = layout.first_line - sample.first_line;
  RecordReader reader([&] { return at < sample.lines.size() ? sample.lines[at++] : lines.next(); },
                      dialect, layout.first_line, layout.usual_size);
  Tabulator tabulator(layout, dialect.delimiter, sink);
  while (const Record* record = reader.next()) tabulator.take(*record);
  tabulator.finish();
  report(sink, "nul", lines.with_nul(), "a NUL byte, taken out");
}

}  // namespace rinse::client
