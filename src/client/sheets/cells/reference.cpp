#include "client/sheets/cells/reference.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "core/base/ascii.h"

namespace rinse::client::sheets {
namespace {

// The base 32 of RFC 4648.
constexpr std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz234567";

// Cuts the same bits into pieces of another size. Only a last piece that is padded is kept.
std::string regrouped(std::string_view pieces, int from, int to, bool pads) {
  std::string result;
  uint32_t held = 0;
  int bits = 0;
  for (const unsigned char piece : pieces) {
    held = held << from | piece;
    for (bits += from; bits >= to; bits -= to) {
      result += static_cast<char>(held >> (bits - to) & ((1U << to) - 1));
    }
  }
  if (pads && bits > 0) result += static_cast<char>(held << (to - bits) & ((1U << to) - 1));
  return result;
}

void put_number(std::string& bytes, uint32_t number) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
}

uint32_t take_number(std::string_view& bytes) {
  uint32_t number = 0;
  for (const unsigned char byte : bytes.substr(0, 4)) number = number << 8 | byte;
  bytes.remove_prefix(std::min<size_t>(4, bytes.size()));
  return number;
}

std::string take_text(std::string_view& bytes) {
  std::string text(bytes.substr(0, bytes.find('\0')));
  bytes.remove_prefix(std::min(text.size() + 1, bytes.size()));
  return text;
}

}  // namespace

uint32_t checksum(std::string_view text, uint32_t seed) {
  return XXH32(text.data(), text.size(), seed);
}

std::string text_of(const Reference& reference) {
  std::string body;
  put_number(body, reference.table);
  put_number(body, reference.cells);
  body += reference.id + '\0' + reference.part + '\0' + reference.version;
  std::string bytes;
  put_number(bytes, checksum(body, static_cast<uint32_t>(reference.kind)));
  std::string text(1, static_cast<char>(reference.kind));
  for (const char piece : regrouped(bytes + body, 8, 5, true)) text += alphabet[piece];
  return text;
}

std::optional<Reference> reference_from(std::string_view text) {
  if (text.empty()) return std::nullopt;
  std::string pieces;
  for (const char c : text.substr(1))
    pieces += static_cast<char>(alphabet.find(ascii::to_lower(c)));
  const std::string bytes = regrouped(pieces, 5, 8, false);
  std::string_view rest = bytes;
  take_number(rest);
  const Reference reference{static_cast<Kind>(ascii::to_lower(text[0])),
                            take_number(rest),
                            take_number(rest),
                            take_text(rest),
                            take_text(rest),
                            take_text(rest)};
  if (!ascii::equal_ignoring_case(text_of(reference), text)) return std::nullopt;
  return reference;
}

}  // namespace rinse::client::sheets
