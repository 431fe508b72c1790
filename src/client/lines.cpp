#include "client/lines.h"

#include <fmt/core.h>
#include <sys/stat.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cerrno>
#include <cstring>

#include "client/failure.h"

namespace rinse::client {
namespace {

constexpr size_t chunk_bytes = 64 << 10;

iconv_t open_converter(const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) != -1) return converter;
  throw Failure(fmt::format("unknown encoding \"{}\"", encoding),
                "Usual ones are WINDOWS-1252, LATIN1 and UTF-16; \"iconv --list\" names all.");
}

}  // namespace

Lines::Lines(const std::string& path, const std::string& encoding)
    : encoding_(encoding),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), std::fclose),
      converter_(nullptr, iconv_close) {
  if (!file_) throw Failure(fmt::format("cannot open \"{}\": {}", path, std::strerror(errno)));
  converter_.reset(open_converter(encoding));
  struct stat status {};
  if (fstat(fileno(file_.get()), &status) == 0 && S_ISREG(status.st_mode)) {
    file_size_ = status.st_size;
  }
}

std::optional<double> Lines::share_read() const {
  if (file_size_ == 0) return std::nullopt;
  return static_cast<double>(bytes_read_) / static_cast<double>(file_size_);
}

bool Lines::read_more() {
  if (cut_at_bad_bytes_) return false;
  const size_t kept = undecoded_.size();
  undecoded_.resize(kept + chunk_bytes);
  const size_t got = std::fread(undecoded_.data() + kept, 1, chunk_bytes, file_.get());
  if (std::ferror(file_.get()) != 0) {
    throw Failure(fmt::format("cannot read the file: {}", std::strerror(errno)));
  }
  undecoded_.resize(kept + got);
  bytes_read_ += got;
  digest_ = XXH64(undecoded_.data() + kept, got, digest_);

  const size_t decoded = text_.size();
  char* in = undecoded_.data();
  size_t in_left = undecoded_.size();
  size_t out_left = 4 * in_left;
  text_.resize(decoded + out_left);
  char* out = text_.data() + decoded;
  const bool failed = iconv(converter_.get(), &in, &in_left, &out, &out_left) == SIZE_MAX;
  // An incomplete character is no fault until the file ends.
  cut_at_bad_bytes_ = failed && (errno == EILSEQ || got == 0);
  text_.resize(text_.size() - out_left);
  undecoded_.erase(0, undecoded_.size() - in_left);

  if (const size_t nul = text_.find('\0', decoded); nul != std::string::npos) {
    text_.resize(nul);
    cut_at_bad_bytes_ = true;
  }
  return got > 0;
}

void Lines::refuse_bytes() const {
  throw Failure(fmt::format("line {} has bytes that are not {} text", lines_given_ + 1, encoding_),
                "Name the file's encoding, as in --encoding WINDOWS-1252 or --encoding UTF-16. "
                "Unpack a compressed file first, and save a workbook as CSV.");
}

size_t Lines::find_line_end(size_t from) const {
  // The text holds no NUL but its last.
  return from + std::strcspn(text_.c_str() + from, "\r\n");
}

std::string_view Lines::next() {
  size_t end = find_line_end(start_);
  // One character more is needed to tell CR from CRLF.
  for (bool more = true; more && end + 1 >= text_.size(); end = find_line_end(end)) {
    text_.erase(0, start_);
    end -= std::exchange(start_, 0);
    if (end > max_record_bytes) {
      throw Failure(fmt::format("line {} is longer than 256 MB", lines_given_ + 1),
                    "Check that the file is CSV.");
    }
    more = read_more();
  }
  if (end < text_.size()) {
    end += text_.compare(end, 2, "\r\n") == 0 ? 2 : 1;
  } else if (cut_at_bad_bytes_) {
    refuse_bytes();
  }
  std::string_view line = std::string_view(text_).substr(start_, end - start_);
  start_ = end;
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  while (lines_given_ == 0 && line.starts_with(byte_order_mark)) {
    line.remove_prefix(byte_order_mark.size());
  }
  ++lines_given_;
  return line;
}

}  // namespace rinse::client
