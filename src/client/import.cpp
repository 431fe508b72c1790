#include "client/import.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <utility>

#include "client/failure.h"
#include "client/layout.h"
#include "client/lines.h"
#include "client/terminal.h"
#include "core/base/ascii.h"

namespace rinse::client {
namespace {

// Holds the fields past the header's, so that nothing of a row is lost.
constexpr const char* extra_column = "rinse_extra";

// PostgreSQL's 1,600, less that one and the key.
constexpr size_t max_columns = 1598;

// Qualified, so that --replace drops only the table that this one takes the place of.
std::string table_name(Connection& connection, const ImportOptions& options) {
  return connection.value(
      R"(SELECT concat(CASE WHEN cardinality(parts) = 1 THEN quote_ident(current_schema) || '.' END,
                       (SELECT string_agg(quote_ident(part::name), '.') FROM unnest(parts) AS part))
         FROM parse_ident($1) AS parts)",
      {options.table.empty() ? name_from_path(options.paths[0]) : options.table});
}

std::vector<std::string> first_lines(Lines& lines, uint64_t skipped) {
  std::vector<std::string> head;
  size_t bytes = 0;
  while (head.size() < skipped + 200 && (bytes < (1 << 20) || head.size() < skipped + 5)) {
    const std::string_view line = lines.next();
    if (line.empty()) break;
    bytes += head.emplace_back(line).size();
  }
  return head;
}

bool looks_like_total(const Record& record) {
  size_t first = 0;
  while (is_blank(record[first])) ++first;
  std::string_view label = record[first];
  if (label.ends_with(':')) label.remove_suffix(1);
  for (const std::string_view word : {"total", "totals", "grand total", "sum"}) {
    if (ascii::equal_ignoring_case(label, word)) return true;
  }
  return false;
}

// Turns records into the text format of COPY.
class RowWriter {
 public:
  RowWriter(const Layout& layout, Imported& imported) : layout_(layout), imported_(imported) {}

  LineCount too_long;
  LineCount too_short;

  std::string& data() { return data_; }
  // The last row's line, if it looks like a total; otherwise 0.
  uint64_t total_line() const { return total_line_; }
  const LineCount& comments() const { return comments_; }

  // False for the header, an empty row or a comment.
  bool accepts(const Record& record) {
    const size_t width = layout_.header.size();
    // In a file of one column, "" is how a NULL is told from an empty line.
    const bool is_null = width == 1 && record.size() == 1 && record.has_quotes;
    if ((record.used() == 0 && !is_null) || record.line <= layout_.header_line) return false;
    const bool is_comment = layout_.has_comments && record.size() != width && !record.has_quotes &&
                            record[0].starts_with("# ");
    if (is_comment) comments_.add(record.line);
    return !is_comment;
  }

  void write(const Record& record) {
    const size_t width = layout_.header.size();
    const size_t used = record.used();
    if (used > width) too_long.add(record.line);
    if (record.size() < width && !is_blank(layout_.header[record.size()])) {
      too_short.add(record.line);
    }
    total_line_ = used > 0 && looks_like_total(record) ? record.line : 0;
    data_ += fmt::format_int(++imported_.rows).c_str();
    // The record's text is followed by a NUL, and holds no other.
    needs_escapes_ = std::strpbrk(record.text().data(), "\\\t\r\n") != nullptr;
    for (size_t i = 0; i < std::min(width, imported_.columns.size()); ++i) {
      std::string_view field = i < record.size() ? record[i] : "";
      while (layout_.spaced && field.starts_with(' ')) field.remove_prefix(1);
      write_field(field);
    }
    std::string extra;
    for (size_t i = width; i < used; ++i) {
      if (i > width) extra += layout_.delimiter;
      extra += record[i];
    }
    needs_escapes_ = true;
    if (imported_.columns.size() > width) write_field(extra);
    data_ += '\n';
  }

 private:
  void write_field(std::string_view field) {
    data_ += '\t';
    if (!needs_escapes_) {
      data_ += field;
      return;
    }
    for (const char c : field) {
      switch (c) {
        case '\\': data_ += "\\\\"; break;
        case '\t': data_ += "\\t"; break;
        case '\r': data_ += "\\r"; break;
        case '\n': data_ += "\\n"; break;
        default: data_ += c;
      }
    }
  }

  const Layout& layout_;
  Imported& imported_;
  std::string data_;
  LineCount comments_;
  bool needs_escapes_ = false;
  uint64_t total_line_ = 0;
};

// Those of the header, then the one for further fields.
std::vector<std::string> possible_columns(const Layout& layout) {
  if (layout.header.size() > max_columns) {
    throw Failure(fmt::format("the file has {} columns, and a table can take {} of them",
                              layout.header.size(), max_columns),
                  "Split the file, or name the right separator with --delimiter.");
  }
  std::vector<std::string> names = column_names(layout.header, {"row_id", extra_column});
  names.emplace_back(extra_column);
  return names;
}

void create_table(Connection& connection, const Imported& imported, bool replace) {
  std::string columns = "row_id bigint GENERATED BY DEFAULT AS IDENTITY";
  for (const std::string& name : imported.columns) {
    columns += fmt::format(", {} text", connection.quote_name(name));
  }
  if (replace && !connection.value("SELECT to_regclass($1)", {imported.table}).empty()) {
    connection.run("DROP TABLE " + imported.table);
  }
  try {
    connection.run(fmt::format("CREATE TABLE {} ({})", imported.table, columns));
  } catch (Failure& failure) {
    if (failure.sqlstate == "42P07") failure.hint = "Name another with --table, or use --replace.";
    throw;
  }
}

