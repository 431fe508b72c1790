#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/parse/lexicon.h"

namespace rinse::parse {

// The words of dates and times: the English ones, and those of some of ICU's locales.
class CalendarWords {
 public:
  enum class Role : uint8_t {
    none,
    roman,
    spelled,
    era,
    filler,
    ordinal,
    t,
    w,
    am,
    pm,
    noon,
    midnight,
    year,
    month,
    day,
    hour,
    minute,
    second,
    zone,
    ambiguous_zone,
    area,
  };

  // A word may be several things: "mar" is March, and Tuesday in Spanish.
  struct Word {
    uint16_t months = 0;   // bit 1 is January; several where languages disagree
    uint8_t weekdays = 0;  // bit 0 is Sunday
    Role role = Role::none;
    bool is_literal = false;  // in the locale's patterns, as Czech has "v" before a time
    int16_t number = 0;       // of a roman or spelled number, an era or a zone
  };

  // These are left out of a word that is sought, as in "a. m." and "twenty-first".
  static constexpr std::string_view joiners = " .-'";

  // `locale` is an ICU locale ID.
  explicit CalendarWords(const std::string& locale);

  static const CalendarWords& english();
  static const CalendarWords& major_languages();

  const Word* find(std::string_view word) const { return words_.find(word); }
  // Whether years are usually counted from the Buddha, as in Thailand.
  bool is_buddhist() const { return buddhist_; }

 private:
  CalendarWords();
  void add_locale(const std::string& locale, bool alone);
  void add_literals(const std::string& locale);

  Lexicon<Word> words_;
  bool buddhist_ = false;
};

}  // namespace rinse::parse
