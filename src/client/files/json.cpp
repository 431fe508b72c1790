#include "client/files/json.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "client/failure.h"
#include "client/files/lines.h"
#include "client/files/names.h"
#include "client/files/record.h"
#include "core/base/ascii.h"

namespace rinse::client {
namespace {

using Json = nlohmann::json;

constexpr size_t max_json_depth = 64;
constexpr std::string_view json_spaces = " \t\r\n";

std::string_view without_leading_space(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(json_spaces), text.size()));
}

// The same for "shipTo" and "ship_to", which a load takes for one column.
std::string bare_name(std::string name) {
  std::erase_if(name, [](char c) { return c > 0 && c < 0x7F && !ascii::is_alphanumeric(c); });
  std::ranges::transform(name, name.begin(), ascii::to_lower);
  return name;
}

// Gathers the values of one record, and gives each path of keys a column.
class JsonRows {
 public:
  explicit JsonRows(Sink& sink) : sink_(sink) {}

  void set(const std::string& path, std::string value) {
    has_nul_ = std::erase(value, '\0') > 0 || has_nul_;
    if (count_ == values_.size()) values_.emplace_back();
    values_[count_].first = path;
    values_[count_++].second = std::move(value);
  }

  void add_row(uint64_t line) {
    ++rows_;
    std::fill(fields_.begin(), fields_.end(), std::string_view());
    for (size_t i = 0; i < count_; ++i) {
      const size_t column = column_for(values_[i].first);
      fields_[column] = values_[i].second;
    }
    if (has_nul_) with_nul_.add(line);
    sink_.add_row({fields_, {}, 0});
    forget();
  }

  void add_misfit(uint64_t line, std::string text) {
    forget();
    std::erase(text, '\0');
    std::fill(fields_.begin(), fields_.end(), std::string_view());
    misfits_.add(line);
    sink_.add_row({fields_, text, 0});
  }

  void forget() {
    count_ = 0;
    has_nul_ = false;
  }

  uint64_t objects() const { return rows_; }

  void finish() {
    if (rows_ == 0 && misfits_.count > 0) {
      throw Failure("the file is JSON, but has no objects",
                    "Give an array of objects, or an object on each line.");
    }
    report(sink_, "not_an_object", misfits_,
           fmt::format("no valid JSON object, kept in the column {}", extra_column));
    report(sink_, "nul", with_nul_, "a NUL byte, taken out");
  }

 private:
  // A key that an object has twice gets a second column.
  size_t column_for(const std::string& path) {
    const auto [first, last] = columns_.equal_range(path);
    for (auto at = first; at != last; ++at) {
      if (std::exchange(set_in_row_[at->second], rows_) != rows_) return at->second;
    }
    if (fields_.size() == max_columns) {
      throw Failure(fmt::format("the objects have more than {} keys, and a table cannot take them",
                                max_columns),
                    "Where keys are data, make an array of objects of them first, as with jq.");
    }
    std::string name = path;
    std::erase(name, '\0');
    sink_.add_column(sink_.names().add({&name, 1}).front());
    fields_.emplace_back();
    set_in_row_.push_back(rows_);
    return columns_.emplace(path, fields_.size() - 1)->second;
  }

  Sink& sink_;
  // The first `count_` are the record's paths and values.
  std::vector<std::pair<std::string, std::string>> values_;
  size_t count_ = 0;
  bool has_nul_ = false;

  std::multimap<std::string, size_t> columns_;
  std::vector<std::string_view> fields_;
  std::vector<uint64_t> set_in_row_;
  uint64_t rows_ = 0;
  LineCount misfits_;
  LineCount with_nul_;
};

// Python and JavaScript write NaN and Infinity, which JSON lacks. This puts them in quotes.
class NonFiniteQuoter {
 public:
  explicit NonFiniteQuoter(Stream& text) : text_(text) {}

  bool operator()(std::string& buffer) {
    constexpr size_t longest = std::string_view("-Infinity").size();
    text_.peek(2 * longest);
    const std::string_view held = text_.held();
    const size_t end = held.size() < 2 * longest ? held.size() : held.size() - longest;
    size_t copied = 0;
    size_t at = 0;
    for (; at < end; ++at) {
      const size_t size = may_start_value_ ? size_of_word(held.substr(at)) : 0;
      follow(held[at]);
      if (size == 0) continue;
      buffer.append(held, copied, at - copied).append("\"").append(held, at, size).append("\"");
      copied = at + size;
      at = copied - 1;
    }
    buffer.append(held, copied, at - copied);
    text_.skip(at);
    return at > 0;
  }

