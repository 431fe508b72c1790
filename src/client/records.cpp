#include "client/records.h"

#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "client/failure.h"
#include "client/lines.h"

namespace rinse::client {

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
  if (csv_parse(&parser_, text.data(), text.size(), on_field, on_end, this) < text.size()) {
    if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
    return false;
  }
  // The last line may have no line end.
  return text.ends_with('\n') || text.ends_with('\r') || parse("\n");
}

// Quotes as people type them: 5" pipe, "Big" Bob, or a space before a quoted field. Only within one
// line, since across lines a stray quote would swallow whole rows.
void RecordSplitter::reread_leniently(std::string_view line) {
  if (record_.line + 1 != next_line_) refuse_quote();
  for (const Quotes quotes : {Quotes::lenient, Quotes::ordinary_text}) {
    restart(quotes);
    record_.clear();
    parse(line);
    if (record_ended_) break;
    if (std::count(line.begin(), line.end(), '"') % 2 != 0) refuse_quote();
  }
  restart(Quotes::strict);
}

const Record* RecordSplitter::take(std::string_view line) {
  if (std::exchange(record_ended_, false)) {
    record_.clear();
    record_.line = next_line_;
    record_bytes_ = 0;
  }
  ++next_line_;
  record_bytes_ += line.size();
  if (record_bytes_ > max_record_bytes) refuse_quote();
  if (!parse(line)) reread_leniently(line);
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
