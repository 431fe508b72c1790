// How each method compares two values of a Field.
#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/ascii.h"
#include "core/match/field.h"
#include "core/match/words.h"
#include "core/parse/name_words.h"
#include "core/similarity/abbreviation.h"
#include "core/similarity/edits.h"
#include "core/similarity/jaro.h"
#include "core/text/utf8.h"

namespace rinse::match {
namespace {

constexpr uint8_t equal = Agreement::equal;
constexpr uint8_t nearly_equal = equal - 2;
constexpr uint8_t close = 160;
constexpr uint8_t similar = 120;
constexpr uint8_t remote = 60;

constexpr Grade exact_grades[] = {{0, 0.1, 0.99, "different"}, {equal, 0.9, 0.01, "equal"}};
constexpr Grade name_grades[] = {{0, 0.06, 0.98, "different"},
                                 {remote, 0.03, 0.01, "an initial, or a part of the other"},
                                 {similar, 0.06, 0.003, "similar"},
                                 {close, 0.15, 0.001, "a typing error, a nickname or a swap"},
                                 {equal, 0.7, 0.005, "equal"}};
constexpr Grade code_grades[] = {
    {0, 0.09, 0.99, "different"},
    {remote, 0.03, 0.005, "alike"},
    {similar, 0.04, 0.005, "two typing errors, or a part of the other"},
    {close, 0.12, 0.001, "one typing error"},
    {equal, 0.72, 0.001, "equal"}};
constexpr Grade date_grades[] = {{0, 0.07, 0.94, "different"},
                                 {remote, 0.03, 0.04, "about a year apart at most"},
                                 {similar, 0.04, 0.02, "two digits differ"},
                                 {close, 0.12, 0.002, "one digit, or the order of day and month"},
                                 {equal, 0.74, 0.0002, "equal"}};
constexpr Grade number_grades[] = {{0, 0.1, 0.75, "different"},
                                   {remote, 0.1, 0.17, "within 30%"},
                                   {similar, 0.1, 0.06, "within 10%"},
                                   {close, 0.1, 0.01, "within 1%"},
                                   {equal, 0.6, 0.01, "equal"}};
constexpr Grade text_grades[] = {{0, 0.02, 0.85, "nothing in common"},
                                 {10, 0.01, 0.1, ""},
                                 {20, 0.015, 0.03, ""},
                                 {40, 0.02, 0.01, ""},
                                 {60, 0.03, 3e-3, ""},
                                 {80, 0.04, 1e-3, ""},
                                 {100, 0.055, 4e-4, ""},
                                 {120, 0.07, 2e-4, ""},
                                 {140, 0.08, 1e-4, ""},
                                 {160, 0.08, 5e-5, ""},
                                 {180, 0.08, 2e-5, ""},
                                 {nearly_equal, 0.1, 1e-5, ""},
                                 {equal, 0.4, 1e-5, "equal"}};
constexpr Grade codes_within_grades[] = {
    {0, 0.04, 0.95, "in conflict"},
    {50, 0.03, 0.03, ""},
    {100, 0.04, 0.01, ""},
    {150, 0.06, 0.003, ""},
    {nearly_equal, 0.18, 0.002, "those of one are all in the other"},
    {equal, 0.65, 0.002, "equal"}};

uint8_t scaled(double similarity) {
  return static_cast<uint8_t>(std::min<long>(std::lround(similarity * equal), nearly_equal));
}

bool has_word(std::string_view words, std::string_view wanted) {
  bool found = false;
  for_each_word(words, [&](std::string_view word) { found = found || word == wanted; });
  return found;
}

// As "john sr" and "john jr" are.
bool are_two_generations(std::string_view a, std::string_view b) {
  const auto of = [](std::string_view name) {
    return generation_of(name.substr(name.rfind(' ') + 1));
  };
  return of(a) > 0 && of(b) > 0 && of(a) != of(b);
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
    for_each_word(
        b, [&](std::string_view other) { best = std::max(best, code_likeness(code, other)); });
    const double weight = TermVectors::weight_of(terms[index++]);
    found += best * weight * weight;
    total += weight * weight;
  });
  return found / total;
}

}  // namespace

