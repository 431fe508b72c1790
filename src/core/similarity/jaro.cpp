#include "core/similarity/jaro.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "core/base/ascii.h"
#include "core/base/sort.h"
#include "core/similarity/limit.h"
#include "core/text/utf8.h"

namespace rinse::similarity {
namespace {

// How far apart two equal characters may stand and still match.
size_t reach_of(size_t length, size_t other_length) {
  return std::max<size_t>(std::max(length, other_length) / 2, 1) - 1;
}

double score_of(size_t matches, size_t misplaced, size_t length, size_t other_length) {
  if (matches == 0) return length == 0 && other_length == 0 ? 1 : 0;
  const auto share = [](size_t part, size_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
  };
  const size_t transpositions = misplaced / 2;
  return (share(matches, length) + share(matches, other_length) +
          share(matches - transpositions, matches)) /
         3;
}

// For a text of at most 64 characters, whose `places` are given.
double short_jaro(const Places& places, size_t length, std::string_view other) {
  const size_t other_length = utf8::length(other);
  const size_t reach = reach_of(length, other_length);
  // For each matched character of `other`, in order, the places of that character.
  std::array<uint64_t, Places::max_length + 1> found;
  size_t matches = 0;
  uint64_t taken = 0;
  uint64_t window = Places::first(reach + 1);
  InterruptTicker ticker;
  for (size_t at = 0, i = 0; at < other.size() && window != 0; ++i, ticker.tick()) {
    found[matches] = places.of(utf8::next(other, at));
    const uint64_t free = found[matches] & window & ~taken;
    taken |= free & -free;
    matches += free != 0 ? 1 : 0;
    window = window << 1 | (i < reach ? 1 : 0);
  }
  size_t misplaced = 0;
  for (size_t i = 0; taken != 0; ++i, taken &= taken - 1) {
    misplaced += (found[i] >> std::countr_zero(taken) & 1) ^ 1;
  }
  return score_of(matches, misplaced, length, other_length);
}

using Occurrence = std::pair<char32_t, uint32_t>;

std::vector<Occurrence> sorted_occurrences(std::u32string_view text) {
  std::vector<Occurrence> occurrences(text.size());
  for (uint32_t i = 0; i < text.size(); ++i) occurrences[i] = {text[i], i};
  interruptible_sort(occurrences);
  return occurrences;
}

// The occurrences of one character match in order, so a merge finds the matches without the
// textbook's quadratic search.
double long_jaro(std::u32string_view a, std::u32string_view b) {
  const size_t reach = reach_of(a.size(), b.size());
  const std::vector<Occurrence> in_a = sorted_occurrences(a);
  const std::vector<Occurrence> in_b = sorted_occurrences(b);
  std::vector<bool> taken_a(a.size());
  std::vector<bool> taken_b(b.size());
  size_t matches = 0;
  InterruptTicker ticker;
  for (auto x = in_a.begin(), y = in_b.begin(); x != in_a.end() && y != in_b.end(); ticker.tick()) {
    if (x->first == y->first && x->second <= y->second + reach && y->second <= x->second + reach) {
      taken_a[(x++)->second] = taken_b[(y++)->second] = true;
      ++matches;
    } else {
      ++(*x < *y ? x : y);
    }
  }
  size_t misplaced = 0;
  for (size_t i = 0, j = 0; i < a.size(); ++i, ticker.tick()) {
    if (!taken_a[i]) continue;
    while (!taken_b[j]) ++j;
    misplaced += a[i] != b[j++] ? 1 : 0;
  }
  return score_of(matches, misplaced, a.size(), b.size());
}

}  // namespace

double jaro(const Pattern& pattern, std::string_view other) {
  if (pattern.length() > Places::max_length) {
    // In jaro(a, b) this is the longer text.
    check_size(other);
    return long_jaro(pattern.characters(), utf8::decode(other));
  }
  return short_jaro(pattern.places(), pattern.length(), other);
}

double jaro(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  if (a.size() > Places::max_length || !ascii::only(a)) return jaro(Pattern(a), b);
  Places places;
  places.assign_ascii(a);
  return short_jaro(places, a.size(), b);
}

double jaro_winkler(const Pattern& pattern, std::string_view other) {
  const std::u32string_view start = pattern.characters().substr(0, winkler::max_prefix);
  size_t prefix = 0;
  for (size_t at = 0; prefix < start.size() && at < other.size(); ++prefix) {
    if (utf8::next(other, at) != start[prefix]) break;
  }
  return winkler::boost(jaro(pattern, other), prefix);
}

double jaro_winkler(std::string_view a, std::string_view b) {
  size_t prefix = 0;
  for (size_t i = 0, j = 0; prefix < winkler::max_prefix && i < a.size() && j < b.size();
       ++prefix) {
    if (utf8::next(a, i) != utf8::next(b, j)) break;
  }
  return winkler::boost(jaro(a, b), prefix);
}

}  // namespace rinse::similarity
