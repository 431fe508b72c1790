#include "core/similarity/distances.h"

#include <bit>
#include <utility>
#include <vector>

#include "core/base/host.h"
#include "core/similarity/limit.h"
#include "core/text/utf8.h"

namespace rinse::similarity {
namespace {

// Costs are counted in halves of an edit.
constexpr int64_t whole_edit = 2;

struct Key {
  int row = -1;
  // In half keys, since each row starts half a key further right than the one above.
  int across = 0;
};

constexpr std::array<Key, 128> keys = [] {
  constexpr std::array<std::string_view, 8> rows = {
      "1234567890-=", "!@#$%^&*()_+", "qwertyuiop[]\\", "QWERTYUIOP{}|",
      "asdfghjkl;'",  "ASDFGHJKL:\"", "zxcvbnm,./",     "ZXCVBNM<>?"};
  std::array<Key, 128> laid_out{};
  for (int i = 0; i < std::ssize(rows); ++i) {
    for (int at = 0; at < std::ssize(rows[i]); ++at)
      laid_out[rows[i][at]] = {i / 2, 2 * at + i / 2};
  }
  return laid_out;
}();

bool keys_touch(char32_t a, char32_t b) {
  if (a >= keys.size() || b >= keys.size() || keys[a].row < 0 || keys[b].row < 0) return false;
  return std::abs(keys[a].row - keys[b].row) <= 1 && std::abs(keys[a].across - keys[b].across) <= 2;
}

// Lowrance and Wagner's distance in three rows, which is enough because a cheapest swap has either
// deletions or insertions between its characters, never both. Cells further than `reach` from the
// diagonal hold overestimates.
template <typename IsSlip>
int64_t damerau_halves(std::u32string_view a, std::u32string_view b, int64_t reach,
                       const IsSlip& is_slip) {
  constexpr int64_t never = INT64_MAX / 2;
  std::vector<int64_t> row(b.size() + 1);
  for (int64_t j = 0; j <= std::ssize(b); ++j) row[j] = j * whole_edit;
  std::vector<int64_t> above = row;
  std::vector<int64_t> two_above = row;
  // The cheapest start of a swap that ends further down this column, or further along this row.
  std::vector<int64_t> swap_down(row.size(), never);
  InterruptTicker ticker;
  for (int64_t i = 1; i <= std::ssize(a); ++i) {
    two_above.swap(above);
    above.swap(row);
    const int64_t first = std::max<int64_t>(i - reach, 1);
    row[first - 1] = i * whole_edit;
    int64_t swap_along = never;
    for (int64_t j = first; j <= std::min(i + reach, std::ssize(b)); ++j, ticker.tick()) {
      if (a[i - 1] == b[j - 1]) {
        row[j] = above[j - 1];
        if (j > 1) swap_down[j] = std::min(swap_down[j], above[j - 2] - i * whole_edit);
        if (i > 1) swap_along = std::min(swap_along, two_above[j - 1] - j * whole_edit);
        continue;
      }
      row[j] = std::min(std::min(above[j], row[j - 1]) + whole_edit,
                        above[j - 1] + (is_slip(a[i - 1], b[j - 1]) ? 1 : whole_edit));
      if (j > 1 && a[i - 1] == b[j - 2]) row[j] = std::min(row[j], swap_down[j] + i * whole_edit);
      if (i > 1 && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], swap_along + j * whole_edit);
    }
  }
  return row.back();
}

// The distance lies between half of osa() and all of it, and osa() is far quicker to find.
template <typename IsSlip>
size_t bounded_halves(std::string_view a, std::string_view b, size_t bound, const IsSlip& is_slip) {
  check_size(a);
  check_size(b);
  const size_t beyond = (bound + 1) * whole_edit;
  const size_t at_most = osa(a, b, 2 * bound);
  if (at_most > 2 * bound) return beyond;
  const std::u32string rows = utf8::decode(a);
  const std::u32string columns = utf8::decode(b);
  const size_t reach = std::min(at_most, bound);
  if (rows.size() > columns.size() + reach || columns.size() > rows.size() + reach) return beyond;
  const size_t halves = damerau_halves(rows, columns, static_cast<int64_t>(reach) + 1, is_slip);
  return halves > bound * whole_edit ? beyond : halves;
}

// Allison and Dix's bit-parallel method, 64 rows at a time, within `reach` of the diagonal.
size_t lcs_length(std::u32string_view rows, std::u32string_view columns, size_t reach) {
  std::vector<uint8_t> carries(columns.size());
  Places places;
  InterruptTicker ticker;
  size_t length = 0;
  for (size_t top = 0; top < rows.size(); top += Places::max_length) {
    places.assign(rows.substr(top, Places::max_length));
    uint64_t unused = ~uint64_t{0};
    const size_t end = std::min(columns.size(), top + Places::max_length + reach);
    for (size_t at = top - std::min(top, reach); at < end; ++at, ticker.tick()) {
      const uint64_t matched = unused & places.of(columns[at]);
      const uint64_t partial = unused + matched;
      const uint64_t sum = partial + carries[at];
      carries[at] = partial < unused || sum < partial ? 1 : 0;
      unused = sum | (unused - matched);
    }
    length += std::popcount(~unused);
  }
  return length;
}

}  // namespace