std::span<const Grade> grades_of(Method method) {
  switch (method) {
    case Method::exact: return exact_grades;
    case Method::name:
    case Method::given_name:
    case Method::given_part:
    case Method::family_part: return name_grades;
    case Method::code:
    case Method::phone: return code_grades;
    case Method::date: return date_grades;
    case Method::number: return number_grades;
    case Method::numbers_within:
    case Method::codes_within: return codes_within_grades;
    default: return text_grades;
  }
}

Agreement Field::compare(Code a, Code b) const {
  if (a == null_code || b == null_code) return {};
  if (a == b) return {equal, facts_[a].rarity};
  return {similarity(a, b), std::min(facts_[a].rarity, facts_[b].rarity)};
}

Agreement Field::compare_across(Code a, const Field& other, Code b) const {
  if (a == null_code || b == null_code) return {};
  const size_t bound = std::min(facts_[a].length, other.facts_[b].length) >= 4 ? 1 : 0;
  const uint8_t found = grades_of(method_).end()[-2].similarity;
  return {edits(a, other, b, bound) <= bound ? found : uint8_t{0},
          std::min(facts_[a].rarity, other.facts_[b].rarity)};
}

size_t Field::edits(Code a, const Field& other, Code b, size_t bound) const {
  const Facts& x = facts_[a];
  const Facts& y = other.facts_[b];
  const auto at_least = static_cast<size_t>(
      std::max({std::abs(x.length - y.length), std::popcount(x.letters & ~y.letters),
                std::popcount(y.letters & ~x.letters)}));
  return at_least > bound ? bound + 1 : similarity::osa(value(a), other.value(b), bound);
}

uint8_t Field::similarity(Code a, Code b) const {
  switch (method_) {
    case Method::automatic:
    case Method::exact: return 0;
    case Method::name:
    case Method::family_part: return compare_names(a, b);
    case Method::given_name:
    case Method::given_part: {
      const uint8_t likeness = compare_names(a, b);
      return likeness > 0 && are_two_generations(value(a), value(b)) ? 0 : likeness;
    }
    case Method::code:
    case Method::phone: return compare_codes(a, b);
    case Method::date: return compare_dates(a, b);
    case Method::number: return compare_numbers(a, b);
    case Method::text:
    case Method::address: return compare_texts(a, b);
    case Method::numbers_within:
    case Method::codes_within: return compare_codes_within(a, b);
    case Method::edits:
      return scaled(1 - static_cast<double>(similarity::osa(value(a), value(b))) /
                            std::max(facts_[a].length, facts_[b].length));
    case Method::jaro_winkler: return scaled(similarity::jaro_winkler(value(a), value(b)));
  }
  return 0;
}

uint8_t Field::compare_names(Code a, Code b) const {
  if (facts_[a].length > facts_[b].length) std::swap(a, b);
  const Facts& shorter = facts_[a];
  const Facts& longer = facts_[b];
  const size_t distance = edits(a, *this, b, 2);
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

uint8_t Field::compare_numbers(Code a, Code b) const {
  const double x = amounts_[a];
  const double y = amounts_[b];
  const double apart = std::abs(x - y) / std::max(std::abs(x), std::abs(y));
  return apart <= 0.01 ? close : apart <= 0.1 ? similar : apart <= 0.3 ? remote : 0;
}

// In a short text one slip spoils too many trigrams, and rare ones, so edits count as well.
uint8_t Field::compare_texts(Code a, Code b) const {
  const size_t length = std::max(facts_[a].length, facts_[b].length);
  const size_t bound = length > 64 ? 0 : std::min<size_t>(length / 4, 3);
  const size_t distance = bound == 0 ? 1 : edits(a, *this, b, bound);
  const double cosine = vectors_.cosine(a, b, two_tables_);
  if (distance > bound) return scaled(cosine);
  return scaled(std::max(cosine, 1 - static_cast<double>(distance) / static_cast<double>(length)));
}

// Codes that only one side gives are no conflict, so the better direction counts.
uint8_t Field::compare_codes_within(Code a, Code b) const {
  return scaled(std::max(share_found(value(a), vectors_.of(a), value(b)),
                         share_found(value(b), vectors_.of(b), value(a))));
}

}  // namespace rinse::match
