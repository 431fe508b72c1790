#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

// Character classes that, unlike <cctype>, do not depend on the locale.
namespace rinse::ascii {

constexpr bool is_digit(char32_t c) { return c - '0' < 10; }
constexpr bool is_upper(char32_t c) { return c - 'A' < 26; }
constexpr bool is_lower(char32_t c) { return c - 'a' < 26; }
constexpr bool is_letter(char32_t c) { return is_lower(c | 0x20); }
constexpr bool is_alphanumeric(char32_t c) { return is_letter(c) || is_digit(c); }
constexpr bool is_space(char32_t c) { return c == ' ' || c - '\t' < 5; }

constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c + 0x20) : c; }
constexpr char to_upper(char c) { return is_lower(c) ? static_cast<char>(c - 0x20) : c; }

constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i < a.size(); ++i) {
    if (to_lower(a[i]) != to_lower(b[i])) return false;
  }
  return true;
}

// Whether every byte is ASCII.
inline bool only(std::string_view text) {
  uint64_t seen = 0;
  if (text.size() < sizeof seen) {
    for (const char c : text) seen |= static_cast<unsigned char>(c);
  } else {
    std::memcpy(&seen, text.data() + text.size() - sizeof seen, sizeof seen);
    for (size_t at = 0; at + sizeof seen < text.size(); at += sizeof seen) {
      uint64_t word = 0;
      std::memcpy(&word, text.data() + at, sizeof word);
      seen |= word;
    }
  }
  return (seen & 0x8080808080808080) == 0;
}

}  // namespace rinse::ascii
