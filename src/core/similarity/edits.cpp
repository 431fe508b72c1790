#include "core/similarity/edits.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/text/utf8.h"

namespace rinse::similarity {
namespace {

// What one cell of the distance matrix passes to the cell below it.
struct Carry {
  // It is one more, or one less, than its left neighbour.
  uint8_t plus = 1;
  uint8_t minus = 0;
  // It could be the first half of a swap.
  uint8_t swap = 0;

  int delta() const { return plus - minus; }
};

// Up to 64 rows of one column of the matrix, as differences between neighbours.
template <bool swaps>
class Stripe {
 public:
  // Moves one column right, to a character that stands in the rows `matches`.
  Carry advance(uint64_t matches, Carry above, size_t rows = Places::max_length) {
    const auto bottom = [&](uint64_t bits) -> uint8_t { return bits >> (rows - 1) & 1; };
    uint64_t swap_starts = 0;
    uint64_t swapped = 0;
    if constexpr (swaps) {
      swap_starts = ~diagonal_ & matches;
      swapped = (swap_starts << 1 | above.swap) & last_matches_;
      last_matches_ = matches;
    }
    const uint64_t seeds = matches | above.minus;
    diagonal_ = (((seeds & plus_) + plus_) ^ plus_) | seeds | minus_ | swapped;
    uint64_t right_plus = minus_ | ~(diagonal_ | plus_);
    uint64_t right_minus = diagonal_ & plus_;
    const Carry below{bottom(right_plus), bottom(right_minus), bottom(swap_starts)};
    right_plus = right_plus << 1 | above.plus;
    right_minus = right_minus << 1 | above.minus;
    plus_ = right_minus | ~(diagonal_ | right_plus);
    minus_ = right_plus & diagonal_;
    return below;
  }

  // How much the distance grows down the first `rows` of the column.
  int descent(size_t rows) const {
    const uint64_t mask = Places::first(rows);
    return std::popcount(plus_ & mask) - std::popcount(minus_ & mask);
  }