// The table gets its unnamed last columns, and the one for further fields, when a row first needs
// them. Dropping unused ones afterwards would leave their traces in the catalog for good.
void copy_rows(Connection& connection, const Layout& layout, std::span<const std::string> head,
               Lines& lines, RowWriter& writer, Imported& imported) {
  const std::vector<std::string> names = possible_columns(layout);
  const std::string copy = fmt::format("COPY {} FROM STDIN (NULL '', FREEZE)", imported.table);
  const auto widen = [&](size_t width) {
    connection.send_copy_data(std::exchange(writer.data(), {}));
    connection.end_copy();
    while (imported.columns.size() < width) {
      const std::string& name = imported.columns.emplace_back(names[imported.columns.size()]);
      connection.run(
          fmt::format("ALTER TABLE {} ADD {} text", imported.table, connection.quote_name(name)));
    }
    connection.run(copy);
  };
  connection.run(copy);
  RecordSplitter splitter(layout.delimiter, layout.first_line);
  const auto take = [&](std::string_view line) {
    const Record* record = splitter.take(line);
    if (record == nullptr || !writer.accepts(*record)) return;
    const size_t width = std::min(record->used(), names.size());
    if (width > imported.columns.size()) widen(width);
    writer.write(*record);
    if (writer.data().size() < 64 << 10) return;
    connection.send_copy_data(writer.data());
    writer.data().clear();
    const std::optional<double> share = lines.share_read();
    terminal::show_progress(fmt::format("Importing: {} rows{}", imported.rows,
                                        share ? fmt::format(", {:.0f}%", 100 * *share) : ""));
  };
  for (const std::string& line : head.subspan(layout.first_line - 1)) take(line);
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) take(line);
  splitter.finish();
  connection.send_copy_data(writer.data());
  connection.end_copy();
}

}  // namespace

std::string name_from_path(const std::string& path) {
  std::string name;
  for (const char c : std::filesystem::path(path).stem().string()) {
    if (ascii::is_alphanumeric(c) || (c & 0x80) != 0) {
      name += ascii::to_lower(c);
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  if (name.empty()) return "imported";
  return ascii::is_digit(name[0]) ? "t_" + name : name;
}

Imported import_files(Connection& connection, const ImportOptions& options) {
  Imported imported;
  const auto say = [&](const char* kind, const std::string& text, const LineCount& lines = {}) {
    imported.messages.push_back({kind, text, options.paths[0], lines});
    terminal::say(text);
  };
  const auto report = [&](const char* kind, const LineCount& rows, std::string_view what) {
    if (rows.count == 0) return;
    const bool one = rows.count == 1;
    say(kind,
        fmt::format("{} {} {} ({} {}{})", rows.count, one ? "row has" : "rows have", what,
                    one ? "line" : "lines", fmt::join(rows.first_lines, ", "),
                    rows.count > rows.first_lines.size() ? ", ..." : ""),
        rows);
  };
  Lines lines(options.paths[0], options.reading.encoding);
  const std::vector<std::string> head = first_lines(lines, options.reading.header_line.value_or(0));
  const Layout layout = find_layout(head, options.reading.delimiter, options.reading.header_line);
  if (!layout.guess.empty()) say("layout", layout.guess);

  imported.table = table_name(connection, options);
  imported.columns = possible_columns(layout);
  const auto last_named = std::find_if_not(layout.header.rbegin(), layout.header.rend(), is_blank);
  imported.columns.resize(layout.header.rend() - last_named);
  create_table(connection, imported, options.replace);
  RowWriter writer(layout, imported);
  copy_rows(connection, layout, head, lines, writer, imported);
  connection.run(
      fmt::format("ALTER TABLE {} ALTER row_id RESTART WITH {}, ADD PRIMARY KEY (row_id)",
                  imported.table, imported.rows + 1));
  terminal::clear_progress();

  report("too_long", writer.too_long,
         fmt::format("more fields than the header, kept in the column {}", extra_column));
  report("too_short", writer.too_short, "fewer fields than the header, filled with NULL");
  report("comment", writer.comments(), "only a comment, left out");
  if (writer.total_line() != 0) {
    say("total", fmt::format("line {} looks like a total, and is kept as the row with row_id {}",
                             writer.total_line(), imported.rows));
  }
  imported.digest = lines.digest();
  if (options.strict && !imported.messages.empty()) {
    throw Failure("nothing is imported, because of --strict");
  }
  return imported;
}

nlohmann::ordered_json to_json(const Imported& imported) {
  using Json = nlohmann::ordered_json;
  Json json = {{"table", imported.table}, {"columns", imported.columns}, {"rows", imported.rows}};
  json["too_long"] = json["too_short"] = {{"count", 0}, {"first_lines", Json::array()}};
  json["messages"] = Json::array();
  for (const Message& message : imported.messages) {
    const Json lines = {{"count", message.lines.count}, {"first_lines", message.lines.first_lines}};
    if (json.contains(message.kind)) json[message.kind] = lines;
    json["messages"]
        .emplace_back(Json{{"kind", message.kind}, {"text", message.text}, {"file", message.file}})
        .update(lines);
  }
  return json;
}

}  // namespace rinse::client