size_t damerau_levenshtein(std::string_view a, std::string_view b, size_t bound) {
  return bounded_halves(a, b, bound, [](char32_t, char32_t) { return false; }) / whole_edit;
}

double keyboard_distance(std::string_view a, std::string_view b, size_t bound) {
  return static_cast<double>(bounded_halves(a, b, bound, keys_touch)) / whole_edit;
}

size_t hamming(std::string_view a, std::string_view b, size_t bound) {
  InterruptTicker ticker;
  size_t distance = 0;
  size_t i = 0;
  size_t j = 0;
  for (; i < a.size() && j < b.size(); ticker.tick()) {
    if (utf8::next(a, i) != utf8::next(b, j) && ++distance > bound) return distance;
  }
  return std::min(distance + utf8::length(a.substr(i)) + utf8::length(b.substr(j)), bound + 1);
}

size_t lcs_distance(std::string_view a, std::string_view b, size_t bound) {
  const size_t at_least = levenshtein(a, b, bound);
  if (at_least > bound) return at_least;
  const std::u32string rows = utf8::decode(a);
  const std::u32string columns = utf8::decode(b);
  const size_t common = lcs_length(rows, columns, 2 * at_least);
  return std::min(rows.size() + columns.size() - 2 * common, bound + 1);
}

size_t wildcard_distance(std::string_view a, std::string_view b, size_t bound) {
  check_size(a);
  check_size(b);
  const std::u32string columns = utf8::decode(b);
  std::vector<size_t> row(columns.size() + 1);
  for (size_t j = 0; j < columns.size(); ++j) row[j + 1] = row[j] + (columns[j] == '*' ? 0 : 1);
  InterruptTicker ticker;
  for (size_t at = 0; at < a.size(); ticker.tick()) {
    const char32_t c = utf8::next(a, at);
    size_t diagonal = row[0];
    row[0] += c == '*' ? 0 : 1;
    size_t least = row[0];
    for (size_t j = 0; j < columns.size(); ++j, ticker.tick()) {
      size_t cost = std::min(row[j], row[j + 1]);
      if (c != '*' && columns[j] != '*') {
        const bool same = c == columns[j] || c == '?' || columns[j] == '?';
        cost = std::min(cost + 1, diagonal + (same ? 0 : 1));
      }
      diagonal = std::exchange(row[j + 1], cost);
      least = std::min(least, cost);
    }
    if (least > bound) return bound + 1;
  }
  return std::min(row.back(), bound + 1);
}

}  // namespace rinse::similarity
