#include "client/records.h"

#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "client/failure.h"
#include "client/lines.h"

namespace rinse::client {
namespace {

// Of the character at which strict parsing stopped: the quote of 5" pipe, which can open nothing.
bool is_inside_unquoted_field(std::string_view line, size_t at, char delimiter) {
  const size_t before = line.substr(0, at).find_last_not_of(' ');
  return line[at] == '"' && before != std::string_view::npos && line[before] != '"' &&
         line[before] != delimiter;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

}  // namespace

bool is_blank(std::string_view field) {
  return std::all_of(field.begin(), field.end(), [](char c) { return c == ' ' || c == '\t'; });
}

size_t Record::used() const {
  size_t count = size();
  while (count > 0 && is_blank((*this)[count - 1])) --count;
  return count;
}

RecordSplitter::RecordSplitter(char delimiter, uint64_t first_line)
    : delimiter_(delimiter), next_line_(first_line) {
  restart(Quotes::strict);
}

void RecordSplitter::restart(Quotes quotes) {
  csv_free(&parser_);
  csv_init(&parser_, CSV_REPALL_NL | (quotes == Quotes::strict ? CSV_STRICT : 0));
  csv_set_delim(&parser_, delimiter_);
  csv_set_blk_size(&parser_, 64 << 10);
  // No UTF-8 text has this byte.
  if (quotes == Quotes::ordinary_text) csv_set_quote(&parser_, 0xFF);
  // Spaces are part of a value, unless they stand in the way of its quotes.
  if (quotes == Quotes::lenient) {
    csv_set_space_func(&parser_, [](unsigned char c) -> int { return c == ' '; });
  } else {
    csv_set_space_func(&parser_, [](unsigned char /*c*/) { return 0; });
  }
}

bool RecordSplitter::parse(std::string_view text) {
  const auto on_field = [](void* field, size_t size, void* self) {
    static_cast<RecordSplitter*>(self)->record_.add({static_cast<const char*>(field), size});
  };
  const auto on_end = [](int /*terminator*/, void* self) {
    static_cast<RecordSplitter*>(self)->record_ended_ = true;
  };
  const auto feed = [&](size_t from, size_t count) {
    return from + csv_parse(&parser_, text.data() + from, count, on_field, on_end, this);
  };
  for (size_t at = feed(0, text.size()); at < text.size(); at = feed(at, text.size() - at)) {
    if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
    record_.has_stray_quotes = true;
    if (!is_inside_unquoted_field(text, at, delimiter_)) return false;
    const int options = csv_get_opts(&parser_);
    csv_set_opts(&parser_, options & ~CSV_STRICT);
    at = feed(at, 1);
    csv_set_opts(&parser_, options);
  }
  // The last line may have no line end.
  return text.ends_with('\n') || text.ends_with('\r') || parse("\n");
}

bool RecordSplitter::reread(std::string_view line, Quotes quotes) {
  restart(quotes);
  record_.clear();
  return parse(line);
}

// Quotes as people type them: "Big" Bob, or a space before a quoted field. Only within one line,
// since across lines a stray quote would swallow whole rows.
void RecordSplitter::reread_leniently(std::string_view line) {
  if (record_.line + 1 != next_line_) refuse_quote();
  // MySQL and many scripts write a quote inside quotes with a backslash.
  if (reread(replaced(line, R"(\")", R"("")"), Quotes::strict) && record_ended_) return;
  reread(line, Quotes::lenient);
  if (!record_ended_ && std::count(line.begin(), line.end(), '"') % 2 != 0) {
    // A quoted field after a space may go on to the next line, but then strictly.
    const std::string closed_up =
        replaced(line, std::string{delimiter_, ' ', '"'}, std::string{delimiter_, '"'});
    if (!reread(closed_up, Quotes::strict)) refuse_quote();
    return;
  }
  if (!record_ended_) reread(line, Quotes::ordinary_text);
  restart(Quotes::strict);
}

// Many programs write TSV with no quoting at all. A quote that would take in the tabs of an
// otherwise whole row is theirs.
bool RecordSplitter::is_unquoted_row(std::string_view line) const {
  return delimiter_ == '\t' && record_.line + 1 == next_line_ && record_.size() + 1 < last_width_ &&
         static_cast<size_t>(std::count(line.begin(), line.end(), '\t')) + 1 == last_width_;
}

const Record* RecordSplitter::take(std::string_view line) {
  if (std::exchange(record_ended_, false)) {
    last_width_ = record_.size();
    record_.clear();
    record_.line = next_line_;
    record_.has_quotes = line.find('"') != std::string_view::npos;
    record_.has_stray_quotes = false;
    record_bytes_ = 0;
  }
  ++next_line_;
  record_bytes_ += line.size();
  if (record_bytes_ > max_record_bytes) refuse_quote();
  if (!parse(line)) reread_leniently(line);
  if (!record_ended_ && is_unquoted_row(line)) {
    reread(line, Quotes::ordinary_text);
    restart(Quotes::strict);
  }
  return record_ended_ ? &record_ : nullptr;
}

void RecordSplitter::finish() const {
  if (!record_ended_) refuse_quote();
}

void RecordSplitter::refuse_quote() const {
  throw Failure(fmt::format("line {} opens a quote that does not close", record_.line),
                "Close it, and write a quote inside a quoted field twice.");
}

}  // namespace rinse::client
