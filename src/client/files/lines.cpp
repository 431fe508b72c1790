#include "client/files/lines.h"

#include <fmt/core.h>

#include <algorithm>

#include "client/failure.h"

namespace rinse::client {
namespace {

char usual_line_end(std::string_view head) {
  int lead_of_returns = 0;
  bool in_quotes = false;
  for (size_t i = 0; i < head.size(); ++i) {
    if (head[i] == '"') in_quotes = !in_quotes;
    if (in_quotes || !is_line_break(head[i])) continue;
    // A run of them, such as CR CR LF, is one vote.
    const size_t end = std::min(head.find_first_not_of("\r\n", i), head.size());
    lead_of_returns += head.substr(i, end - i).find('\n') == std::string_view::npos ? 1 : -1;
    i = end - 1;
  }
  return lead_of_returns > 0 ? '\r' : '\n';
}

// Without its NUL bytes, UTF-16 would pass for text, and only its other letters would be garbled.
void refuse_if_binary(std::string_view head) {
  head = head.substr(0, std::min<size_t>(head.find_last_not_of('\0') + 1, 4096));
  const size_t nuls = std::count(head.begin(), head.end(), '\0');
  const std::string_view first_line = head.substr(0, head.find('\n') + 2);
  if (nuls < 3 || 32 * nuls < head.size() || first_line.find('\0') == std::string_view::npos)
    return;
  throw Failure("the file has NUL bytes throughout, so it is not text in this encoding",
                "If it is UTF-16, give --encoding UTF-16LE or --encoding UTF-16BE.");
}

}  // namespace

Lines::Lines(Stream& text)
    : text_(text), line_end_(usual_line_end(text.peek(Stream::chunk_bytes))) {
  refuse_if_binary(text.held());
}

size_t Lines::find_line_end() {
  size_t end = text_.held().find(line_end_);
  while (end == std::string_view::npos) {
    const size_t searched = text_.held().size();
    if (searched > max_record_bytes) {
      throw Failure(fmt::format("line {} is longer than 256 MB", number_),
                    "Check that the file is a table.");
    }
    if (!text_.more()) return searched;
    end = text_.held().find(line_end_, searched);
  }
  ++end;
  return line_end_ == '\r' && text_.peek(end + 1).substr(end, 1) == "\n" ? end + 1 : end;
}

std::string_view Lines::next() {
  ++number_;
  const size_t end = find_line_end();
  std::string_view line = text_.held().substr(0, end);
  text_.skip(end);
  if (line.find('\0') != std::string_view::npos) {
    with_nul_.add(number_);
    without_nul_ = line;
    std::erase(without_nul_, '\0');
    line = without_nul_;
  }
  // DOS ends a file with Ctrl-Z.
  if (line.ends_with('\x1A')) line.remove_suffix(1);
  // Files that were joined keep their marks.
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  return line;
}

}  // namespace rinse::client
