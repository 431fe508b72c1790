#include "core/text/utf8.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <array>

#include "core/base/ascii.h"
#include "core/base/host.h"

namespace rinse::utf8 {
namespace {

constexpr char32_t stray_byte_base = 0xDC00;

bool is_stray_byte(char32_t c) { return c - (stray_byte_base + 0x80) < 0x80; }

}  // namespace

char32_t next_multibyte(std::string_view text, size_t& at) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data() + at);
  const auto available = static_cast<int32_t>(std::min<size_t>(text.size() - at, U8_MAX_LENGTH));
  int32_t taken = 0;
  UChar32 c = 0;
  U8_NEXT(bytes, taken, available, c);
  if (c < 0) {
    ++at;
    return stray_byte_base + bytes[0];
  }
  at += taken;
  return c;
}

void append_multibyte(std::string& text, char32_t c) {
  if (is_stray_byte(c)) {
    text.push_back(static_cast<char>(c - stray_byte_base));
    return;
  }
  std::array<char, U8_MAX_LENGTH> bytes{};
  size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, c);
  text.append(bytes.data(), size);
}

size_t length(std::string_view text) {
  if (ascii::only(text)) return text.size();
  InterruptTicker ticker;
  size_t count = 0;
  for (size_t at = 0; at < text.size(); ticker.tick(), ++count) next(text, at);
  return count;
}

bool is_valid(std::string_view text) {
  if (ascii::only(text)) return true;
  InterruptTicker ticker;
  for (size_t at = 0; at < text.size(); ticker.tick()) {
    if (is_stray_byte(next(text, at))) return false;
  }
  return true;
}

std::string_view prefix(std::string_view text, size_t characters) {
  if (text.size() <= characters) return text;
  size_t at = 0;
  for (; at < text.size() && characters > 0; --characters) next(text, at);
  return text.substr(0, at);
}

void decode(std::string_view text, std::u32string& characters) {
  characters.clear();
  characters.reserve(text.size());
  InterruptTicker ticker;
  for (size_t at = 0; at < text.size(); ticker.tick()) characters.push_back(next(text, at));
}

std::u32string decode(std::string_view text) {
  std::u32string characters;
  decode(text, characters);
  return characters;
}

std::string encode(std::u32string_view characters) {
  std::string text;
  text.reserve(characters.size());
  InterruptTicker ticker;
  for (const char32_t c : characters) {
    append(text, c);
    ticker.tick();
  }
  return text;
}

}  // namespace rinse::utf8
