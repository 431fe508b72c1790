#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/ascii.h"

// How values get mistyped. This file says how two texts differ, `typing` how likely each difference
// is to be a slip, and `words` which words exist.
namespace rinse::errors {

// Longer texts are prose, in which nothing is compared.
constexpr size_t max_compared_bytes = 1000;
constexpr size_t max_typos = 2;

enum class Difference : uint8_t {
  letter_case,
  accent,
  punctuation,
  word_order,
  // With a dot, or an acronym: "Intl." or "WHO".
  abbreviation,
  // Words cut short with nothing to show it, as in "Ash Avenue" beside "Ashford Avenue".
  shortening,
  typo,
  // Two of them, or one letter for another throughout, as a bad key or a scanner gives.
  typos,
  letter_for_digit,
  // A typo where a plural or another inflection could be.
  ending,
  // A typo in a word of up to three letters, where most changes make another word or code.
  short_word,
  // Little, but apt to be meant: a prefix, an ideograph, the direction of a journey.
  contrast,
  // Another number, unit, sign or label, or no likeness at all.
  other,
};
constexpr size_t difference_count = 13;

struct Edit {
  enum class Kind : uint8_t { substitution, insertion, deletion, transposition };

  Kind kind;
  // 0 where there is none.
  char32_t typed;
  char32_t intended;
  // In the characters of the written text.
  size_t place;

  // It puts a digit or a symbol into a word.
  bool is_stray() const { return typed > ' ' && typed < 0x80 && !ascii::is_letter(typed); }
};

// What it would take for one text to be a slip for another.
struct Slip {
  Difference difference = Difference::other;
  // The rest is only for differences from `typo` on.
  std::vector<Edit> edits = {};
  // The words of each text that the other lacks, in lower case.
  std::vector<std::string> written = {};
  std::vector<std::string> meant = {};
};

Slip compare(std::string_view written, std::string_view meant);

// Of Chinese, Japanese or Korean, where one character says as much as a short word.
constexpr bool is_syllable(char32_t c) {
  return (c >= 0x3040 && c <= 0x9FFF) || (c >= 0xAC00 && c <= 0xD7A3) ||
         (c >= 0x20000 && c <= 0x3FFFF);
}

// A text prepared for a search among many.
class Spelling {
 public:
  explicit Spelling(std::string_view text);

  // A quick test, which passes all that compare() relates but for shortenings.
  bool may_be_near(const Spelling& other) const;

 private:
  friend class SpellingIndex;

  std::string folded_;
  size_t length_ = 0;
  // A bit for each letter or digit.
  uint64_t characters_ = 0;
  // Hashes: of the letters and digits in any order, of the digits, and of the text with all its
  // digits alike.
  uint64_t anagram_ = 0;
  uint64_t digits_ = 0;
  uint64_t numberless_ = 0;
  // It has a dot, or is one word in capitals.
  bool may_be_abbreviated_ = false;
};

// The typos that part two folded texts, if they are few enough for their length; else 0.
size_t typos_between(std::string_view a, std::string_view b);
// Whether the words in which two folded texts differ are themselves that near. Those that
// "HTC Corporation" and "ZTE Corporation" share make them long, but no more alike.
bool differing_words_are_near(std::string_view a, std::string_view b);
// The runs of digits with their signs. Texts that differ in them are about different things.
std::string numbers_in(std::string_view text);
// As "50 mg" and "50 mcg" do, or "8 GB" and "8 Gb".
bool differ_in_unit(std::string_view a, std::string_view b);

}  // namespace rinse::errors
