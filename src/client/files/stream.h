#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "client/failure.h"
#include "core/base/function_ref.h"

namespace rinse::client {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// Bytes that come a chunk at a time, with room to look ahead.
class Stream {
 public:
  static constexpr size_t chunk_bytes = 64 << 10;

  // Appends some bytes, perhaps none, and returns false once there will be no more.
  using Source = std::function<bool(std::string& buffer)>;

  explicit Stream(Source source) : source_(std::move(source)) {}

  // What has come and has not been skipped. Valid until the next call of more() or peek().
  std::string_view held() const { return std::string_view(buffer_).substr(start_); }
  void skip(size_t bytes) { start_ += bytes; }
  // Adds to what is held; false at the end.
  bool more();
  // Holds at least this many bytes, if there are as many.
  std::string_view peek(size_t bytes);
  // Gives all that is left.
  void drain(FunctionRef<void(std::string_view)> take);

 private:
  Source source_;
  std::string buffer_;
  size_t start_ = 0;
  bool has_ended_ = false;
};

// Appends what `read` puts into a chunk, whose size it returns. False if that is 0.
bool append_chunk(std::string& buffer, FunctionRef<size_t(char* chunk, size_t room)> read);

struct WrongEncoding : Failure {
  using Failure::Failure;
};

// These read from `bytes`, which must outlive them.
Stream gunzipped(Stream& bytes);
// As UTF-8, without a byte order mark.
Stream decoded(Stream& bytes, const std::string& encoding);

}  // namespace rinse::client
