#include "core/format/format.h"

#include <cstdint>
#include <cstring>

#include "core/base/host.h"
#include "core/format/tokens.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::format {
namespace {

// Eight ASCII characters at once, a byte each.
constexpr uint64_t each_byte(uint8_t byte) { return uint64_t{0x0101010101010101} * byte; }

// 0xFF in each byte that lies between `low` and `high`.
uint64_t between(uint64_t word, uint8_t low, uint8_t high) {
  const uint64_t top_bits =
      (word + each_byte(0x80 - low)) & ~(word + each_byte(0x7F - high)) & each_byte(0x80);
  return (top_bits >> 7) * 0xFF;
}

inline uint64_t format_of_word(uint64_t word) {
  const uint64_t letters = between(word | each_byte(0x20), 'a', 'z');
  const uint64_t digits = between(word, '0', '9');
  const uint64_t letter_a = (word & each_byte(0x20)) | each_byte('A');
  return (word & ~(letters | digits)) | (letter_a & letters) | (each_byte('9') & digits);
}

// Covers the text with pieces of one size, the last of which may overlap the one before it.
// Returns false, having written nonsense, if the text is not ASCII.
template <typename Piece>
bool write_ascii_in(std::string_view value, char* out) {
  uint64_t seen = 0;
  const auto write_piece = [&](size_t at) {
    Piece piece = 0;
    std::memcpy(&piece, value.data() + at, sizeof piece);
    seen |= piece;
    piece = static_cast<Piece>(format_of_word(piece));
    std::memcpy(out + at, &piece, sizeof piece);
  };
  const size_t last = value.size() - sizeof(Piece);
  for (size_t at = 0; at < last; at += sizeof(Piece)) write_piece(at);
  write_piece(last);
  return (seen & each_byte(0x80)) == 0;
}

bool write_ascii(std::string_view value, char* out) {
  if (value.size() >= 8) return write_ascii_in<uint64_t>(value, out);
  if (value.size() >= 4) return write_ascii_in<uint32_t>(value, out);
  if (value.size() >= 2) return write_ascii_in<uint16_t>(value, out);
  return value.empty() || write_ascii_in<uint8_t>(value, out);
}

size_t write_any_script(std::string_view value, char* out) {
  size_t size = 0;
  bool in_letter = false;
  InterruptTicker ticker;
  for (size_t at = 0; at < value.size(); ticker.tick()) {
    const size_t start = at;
    const char32_t c = utf8::next(value, at);
    if (in_letter && unicode::is_mark(c)) continue;
    in_letter = unicode::is_letter(c);
    if (in_letter) {
      out[size++] = unicode::is_upper(c) ? 'A' : 'a';
    } else if (unicode::is_digit(c)) {
      out[size++] = '9';
    } else {
      size += value.copy(out + size, at - start, start);
    }
  }
  return size;
}

void collapse_runs(std::string& format) {
  size_t size = 0;
  char32_t previous = 0;
  InterruptTicker ticker;
  for (size_t at = 0; at < format.size(); ticker.tick()) {
    size_t start = at;
    const char32_t c = utf8::next(format, at);
    if (c == previous && size > 0) continue;
    previous = c;
    while (start < at) format[size++] = format[start++];
  }
  format.resize(size);
}

}  // namespace

size_t write_exact(std::string_view value, char* out) {
  return write_ascii(value, out) ? value.size() : write_any_script(value, out);
}

void of(std::string_view value, Style style, std::string& format) {
  if (style == Style::tokens) return write_tokens(value, format);
  format.resize(value.size());
  format.resize(write_exact(value, format.data()));
  if (style == Style::compact) collapse_runs(format);
}

std::string of(std::string_view value, Style style) {
  std::string format;
  of(value, style, format);
  return format;
}

}  // namespace rinse::format
