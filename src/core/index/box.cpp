#include "core/index/box.h"

#include <array>

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/text/utf8.h"

namespace rinse::index {
namespace {

// The meaning of the 64 bits, highest first: a class of characters, and how many of them. Those
// that split names and words most evenly come first, since they decide the order of the index.
constexpr std::string_view bit_meanings =
    "i1 s1 o1 l1 t1 e2 n1 h1 a2 m1 d1 c1 r1 y1 r2 n2 l2 e1 a1 b1 u1 g1 k1 w1 j1 p1 o2 i2 s2 e3 t2 "
    "a3 v1 f1 r3 n3 z1 d2 m2 c2 h2 l3 _2 .1 _1 o3 i3 s3 t3 e4 a4 b2 u2 p2 g2 _3 .2 x1 q1 r4 n4 o4 "
    "i4 t4 ";
static_assert(bit_meanings.size() == size_t{3} * 64);

// The letters, then the space, then the rest of ASCII.
constexpr size_t class_count = 28;
constexpr size_t max_repeats = 4;

// Digits and other scripts borrow the letters' classes, digits those with the most bits.
constexpr size_t class_of(char32_t c) {
  if (ascii::is_lower(c)) return c - 'a';
  if (ascii::is_digit(c)) return "eaniortsld"[c - '0'] - 'a';
  if (c < 0x80) return c == ' ' ? 26 : 27;
  return c % 26;
}

constexpr auto ascii_classes = [] {
  std::array<uint8_t, 0x80> classes{};
  for (char32_t c = 0; c < classes.size(); ++c) classes[c] = class_of(c);
  return classes;
}();

// By class and by how many of it came before. The last place of each row has no bit.
constexpr auto bits = [] {
  std::array<std::array<Signature, max_repeats + 1>, class_count> table{};
  for (size_t i = 0; i < 64; ++i) {
    const char name = bit_meanings[3 * i];
    table[class_of(name == '_' ? ' ' : name)][bit_meanings[3 * i + 1] - '1'] = 1ULL << (63 - i);
  }
  return table;
}();

}  // namespace

Outline outline_of(std::string_view folded) {
  Outline outline;
  std::array<uint8_t, class_count> seen{};
  InterruptTicker ticker;
  for (size_t at = 0; at < folded.size(); ++outline.length, ticker.tick()) {
    const char32_t c = utf8::next(folded, at);
    const size_t group = c < ascii_classes.size() ? ascii_classes[c] : class_of(c);
    outline.signature |= bits[group][seen[group]];
    seen[group] += seen[group] < max_repeats ? 1 : 0;
  }
  return outline;
}

uint64_t rank_of(Outline outline) {
  constexpr int length_bits = 12;
  Signature place = outline.signature;
  for (int shift = 1; shift < 64; shift *= 2) place ^= place >> shift;
  const uint64_t length = std::min<size_t>(outline.length, (1 << length_bits) - 1);
  return length << (64 - length_bits) | place >> length_bits;
}

}  // namespace rinse::index
