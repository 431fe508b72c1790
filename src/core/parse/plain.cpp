#include "core/parse/plain.h"

#include <unicode/unorm2.h>

#include <algorithm>

#include "core/text/tidy.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::parse {
namespace {

constexpr char32_t dropped = 0;

char32_t without_accent(char32_t c) {
  if (c > 0x3FF && (c < 0x1E00 || c > 0x1FFF)) return c;
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2* nfd = unorm2_getNFDInstance(&status);
  std::array<UChar, 8> parts{};
  const int length =
      unorm2_getDecomposition(nfd, static_cast<UChar32>(c), parts.data(), parts.size(), &status);
  return length > 0 ? parts[0] : c;
}

constexpr std::string_view spelled_fraction(char32_t c) {
  if (c >= U'¼' && c <= U'¾') return std::string_view("1/41/23/4").substr(3 * (c - U'¼'), 3);
  if (c >= U'⅛' && c <= U'⅞') return std::string_view("1/83/85/87/8").substr(3 * (c - U'⅛'), 3);
  return {};
}

char32_t plain_form(char32_t c) {
  if (c >= 0xFF01 && c <= 0xFF5E) return ascii::to_lower(static_cast<char>(c - 0xFEE0));
  if (unicode::is_space(c)) return ' ';
  if (unicode::is_digit(c)) return '0' + u_charDigitValue(static_cast<UChar32>(c));
  if (c == U'−' || unicode::in_categories(c, U_GC_PD_MASK)) return '-';
  if (unicode::in_categories(c, U_GC_CF_MASK) || (c >= 0x300 && c < 0x370)) return dropped;
  switch (c) {
    case U'‘':
    case U'’':
    case U'ʼ':
    case U'´':
    case U'′':
    case U'\u066C': return '\'';  // the Arabic thousands separator, which is never a decimal mark
    case U'“':
    case U'”':
    case U'″': return '"';
    case U'\u060C': return ',';
    case U'\u066A': return '%';
    case U'⁄': return '/';
    case U'ı': return 'i';
    case U'ς': return U'σ';
    case U'µ': return U'μ';
    case U'\uFE0F': return dropped;
    default: return without_accent(unicode::to_lower(c));
  }
}

}  // namespace

Plain::Plain(std::string_view value) {
  value = trimmed(value);
  if (value.size() <= max_bytes && text::is_tidy_ascii(value)) {
    std::transform(value.begin(), value.end(), bytes_.begin(), ascii::to_lower);
    size_ = value.size();
    return;
  }
  // Leaves room for what shrinks, such as digits of three bytes each.
  too_long_ = value.size() > 4 * max_bytes;
  size_t size = 0;  // a member would be reloaded after each byte is stored
  char32_t previous = ' ';
  for (size_t at = 0; at < value.size() && size <= max_bytes && !too_long_;) {
    char32_t c = utf8::next(value, at);
    if (const std::string_view fraction = spelled_fraction(c); !fraction.empty()) {
      if (ascii::is_digit(previous)) bytes_[size++] = ' ';
      size += fraction.copy(&bytes_[size], fraction.size());
      previous = '/';
      continue;
    }
    if (c > 0x7F) {
      c = plain_form(c);
    } else {
      c = ascii::is_space(c) ? ' ' : ascii::to_lower(static_cast<char>(c));
    }
    if (c < ' ' || (c == ' ' && previous == ' ')) continue;
    previous = c;
    if (c < 0x80) {
      bytes_[size++] = static_cast<char>(c);
    } else {
      U8_APPEND_UNSAFE(bytes_, size, c);
    }
  }
  too_long_ |= size > max_bytes;
  if (previous == ' ' && size > 0) --size;
  size_ = too_long_ ? 0 : size;
}

}  // namespace rinse::parse