 private:
  static size_t size_of_word(std::string_view text) {
    for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
      if (text[0] == word[0] && text.starts_with(word)) return word.size();
    }
    return 0;
  }

  void follow(char c) {
    if (in_string_) {
      // No string goes on in the next line.
      in_string_ = c != '\n' && (is_escaped_ || c != '"');
      is_escaped_ = in_string_ && !is_escaped_ && c == '\\';
    } else if (!ascii::is_space(c)) {
      in_string_ = c == '"';
      may_start_value_ = c == ':' || c == ',' || c == '[';
    }
  }

  Stream& text_;
  bool in_string_ = false;
  bool is_escaped_ = false;
  bool may_start_value_ = false;
};

// A place in the text, which the parser moves on a byte at a time.
struct JsonPlace {
  Stream& text;
  uint64_t line = 1;
  size_t record_bytes = 0;

  struct Iterator {
    // NOLINTBEGIN(readability-identifier-naming): the standard's names
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;
    // NOLINTEND(readability-identifier-naming)

    JsonPlace* place = nullptr;

    char operator*() const { return place->text.held().front(); }
    Iterator& operator++() {
      place->advance();
      return *this;
    }
    // Only ever compared with the end.
    bool operator==(const Iterator& /*end*/) const { return !place->has_more(); }
  };

  bool has_more() { return !text.held().empty() || text.more(); }
  void advance() {
    line += text.held().front() == '\n' ? 1 : 0;
    text.skip(1);
    if (++record_bytes <= max_record_bytes) return;
    throw Failure(fmt::format("line {} is in a JSON value of more than 256 MB", line),
                  "If the file is one object, --json-key names its array of rows.");
  }
};

// Takes the parser's events. Outside a record it looks for the array of rows; inside one it follows
// the keys; inside a record's array it writes the JSON out again, with numbers as they were.
class Flattener {
 public:
  Flattener(JsonRows& rows, JsonPlace& place, const FileOptions& options)
      : rows_(rows), place_(place), key_of_rows_(options.json_key) {
    for (const std::string& name : options.whole_objects) whole_objects_.insert(bare_name(name));
  }

  // A record is not a row until all of its line has proved to be JSON.
  bool waits_for_line_end = false;
  bool has_found_rows = false;
  // The first path that holds an array of objects.
  std::string array_of_objects;
  std::string error;

  void reset() {
    levels_.clear();
    path_.clear();
    copy_.clear();
  }

