#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <utility>

namespace rinse {

namespace sqlstate {

// Packed as PostgreSQL packs it, so that the shim may also pass an ERRCODE_ constant.
constexpr int pack(std::string_view code) {
  int packed = 0;
  for (int i = 0; i < 5; ++i) packed |= ((code[i] - '0') & 0x3F) << (6 * i);
  return packed;
}

constexpr int data_exception = pack("22000");
constexpr int invalid_parameter_value = pack("22023");
constexpr int invalid_binary_representation = pack("22P03");
constexpr int out_of_memory = pack("53200");
constexpr int program_limit_exceeded = pack("54000");
constexpr int internal_error = pack("XX000");

}  // namespace sqlstate

// An error for the user. The message names the cause and the value, the hint the way out; both
// are UTF-8 and follow PostgreSQL's message style.
class Error : public std::exception {
 public:
  Error(int code, std::string message, std::string hint = {}, std::string detail = {})
      : code_(code),
        message_(std::move(message)),
        hint_(std::move(hint)),
        detail_(std::move(detail)) {}

  const char* what() const noexcept override { return message_.c_str(); }
  int code() const { return code_; }
  const std::string& hint() const { return hint_; }
  const std::string& detail() const { return detail_; }

 private:
  int code_;
  std::string message_;
  std::string hint_;
  std::string detail_;
};

// A user's value as a message shows it: in double quotes, and cut when it is long.
std::string in_quotes(std::string_view value);

}  // namespace rinse
