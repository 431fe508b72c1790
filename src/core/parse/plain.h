#pragma once

#include <array>
#include <string_view>

#include "core/base/ascii.h"

namespace rinse::parse {

// A short value as the readers want it, on the stack: tidy, in lower case, without Latin and Greek
// accents, and with digits, dashes, apostrophes and full-width forms as their ASCII twins.
class Plain {
 public:
  static constexpr size_t max_bytes = 200;

  explicit Plain(std::string_view value);

  // Empty for a value that is too long.
  std::string_view text() const { return {bytes_.data(), size_}; }
  bool too_long() const { return too_long_; }

 private:
  std::array<char, max_bytes + 8> bytes_;
  size_t size_ = 0;
  bool too_long_ = false;
};

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && ascii::is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && ascii::is_space(text.back())) text.remove_suffix(1);
  return text;
}

// These remove the affix if it is there, and say whether it was.
constexpr bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}
constexpr bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

// Calls `visit` with each piece between separators that is not empty.
template <typename Visit>
void for_each_piece(std::string_view text, std::string_view separators, const Visit& visit) {
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find_first_of(separators));
    if (!piece.empty()) visit(piece);
    text.remove_prefix(piece.size() + (piece.size() < text.size() ? 1 : 0));
  }
}

}  // namespace rinse::parse
