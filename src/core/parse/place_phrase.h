#pragma once

#include <array>

#include "core/parse/gazetteer.h"
#include "core/parse/phrase.h"

namespace rinse::parse {

// The words of an address, with what the gazetteer knows of them and of runs of them.
class PlacePhrase {
 public:
  // The words [begin, end), and the countries in which they are what was sought.
  struct Span {
    int begin = 0;
    int end = 0;
    CountrySet countries = {};

    explicit operator bool() const { return begin < end; }
  };

  explicit PlacePhrase(Phrase& words);

  Phrase& words() const { return words_; }
  int size() const { return words_.size(); }
  Word& operator[](int at) const { return words_[at]; }

  bool starts_segment(int at) const { return at == 0 || words_[at - 1].comma; }
  bool ends_segment(int at) const { return at + 1 == size() || words_[at].comma; }

  // Where the word has one of the roles of place_word. Nowhere for a place outside the phrase.
  CountrySet where(int at, uint32_t roles) const;
  // The longest name with one of the roles in one of the countries.
  Span name_ending_at(int end, uint32_t roles, const CountrySet& among = ~CountrySet()) const;
  Span name_starting_at(int begin, uint32_t roles, const CountrySet& among = ~CountrySet()) const;
  WordKey key(int begin, int end) const;

  // Where the word says that it, or what stands beside it, is a street.
  CountrySet street_word(int at) const;
  // Where the word ends in the two letters of a region, as "Campinas/SP" does.
  CountrySet region_inside(int at) const;
  // A postal code of one or two words, the longer if both are.
  Span postal_code_at(int begin, const CountrySet& among, bool& is_telling) const;

  // 12, 4b, #7 and nº5, but not "2nd", "1000-lecia" or "A4".
  bool is_number(int at) const;
  // "Hauptstraße5"
  bool ends_in_number(int at) const;
  // The 9 of "9 de Julio".
  bool is_day_of_month(int at) const;
  // The 1945 of "Rue du 8 Mai 1945". That of "Avenida 9 de Julio 1945" is a house number.
  bool is_year_of_date(int at) const;

 private:
  struct Known {
    uint32_t roles;
    // What multiplies a key when this word is appended to it.
    WordKey scale;
    // The key of its longest street ending, or 0.
    WordKey ending;
  };

  template <typename Letters>
  Known know(const Word& word, const Letters& folded) const;

  const Gazetteer& gazetteer_ = Gazetteer::get();
  Phrase& words_;
  std::array<Known, Phrase::max_words> known_;
};

}  // namespace rinse::parse