 private:
  uint64_t plus_ = ~uint64_t{0};
  uint64_t minus_ = 0;
  uint64_t diagonal_ = 0;
  uint64_t last_matches_ = 0;
};

size_t difference(size_t a, size_t b) { return a > b ? a - b : b - a; }

// For a pattern of 1 to 64 characters.
template <bool swaps>
size_t short_distance(const Places& places, size_t length, std::string_view other, size_t bound) {
  Stripe<swaps> stripe;
  InterruptTicker ticker;
  size_t distance = length;
  for (size_t at = 0; at < other.size(); ticker.tick()) {
    distance += stripe.advance(places.of(utf8::next(other, at)), {}, length).delta();
    // Each character left can take off one at most.
    if (distance > bound + other.size() - at) return bound + 1;
  }
  return std::min(distance, bound + 1);
}

void assign(Places& places, std::string_view ascii) { places.assign_ascii(ascii); }
void assign(Places& places, std::u32string_view text) { places.assign(text); }

// A block of stripes at a time, each block only as far from the diagonal as `bound` edits can
// stray. Cells outside that band are overestimated, which cannot change a distance within the
// bound. A stripe waits for its own last step, so the processor can overlap those of a block.
template <bool swaps, size_t stripes_in_block, typename View>
size_t blockwise_distance(View rows, View columns, size_t bound) {
  constexpr size_t block_rows = stripes_in_block * Places::max_length;
  const size_t reach = bound + 2;
  std::vector<Carry> carries(columns.size());
  std::array<Places, stripes_in_block> places;
  size_t first = 0;
  // The cell above the block and left of column `first`.
  size_t corner = 0;
  for (size_t top = 0;; top += block_rows, corner += block_rows) {
    for (; first + reach < top; ++first) corner += carries[first].delta();
    const auto part = [&](size_t i) {
      return rows.substr(std::min(top + i * Places::max_length, rows.size()), Places::max_length);
    };
    for (size_t i = 0; i < stripes_in_block; ++i) assign(places[i], part(i));
    const bool is_last = top + block_rows >= rows.size();
    for (size_t at = first; is_last && at < columns.size(); ++at) corner += carries[at].delta();

    std::array<Stripe<swaps>, stripes_in_block> stripes;
    const size_t end = std::min(columns.size(), top + block_rows + reach);
    for (size_t at = first; at < end; ++at) {
      if (at % 1024 == 0) check_interrupts();
      const char32_t c = columns[at];
      Carry carry = carries[at];
#pragma GCC unroll 2
      for (size_t i = 0; i < stripes_in_block; ++i) {
        carry = stripes[i].advance(places[i].of(c), carry);
      }
      carries[at] = carry;
    }
    check_interrupts();
    if (!is_last) continue;
#pragma GCC unroll 2
    for (size_t i = 0; i < stripes_in_block; ++i) corner += stripes[i].descent(part(i).size());
    return std::min(corner, bound + 1);
  }
}

template <bool swaps, typename View>
size_t banded_distance(View rows, View columns, size_t bound) {
  const bool is_narrow = rows.size() <= Places::max_length || bound < Places::max_length / 2;
  return is_narrow ? blockwise_distance<swaps, 1>(rows, columns, bound)
                   : blockwise_distance<swaps, 2>(rows, columns, bound);
}

template <typename View>
void trim_common_ends(View& a, View& b) {
  const size_t start = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
  a.remove_prefix(start);
  b.remove_prefix(start);
  const size_t end = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
  a.remove_suffix(end);
  b.remove_suffix(end);
}

template <bool swaps, typename View>
size_t long_distance(View a, View b, size_t bound) {
  if (difference(a.size(), b.size()) > bound) return bound + 1;
  trim_common_ends(a, b);
  if (a.size() > b.size()) std::swap(a, b);
  // Widening the band by steps keeps long, similar texts from costing their length squared.
  for (size_t guess = b.size() - a.size() + 256; guess < bound && 8 * guess < a.size();
       guess *= 4) {
    const size_t distance = banded_distance<swaps>(a, b, guess);
    if (distance <= guess) return distance;
  }
  return banded_distance<swaps>(a, b, bound);
}

template <bool swaps>
size_t distance_once(std::string_view a, std::string_view b, size_t bound) {
  if (ascii::only(a) && ascii::only(b)) {
    if (difference(a.size(), b.size()) > bound) return bound + 1;
    trim_common_ends(a, b);
    if (a.size() < b.size()) std::swap(a, b);
    if (b.empty() || a.size() == 1) return a.size();
    if (a.size() <= Places::max_length) {
      Places places;
      places.assign_ascii(a);
      return short_distance<swaps>(places, a.size(), b, bound);
    }
    return long_distance<swaps>(a, b, bound);
  }
  return long_distance<swaps, std::u32string_view>(utf8::decode(a), utf8::decode(b), bound);
}

}  // namespace

void Places::assign(std::u32string_view text) {
  assign_ascii({});
  uint64_t place = 1;
  for (const char32_t c : text) {
    if (c < ascii_.size()) {
      ascii_[c] |= place;
    } else {
      if (!has_others_) others_.fill({});
      has_others_ = true;
      Other& other = others_[slot_of(c)];
      other = {c, other.places | place};
    }
    place <<= 1;
  }
}

void Places::assign_ascii(std::string_view text) {
  ascii_.fill(0);
  has_others_ = false;
  for (size_t i = 0; i < text.size(); ++i) ascii_[text[i]] |= uint64_t{1} << i;
}

size_t levenshtein(std::string_view a, std::string_view b, size_t bound) {
  return distance_once<false>(a, b, bound);
}

size_t osa(std::string_view a, std::string_view b, size_t bound) {
  return distance_once<true>(a, b, bound);
}

void Pattern::assign(std::string_view text) {
  utf8::decode(text, characters_);
  places_.assign(characters().substr(0, Places::max_length));
}

template <bool swaps>
size_t Pattern::distance(std::string_view other, size_t bound) const {
  if (length() == 0) return std::min(utf8::length(other), bound + 1);
  if (length() <= Places::max_length) return short_distance<swaps>(places_, length(), other, bound);
  return long_distance<swaps, std::u32string_view>(characters_, utf8::decode(other), bound);
}

size_t Pattern::levenshtein(std::string_view other, size_t bound) const {
  return distance<false>(other, bound);
}

size_t Pattern::osa(std::string_view other, size_t bound) const {
  return distance<true>(other, bound);
}

}  // namespace rinse::similarity
