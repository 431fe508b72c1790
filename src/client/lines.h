#pragma once

#include <iconv.h>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace rinse::client {

// Longer than this, a record is a quote that never closes, or no CSV at all.
constexpr size_t max_record_bytes = 256 << 20;

// The lines of a file in UTF-8, in flat memory. A line ends with LF, CRLF or CR.
class Lines {
 public:
  // The path "-" is standard input.
  Lines(const std::string& path, const std::string& encoding);

  // With its line end, and valid until the next call; empty at the end of the file.
  std::string_view next();

  // From 0 to 1; nothing for a pipe.
  std::optional<double> share_read() const;

  std::string digest() const { return std::to_string(digest_); }

 private:
  bool read_more();
  size_t find_line_end(size_t from) const;
  [[noreturn]] void refuse_bytes() const;

  std::string encoding_;
  std::unique_ptr<FILE, int (*)(FILE*)> file_;
  std::unique_ptr<void, int (*)(iconv_t)> converter_;
  uint64_t file_size_ = 0;
  uint64_t bytes_read_ = 0;
  uint64_t digest_ = 0;
  uint64_t lines_given_ = 0;
  std::string undecoded_;
  std::string text_;
  size_t start_ = 0;
  // The text stops short, at bytes that are not in the encoding.
  bool cut_at_bad_bytes_ = false;
};

}  // namespace rinse::client
