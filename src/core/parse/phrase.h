#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "core/parse/word_list.h"

namespace rinse::parse {

struct Word {
  std::string_view text;
  WordKey key;
  // From the parser's word lists.
  uint32_t traits;
  // Which part of the value the parser has made it; 0 until then.
  uint8_t part;
  // Counts of characters, which stop at 255.
  uint8_t letters;
  uint8_t capitals;
  uint8_t digits;
  // Whether a comma, a semicolon, a lone dash or a line break follows.
  bool comma;

  bool is(uint32_t trait) const { return (traits & trait) != 0; }
  bool is_number() const { return digits > 0 && letters == 0; }
  bool is_letter() const { return letters == 1 && digits == 0; }
  // M.D., but not MD.
  bool is_dotted() const { return text.size() > 1 && text[1] == '.'; }
  // J, J.R. and J.-P.
  bool is_initials() const {
    return is_letter() || (letters <= 3 && text.size() >= 2U * letters - 1 && is_dotted());
  }
  // 1st and 22nd.
  bool is_ordinal() const;
  bool has_period() const { return text.ends_with('.'); }
};

// Describes a word that has been cut out already.
Word word_of(std::string_view text, const WordTraits& traits);

// The words of a short value, such as a name or an address. It points into the value.
class Phrase {
 public:
  static constexpr int max_words = 64;
  static constexpr size_t max_bytes = 2000;

  Phrase(std::string_view value, const WordTraits& traits);
  Phrase(const Phrase&) = delete;
  Phrase& operator=(const Phrase&) = delete;

  // A value past the limits has no words.
  bool too_long() const { return too_long_; }
  int size() const { return size_; }
  Word& operator[](int index) { return words_[index]; }
  const Word& operator[](int index) const { return words_[index]; }

  // The tidied text from the start of word `begin` to the end of the word before `end`.
  std::string_view text(int begin, int end) const {
    return {words_[begin].text.begin(), words_[end - 1].text.end()};
  }
  bool has_comma_within(int begin, int end) const;

  // Forgets the words from this one on.
  void cut_at(int index) { size_ = index; }
  void mark(int begin, int end, uint8_t part) {
    for (int i = begin; i < end; ++i) words_[i].part = part;
  }
  // Appends each word to the string of its part: neighbours as written, others after a space.
  void gather(std::initializer_list<std::string*> parts_from_one) const;

 private:
  void split(std::string_view value, const WordTraits& traits);

  std::array<Word, max_words> words_;
  int size_ = 0;
  bool too_long_ = false;
  std::string tidied_;
};

}  // namespace rinse::parse
