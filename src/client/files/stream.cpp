#include "client/files/stream.h"

#include <fmt/core.h>
#include <iconv.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "client/failure.h"

namespace rinse::client {
namespace {

// libarchive reads gzip too, but does not verify its checksum.
class Inflater {
 public:
  explicit Inflater(Stream& bytes) : bytes_(bytes) {
    constexpr int gzip_only = MAX_WBITS + 16;
    if (inflateInit2(&state_, gzip_only) != Z_OK) throw std::bad_alloc();
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&state_); }

  bool read(std::string& buffer) {
    const std::string_view in = bytes_.peek(1);
    if (is_between_members_) {
      if (in.empty()) return false;
      // Tapes pad a file with zeros.
      if (in[0] == '\0') {
        bytes_.skip(std::min(in.find_first_not_of('\0'), in.size()));
        return true;
      }
      inflateReset(&state_);
    }
    append_chunk(buffer, [&](char* chunk, size_t room) { return inflate_some(in, chunk, room); });
    return true;
  }

 private:
  size_t inflate_some(std::string_view in, char* chunk, size_t room) {
    state_.next_in = reinterpret_cast<const Bytef*>(in.data());
    state_.avail_in = in.size();
    state_.next_out = reinterpret_cast<Bytef*>(chunk);
    state_.avail_out = room;
    const int status = inflate(&state_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      throw Failure(fmt::format("the gzip file is damaged: {}",
                                state_.msg != nullptr ? state_.msg : "it is cut short"),
                    "Fetch it again.");
    }
    is_between_members_ = status == Z_STREAM_END;
    bytes_.skip(in.size() - state_.avail_in);
    return room - state_.avail_out;
  }

  Stream& bytes_;
  z_stream state_{};
  bool is_between_members_ = false;
};

uint64_t occurrences(std::string_view text, char c) {
  uint64_t count = 0;
  for (size_t at = text.find(c); at != std::string_view::npos; at = text.find(c, at + 1)) ++count;
  return count;
}

class Decoder {
 public:
  Decoder(Stream& bytes, const std::string& encoding)
      : bytes_(bytes), encoding_(encoding), converter_(iconv_open("UTF-8", encoding.c_str())) {
    if (reinterpret_cast<intptr_t>(converter_) != -1) return;
    throw Failure(fmt::format("unknown encoding \"{}\"", encoding),
                  "Usual ones are WINDOWS-1252, LATIN1 and UTF-16; \"iconv --list\" names all.");
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { iconv_close(converter_); }

  bool read(std::string& buffer) {
    constexpr size_t longest_character = 16;
    const std::string_view held = bytes_.peek(longest_character);
    char* in = const_cast<char*>(held.data());
    size_t in_left = held.size();
    size_t out_left = 4 * (in_left + longest_character);
    const size_t start = buffer.size();
    buffer.resize(start + out_left);
    char* out = buffer.data() + start;
    // Given no input, iconv lets go of a letter that an accent might yet have followed.
    const bool stopped =
        iconv(converter_, held.empty() ? nullptr : &in, &in_left, &out, &out_left) == SIZE_MAX;
    buffer.resize(buffer.size() - out_left);
    bytes_.skip(held.size() - in_left);
    line_feeds_ += occurrences(std::string_view(buffer).substr(start), '\n');
    returns_ += occurrences(std::string_view(buffer).substr(start), '\r');
    // It stops in a character that the chunk cuts, too, but then gets on with the next.
    if (stopped && in_left == held.size()) {
      throw WrongEncoding(
          fmt::format("line {} has bytes that are not {} text", std::max(line_feeds_, returns_) + 1,
                      encoding_),
          "Name the file's encoding, as in --encoding WINDOWS-1252 or --encoding UTF-16.");
    }
    return !held.empty();
  }

 private:
  Stream& bytes_;
  std::string encoding_;
  iconv_t converter_;
  uint64_t line_feeds_ = 0;
  uint64_t returns_ = 0;
};

}  // namespace

bool Stream::more() {
  buffer_.erase(0, std::exchange(start_, 0));
  const size_t before = buffer_.size();
  while (!has_ended_ && buffer_.size() == before) has_ended_ = !source_(buffer_);
  return buffer_.size() > before;
}

std::string_view Stream::peek(size_t bytes) {
  while (held().size() < bytes && more()) continue;
  return held();
}

void Stream::drain(FunctionRef<void(std::string_view)> take) {
  for (std::string_view chunk = peek(1); !chunk.empty(); chunk = peek(1)) {
    take(chunk);
    skip(chunk.size());
  }
}

bool append_chunk(std::string& buffer, FunctionRef<size_t(char*, size_t)> read) {
  const size_t start = buffer.size();
  buffer.resize(start + Stream::chunk_bytes);
  buffer.resize(start + read(buffer.data() + start, Stream::chunk_bytes));
  return buffer.size() > start;
}

Stream gunzipped(Stream& bytes) {
  return Stream([inflater = std::make_shared<Inflater>(bytes)](std::string& buffer) {
    return inflater->read(buffer);
  });
}

Stream decoded(Stream& bytes, const std::string& encoding) {
  Stream text([decoder = std::make_shared<Decoder>(bytes, encoding)](std::string& buffer) {
    return decoder->read(buffer);
  });
  while (text.peek(byte_order_mark.size()).starts_with(byte_order_mark)) {
    text.skip(byte_order_mark.size());
  }
  return text;
}

}  // namespace rinse::client
