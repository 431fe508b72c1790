#pragma once

#include <string>
#include <string_view>

// All text in the core is UTF-8. A SQL_ASCII database may hold bytes that are not: each of them
// decodes to a lone surrogate, counts as one character, and encodes back to itself.
namespace rinse::utf8 {

char32_t next_multibyte(std::string_view text, size_t& at);
void append_multibyte(std::string& text, char32_t c);

// Decodes the character at `at`, and steps over it.
inline char32_t next(std::string_view text, size_t& at) {
  const auto byte = static_cast<unsigned char>(text[at]);
  if (byte >= 0x80) return next_multibyte(text, at);
  ++at;
  return byte;
}

inline void append(std::string& text, char32_t c) {
  if (c < 0x80) {
    text.push_back(static_cast<char>(c));
  } else {
    append_multibyte(text, c);
  }
}

size_t length(std::string_view text);
bool is_valid(std::string_view text);

// The first `characters` characters.
std::string_view prefix(std::string_view text, size_t characters);

// Replaces the contents of `characters`, so that a loop can reuse its buffer.
void decode(std::string_view text, std::u32string& characters);
std::u32string decode(std::string_view text);
std::string encode(std::u32string_view characters);

}  // namespace rinse::utf8