  bool null() { return scalar("null", ""); }
  bool boolean(bool value) { return scalar(value ? "true" : "false"); }
  bool number_integer(int64_t value) { return scalar(std::to_string(value)); }
  bool number_unsigned(uint64_t value) { return scalar(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) { return scalar(text); }
  bool string(std::string& text) {
    return role() == Role::record ? scalar("", std::move(text)) : scalar(Json(text).dump());
  }
  static bool binary(Json::binary_t& /*value*/) { return false; }

  bool key(std::string& name) {
    if (role() == Role::copy) {
      copy(Json(name).dump() + ':');
    } else {
      path_.resize(levels_.back().path_size);
      path_ += name;
    }
    return true;
  }

  bool start_object(size_t /*size*/) {
    const Role outer = role();
    if (outer == Role::copy || (outer == Role::record && stays_whole())) {
      if (copy_ == "[" && array_of_objects.empty()) array_of_objects = path_;
      copy("{");
      return enter(Role::copy);
    }
    if (outer == Role::record || outer == Role::wrapper) {
      path_ += '.';
      return enter(outer);
    }
    if (outer == Role::top && !key_of_rows_.empty()) return enter(Role::wrapper);
    begin_record();
    return enter(Role::record);
  }

  bool start_array(size_t /*size*/) {
    const Role outer = role();
    if (outer == Role::wrapper && path_ != key_of_rows_) {
      path_ += "[]";
      return enter(Role::wrapper);
    }
    if (outer == Role::top || outer == Role::wrapper) {
      has_found_rows = true;
      return enter(Role::rows);
    }
    if (outer == Role::rows) begin_record();
    copy("[");
    return enter(Role::copy);
  }

  bool end_object() { return leave('}'); }
  bool end_array() { return leave(']'); }

  bool parse_error(size_t /*at*/, const std::string& /*token*/, const Json::exception& cause) {
    // It starts with a code and a position, and may end with all of a long token.
    const std::string_view text = cause.what();
    const size_t dash = text.find(" - ");
    error = text.substr(dash != std::string_view::npos ? dash + 3 : text.find("] ") + 2);
    error.resize(std::min(error.find("; last read"), error.size()));
    return false;
  }

 private:
  enum class Role { top, wrapper, rows, record, copy };
  struct Level {
    Role role;
    size_t path_size;
  };

  Role role() const { return levels_.empty() ? Role::top : levels_.back().role; }

  void begin_record() {
    path_.clear();
    line_ = place_.line;
    place_.record_bytes = 0;
  }

  bool enter(Role role) {
    levels_.push_back({role, path_.size()});
    if (levels_.size() <= max_json_depth) return true;
    error = fmt::format("it is nested more than {} deep", max_json_depth);
    return false;
  }

  bool leave(char bracket) {
    const Role inner = role();
    levels_.pop_back();
    const bool is_outermost = role() != inner;
    if (inner == Role::copy) copy_ += bracket;
    if (inner == Role::copy && is_outermost) scalar(std::exchange(copy_, {}));
    if (inner == Role::record && is_outermost && !waits_for_line_end) rows_.add_row(line_);
    return true;
  }

  void copy(std::string_view text) {
    if (!copy_.empty() && std::string_view("[{:").find(copy_.back()) == std::string_view::npos) {
      copy_ += ',';
    }
    copy_ += text;
  }

  bool scalar(const std::string& json) { return scalar(json, json); }
  bool scalar(const std::string& json, std::string value) {
    switch (role()) {
      case Role::copy: copy(json); break;
      case Role::record: rows_.set(path_, std::move(value)); break;
      case Role::wrapper: break;
      case Role::top:
      case Role::rows: rows_.add_misfit(place_.line, json);
    }
    return true;
  }

  bool stays_whole() const {
    return !whole_objects_.empty() && whole_objects_.contains(bare_name(path_));
  }

  JsonRows& rows_;
  JsonPlace& place_;
  const std::string& key_of_rows_;
  std::set<std::string> whole_objects_;
  std::vector<Level> levels_;
  std::string path_;
  std::string copy_;
  uint64_t line_ = 0;
};

// One of the first lines is an object by itself, from its first character on.
bool has_an_object_a_line(std::string_view head) {
  head = without_leading_space(head);
  for (int tries = 0; tries < 3; ++tries) {
    const size_t end = head.find('\n');
    if (end == std::string_view::npos) return false;
    const std::string_view line = head.substr(0, head.find_last_not_of(json_spaces, end) + 1);
    if (line.starts_with('{') && Json::accept(line)) return true;
    // A value goes on in the next line.
    if (line.find_last_of("[{,:") == line.size() - 1) return false;
    head.remove_prefix(end + 1);
  }
  return false;
}

// A line that is no JSON costs no other.
void read_json_lines(JsonPlace& place, Flattener& flattener, JsonRows& rows, Sink& sink) {
  Lines lines(place.text);
  flattener.waits_for_line_end = true;
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next(), ++place.line) {
    line = without_leading_space(line.substr(0, line.find_last_not_of(json_spaces) + 1));
    if (line.empty()) continue;
    flattener.reset();
    if (line.starts_with('{') && Json::sax_parse(line, &flattener)) {
      rows.add_row(place.line);
    } else {
      rows.add_misfit(place.line, std::string(line));
    }
  }
  report(sink, "nul", lines.with_nul(), "a NUL byte, taken out");
}

void read_json_values(JsonPlace& place, Flattener& flattener) {
  while (place.has_more()) {
    if (json_spaces.find(place.text.held().front()) != std::string_view::npos) {
      place.advance();
      continue;
    }
    flattener.reset();
    if (!Json::sax_parse(JsonPlace::Iterator{&place}, JsonPlace::Iterator{}, &flattener,
                         Json::input_format_t::json, /*strict=*/false)) {
      throw Failure(fmt::format("line {} is not valid JSON: {}", place.line, flattener.error),
                    "Mend the file. If it is CSV, name its separator with --delimiter.");
    }
  }
}

}  // namespace

bool starts_as_json(std::string_view head) {
  head = without_leading_space(head);
  if (!head.starts_with('{') && !head.starts_with('[')) return false;
  const std::string_view seconds = head[0] == '{' ? "\"}" : "{[]\"";
  return without_leading_space(head.substr(1)).find_first_of(seconds) == 0;
}

void read_json(Stream& written, const FileOptions& options, Sink& sink) {
  Stream text{NonFiniteQuoter(written)};
  JsonRows rows(sink);
  JsonPlace place{text};
  Flattener flattener(rows, place, options);
  if (options.json_key.empty() && has_an_object_a_line(text.peek(1 << 20))) {
    read_json_lines(place, flattener, rows, sink);
  } else {
    read_json_values(place, flattener);
  }
  if (!options.json_key.empty() && !flattener.has_found_rows) {
    throw Failure(fmt::format("the file has no array with the key \"{}\"", options.json_key),
                  "Name a nested one with dots, as in --json-key result.items.");
  }
  rows.finish();
  if (rows.objects() == 1 && !flattener.has_found_rows && !flattener.array_of_objects.empty()) {
    sink.say({"json_key",
              fmt::format("the file is one object, and so one row; --json-key '{}' reads the rows "
                          "of that array",
                          flattener.array_of_objects),
              "",
              {}});
  }
}

}  // namespace rinse::client
