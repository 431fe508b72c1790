// How each method compares two values of a Field.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/match/field.h"
#include "core/match/wording.h"
#include "core/match/words.h"
#include "core/parse/name_words.h"
#include "core/similarity/abbreviation.h"
#include "core/similarity/edits.h"
#include "core/similarity/jaro.h"
#include "core/text/utf8.h"

namespace rinse::match {
namespace {

using namespace grade;

uint8_t scaled(double similarity) {
  return static_cast<uint8_t>(std::min<long>(std::lround(similarity * equal), nearly_equal));
}

bool has_word(std::string_view words, std::string_view wanted) {
  bool found = false;
  for_each_word(words, [&](std::string_view word) { found = found || word == wanted; });
  return found;
}

// Makers and shops add prefixes and suffixes to a model's code: HT-X810 is also sold as HTX810T.
double code_likeness(std::string_view a, std::string_view b) {
  if (a == b) return 1;
  if (a.size() > b.size()) std::swap(a, b);
  if (a.size() < 4) return 0;
  if (b.find(a) != std::string_view::npos) return 0.85;
  const auto common =
      static_cast<size_t>(std::mismatch(a.begin(), a.end(), b.begin()).first - a.begin());
  const bool same_digits = std::none_of(a.begin() + common, a.end(), ascii::is_digit);
  if (common < 4 || !same_digits) return 0;
  return similarity::is_contraction(a, b) ? 0.75 : 0.4;
}

// The share of the codes in `a`, by weight, that `b` also has.
double share_found(std::string_view a, std::span<const TermVectors::Term> terms,
                   std::string_view b) {
  double found = 0;
  double total = 0;
  size_t index = 0;
  for_each_word(a, [&](std::string_view code) {
    double best = 0;
    check_interrupts();
    for_each_word(
        b, [&](std::string_view other) { best = std::max(best, code_likeness(code, other)); });
    const double weight = TermVectors::weight_of(terms[index++]);
    found += best * weight * weight;
    total += weight * weight;
  });
  return found / total;
}

// Whether the few edits between two texts could all be typing errors. Another number is none.
bool may_be_mistyped(std::string_view a, std::string_view b) {
  const auto digits = [](std::string_view text) {
    std::string kept(text);
    std::erase_if(kept, [](char c) { return !ascii::is_digit(c); });
    return kept;
  };
  if (digits(a) != digits(b)) return false;
  const auto words = [](std::string_view text, int count) {
    size_t end = text.find(' ');
    if (count == 2 && end != std::string_view::npos) end = text.find(' ', end + 1);
    return text.substr(0, end);
  };
  while (!a.empty() || !b.empty()) {
    // A space that is lost or added makes one word of two.
    const ptrdiff_t more = std::ranges::count(a, ' ') - std::ranges::count(b, ' ');
    std::string_view x = words(a, 1);
    std::string_view y = words(b, 1);
    if (x != y && more != 0 &&
        may_be_slip_in_word(words(a, more > 0 ? 2 : 1), words(b, more < 0 ? 2 : 1))) {
      x = words(a, more > 0 ? 2 : 1);
      y = words(b, more < 0 ? 2 : 1);
    } else if (!may_be_slip_in_word(x, y)) {
      return false;
    }
    a.remove_prefix(std::min(x.size() + 1, a.size()));
    b.remove_prefix(std::min(y.size() + 1, b.size()));
  }
  return true;
}

}  // namespace

Agreement Field::compare_unequal(Code a, Code b) const {
  const uint8_t rarity = std::min(facts_[a].rarity, facts_[b].rarity);
  switch (method_) {
    case Method::automatic:
    case Method::parts:
    case Method::exact: break;
    case Method::name:
    case Method::given_name:
      return {are_two_generations(a, b) ? uint8_t{0} : compare_names(a, b), rarity};
    case Method::phone:
    case Method::email:
      if (facts_[a].has_several || facts_[b].has_several) return compare_alternatives(a, b);
      [[fallthrough]];
    case Method::code: return {compare_codes(a, b), rarity};
    case Method::date: return {compare_dates(a, b), rarity};
    case Method::number: return {compare_numbers(a, b), rarity};
    case Method::point: return {compare_points(a, b), rarity};
    case Method::text:
    case Method::address: return {compare_texts(a, b), rarity};
    case Method::list: return {scaled(vectors_.cosine(a, b, true)), rarity};
    case Method::numbers_within:
    case Method::codes_within: return {compare_codes_within(a, b), rarity};
    case Method::edits:
      return {scaled(1 - static_cast<double>(similarity::osa(value(a), value(b))) /
                             std::max(facts_[a].length, facts_[b].length)),
              rarity};
    case Method::jaro_winkler:
      return {scaled(similarity::jaro_winkler(value(a), value(b))), rarity};
  }
  return {0, rarity};
}

Agreement Field::compare_across(Code a, const Field& other, Code b) const {
  if (a == null_code || b == null_code) return {};
  const size_t bound = std::min(facts_[a].length, other.facts_[b].length) >= 4 ? 1 : 0;
  const uint8_t found = comparator_of(method_).grades.end()[-2].similarity;
  return {edits(a, other, b, bound) <= bound ? found : uint8_t{0},
          std::min(facts_[a].rarity, other.facts_[b].rarity)};
}

bool Field::are_two_generations(Code a, Code b) const {
  if (a == null_code || b == null_code) return false;
  const uint8_t x = facts_[a].generation;
  const uint8_t y = facts_[b].generation;
  return x > 0 && y > 0 && x != y;
}

size_t Field::edits(Code a, const Field& other, Code b, size_t bound) const {
  const Facts& x = facts_[a];
  const Facts& y = other.facts_[b];
  const size_t at_least = std::max<size_t>(
      std::max(x.length, y.length) - std::min(x.length, y.length),
      std::max(std::popcount(x.letters & ~y.letters), std::popcount(y.letters & ~x.letters)));
  return at_least > bound ? bound + 1 : similarity::osa(value(a), other.value(b), bound);
}

// The best pair of one row's phones or addresses and the other's.
Agreement Field::compare_alternatives(Code a, Code b) const {
  Agreement best{0, std::min(facts_[a].rarity, facts_[b].rarity)};
  for_each_word(value(a), [&](std::string_view one) {
    check_interrupts();
    for_each_word(value(b), [&](std::string_view other) {
      if (one == other) {
        best = {equal, std::max(best.rarity, rarity_of(one, hash(one)))};
      } else if (best.similarity == 0 && one.size() > 4 && similarity::osa(one, other, 1) == 1) {
        best.similarity = close;
      }
    });
  });
  return best;
}

uint8_t Field::compare_names(Code a, Code b) const {
  if (std::pair(facts_[a].length, facts_[a].letters) >
      std::pair(facts_[b].length, facts_[b].letters))
    std::swap(a, b);
  const Facts& shorter = facts_[a];
  const Facts& longer = facts_[b];
  const size_t distance = edits(a, *this, b, 2);
  // An ideograph is a word rather than a letter.
  if (distance <= 2 && value(b).size() >= 3 * size_t{longer.length})
    return distance * 3 <= longer.length ? remote : 0;
  if (distance == 1 && longer.length >= 3) return close;
  if (shorter.has_nicknames && longer.has_nicknames && parse::share_formal_name(value(a), value(b)))
    return close;
  if (distance == 2 && longer.length >= 5) return similar;
  const int lost = std::popcount(shorter.letters & ~longer.letters);
  if (lost > 1) return 0;
  const std::string_view part = value(a);
  const std::string_view whole = value(b);
  if (shorter.length >= 4 && similarity::jaro_winkler(part, whole) >= 0.88) return similar;
  return lost == 0 && (whole.starts_with(part) || has_word(whole, part)) ? remote : 0;
}

uint8_t Field::compare_codes(Code a, Code b) const {
  if (facts_[a].length > facts_[b].length) std::swap(a, b);
  const size_t length = facts_[b].length;
  const size_t bound = std::clamp<size_t>(length / 3, 1, length >= 12 ? 5 : 2);
  const size_t distance = edits(a, *this, b, bound);
  if (distance == 1 && length >= 2) return close;
  if (distance == 2 && length >= 6) return similar;
  const bool may_be_part = facts_[a].length >= 5 && facts_[a].length < length &&
                           (facts_[a].letters & ~facts_[b].letters) == 0;
  if (may_be_part && value(b).find(value(a)) != std::string_view::npos) return similar;
  return distance > 2 && distance <= bound ? remote : 0;
}

uint8_t Field::compare_dates(Code a, Code b) const {
  const size_t distance = edits(a, *this, b, 2);
  if (distance == 1 || amounts_[a] == amounts_[b]) return close;
  const double days = std::abs(amounts_[a] - amounts_[b]);
  if (days < 366) {
    const std::string_view x = value(a);
    const std::string_view y = value(b);
    if (x.substr(0, 4) == y.substr(0, 4) && x.substr(4, 2) == y.substr(6, 2) &&
        x.substr(6, 2) == y.substr(4, 2)) {
      return close;
    }
  }
  if (distance == 2) return similar;
  return days <= 400 ? remote : 0;
}

// Amounts that are not written in the same way are no disagreement: one source's 260000 may be
// another's 4:20.
uint8_t Field::compare_numbers(Code a, Code b) const {
  const double x = amounts_[a];
  const double y = amounts_[b];
  if (std::isnan(x) && std::isnan(y)) return 0;
  const auto unit = [&](Code code) {
    return facts_[code].has_several ? value(code).substr(value(code).find(' ')) : "";
  };
  const double apart = x == y ? 0 : std::abs(x - y) / std::max(std::abs(x), std::abs(y));
  if (apart <= 0.01) return close;
  if (std::isnan(apart) || unit(a) != unit(b)) return Agreement::missing;
  return apart <= 0.1 ? similar : apart <= 0.3 ? remote : 0;
}

uint8_t Field::compare_points(Code a, Code b) const {
  constexpr double km_per_degree = 111.2;
  const double* x = &amounts_[2 * size_t{a}];
  const double* y = &amounts_[2 * size_t{b}];
  const double east =
      std::remainder(x[1] - y[1], 360) * std::cos((x[0] + y[0]) * std::numbers::pi / 360);
  const double km = km_per_degree * std::hypot(x[0] - y[0], east);
  return km <= 0.2 ? close : km <= 3 ? similar : km <= 30 ? remote : 0;
}

// In a short text one slip spoils too many trigrams, and rare ones, so edits count as well.
uint8_t Field::compare_texts(Code a, Code b) const {
  const size_t length = std::max(facts_[a].length, facts_[b].length);
  const size_t bound = std::min<size_t>(length / 4, 3);
  const size_t distance = length > 500 ? bound + 1 : edits(a, *this, b, bound);
  double likeness = vectors_.cosine(a, b, lenient_);
  if (likeness > 0.9999) return nearly_equal;
  if (distance <= bound) {
    if (distance <= 1 + length / 16 && may_be_mistyped(value(a), value(b))) return nearly_equal;
    likeness = std::max(likeness, 1 - static_cast<double>(distance) / static_cast<double>(length));
  }
  return std::min(scaled(likeness), is_next_door(a, b) ? similar : reworded);
}

bool Field::is_next_door(Code a, Code b) const {
  return method_ == Method::address && a != null_code && b != null_code &&
         std::abs(amounts_[a] - amounts_[b]) > 0;
}

// Codes that only one side gives are no conflict, so the better direction counts.
uint8_t Field::compare_codes_within(Code a, Code b) const {
  return scaled(std::max(share_found(value(a), vectors_.of(a), value(b)),
                         share_found(value(b), vectors_.of(b), value(a))));
}

}  // namespace rinse::match
