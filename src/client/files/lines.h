#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "client/files/stream.h"
#include "client/message.h"

namespace rinse::client {

// Longer than this, a record is a quote that never closes, or no table at all.
constexpr size_t max_record_bytes = 256 << 20;

constexpr bool is_line_break(char c) { return c == '\n' || c == '\r'; }

// The lines of a text, in flat memory. They end with LF or CRLF or, if the text's first lines
// mostly do so, with CR or CRLF. The other character stays inside its line.
class Lines {
 public:
  explicit Lines(Stream& text);

  // With its line end, and valid until the next call; empty at the end of the text.
  std::string_view next();

  // The lines that had NUL bytes, which PostgreSQL's text cannot hold.
  const LineCount& with_nul() const { return with_nul_; }

 private:
  size_t find_line_end();

  Stream& text_;
  char line_end_;
  uint64_t number_ = 0;
  LineCount with_nul_;
  std::string without_nul_;
};

}  // namespace rinse::client
