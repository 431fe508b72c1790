#include "client/import.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <set>

#include "client/failure.h"
#include "client/files/read.h"
#include "client/message_json.h"
#include "client/table_writer.h"
#include "client/terminal.h"
#include "core/base/ascii.h"

namespace rinse::client {
namespace {

using Json = nlohmann::ordered_json;
using NameSet = std::set<std::string>;

// Qualified, so that --replace empties only the table that this one takes the place of.
std::string table_name(Connection& connection, const ImportOptions& options) {
  return connection.value(
      R"(SELECT concat(CASE WHEN cardinality(parts) = 1 THEN quote_ident(current_schema) || '.' END,
                       (SELECT string_agg(quote_ident(part::name), '.') FROM unnest(parts) AS part))
         FROM parse_ident($1) AS parts)",
      {options.table.empty() ? name_from_path(options.paths.front()) : options.table});
}

// A file's name may be in any encoding.
std::string as_utf8(const std::string& text) {
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

template <typename Names>
std::string quoted_list(const Names& names) {
  return fmt::format("\"{}\"", fmt::join(names, "\", \""));
}

NameSet difference(const NameSet& from, const NameSet& without) {
  NameSet rest;
  std::set_difference(from.begin(), from.end(), without.begin(), without.end(),
                      std::inserter(rest, rest.end()));
  return rest;
}

// Takes what is read to the table, the terminal and the summary.
class Importer : public Sink {
 public:
  Importer(TableWriter& table, const ImportOptions& options, Imported& imported)
      : table_(table), options_(options), imported_(imported) {}

  void begin_file(const std::string& name) override {
    file_ = as_utf8(name);
    names_.clear();
    table_.begin_file(file_);
  }

  void add_column(const std::string& name) override {
    names_.insert(name);
    table_.add_column(name);
  }

  void add_row(const Row& row) override {
    if (row.missing > 0 && row.extra.empty() && options_.mark_short_rows) {
      return table_.add_row(row.fields, fmt::format("({} {} too few)", row.missing,
                                                    row.missing == 1 ? "field" : "fields"));
    }
    table_.add_row(row.fields, row.extra);
    if (table_.rows() % 1024 != 0) return;
    terminal::show_progress(fmt::format("Importing: {} rows{}", table_.rows(),
                                        share_ > 0 ? fmt::format(", {:.0f}%", 100 * share_) : ""));
  }

  void end_file(bool has_fixed_columns) override {
    table_.end_file();
    if (first_names_.empty()) {
      first_names_ = names_;
      first_file_ = file_;
    } else if (!names_.empty()) {
      compare_with_first_file(has_fixed_columns);
    }
  }

  void say(Message message) override {
    message.text = as_utf8(message.text);
    message.file = as_utf8(message.file);
    terminal::say(message);
    imported_.messages.push_back(std::move(message));
  }

  void show_share_read(double share) override { share_ = share; }

 private:
  void compare_with_first_file(bool has_fixed_columns) {
    const NameSet added = difference(names_, first_names_);
    const NameSet lacking = difference(first_names_, names_);
    if (added.empty() && lacking.empty()) return;
    std::string text = fmt::format("compared with {}, it", first_file_);
    if (!lacking.empty()) text += " lacks " + quoted_list(lacking) + (added.empty() ? "" : ", and");
    if (!added.empty()) text += " has " + quoted_list(added);
    const size_t shared = names_.size() - added.size();
    if (shared == 0 ||
        (has_fixed_columns && 2 * shared < std::max(names_.size(), first_names_.size()))) {
      throw Failure("the file has another shape: " + text,
                    "Import each into a table of its own. In an archive, --member chooses.");
    }
    if (!has_fixed_columns) return;
    say({"columns", fmt::format("{}: {}; what a file lacks is NULL", file_, text), file_, {}});
  }

  TableWriter& table_;
  const ImportOptions& options_;
  Imported& imported_;
  std::string file_;
  NameSet names_;
  std::string first_file_;
  NameSet first_names_;
  double share_ = 0;
};

// Of all the files.
LineCount lines_of_kind(std::span<const Message> messages, std::string_view kind) {
  LineCount all;
  for (const Message& message : messages) {
    if (message.kind != kind) continue;
    for (const uint64_t line : message.lines.first_lines) all.add(line);
    all.count += message.lines.count - message.lines.first_lines.size();
  }
  return all;
}

}  // namespace

std::string name_from_path(const std::string& path) {
  std::filesystem::path file(path);
  if (ascii::equal_ignoring_case(file.extension().string(), ".gz")) file = file.stem();
  if (ascii::equal_ignoring_case(file.extension().string(), ".zip") &&
      file.stem().extension() == ".csv") {
    file = file.stem();
  }
  std::string name;
  for (const char c : as_utf8(file.stem().string())) {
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

std::optional<char> stated_decimal_mark(Connection& connection, const std::string& table,
                                        const std::string& column) {
  const std::string mark =
      connection.value("SELECT rinse.stated_decimal_mark($1, $2)", {table, column});
  return mark.empty() ? std::nullopt : std::optional(mark[0]);
}

Imported import_files(Connection& connection, const ImportOptions& options) {
  Imported imported;
  imported.table = table_name(connection, options);
  TableWriter table(connection, imported.table, options.replace);
  Importer importer(table, options, imported);
  FileOptions reading = options.reading;
  // A table that is filled anew keeps its settings.
  if (options.replace &&
      !connection
           .value(R"(SELECT proname FROM pg_proc WHERE proname = 'stated_decimal_mark'
                            AND pronamespace = to_regnamespace('rinse') AND has_schema_privilege(pronamespace, 'USAGE'))")
           .empty()) {
    reading.use_of = [&](const std::string& name) {
      ColumnUse use = options.reading.use_of ? options.reading.use_of(name)
                                             : ColumnUse{ColumnUse::As::the_last_delivery};
      use.decimal_mark = stated_decimal_mark(connection, imported.table, name);
      return use;
    };
  }
  imported.digest = read_files(options.paths, reading, importer);
  const std::vector<std::string> dropped = table.finish();
  terminal::clear_progress();
  imported.columns = table.columns();
  imported.rows = table.rows();

  if (!dropped.empty()) {
    importer.say({"columns",
                  fmt::format("{} loses {}, which the file does not have", imported.table,
                              quoted_list(dropped)),
                  options.paths.front(),
                  {}});
  }
  if (options.strict && !imported.messages.empty()) {
    throw Failure(
        "nothing is imported, because of --strict",
        "Mend the file, or settle what was assumed with the flag that the message names.");
  }
  return imported;
}

Json to_json(const Imported& imported) {
  return {{"table", imported.table},
          {"columns", imported.columns},
          {"rows", imported.rows},
          {"too_long", to_json(lines_of_kind(imported.messages, "too_long"))},
          {"too_short", to_json(lines_of_kind(imported.messages, "too_short"))},
          {"messages", to_json(imported.messages)}};
}

}  // namespace rinse::client
