#pragma once

#include <bitset>
#include <string>
#include <string_view>
#include <vector>

#include "core/parse/word_list.h"

// What is known of each country's addresses: words/countries.txt and words/place_words.txt.
namespace rinse::parse {

// A bit for each place in Gazetteer::countries().
using CountrySet = std::bitset<128>;

struct Country {
  std::string_view code;
  // The order of its parts. Where that is not known, its addresses are not split.
  bool has_order = false;
  bool number_first = false;
  bool zip_first = false;
  bool has_district = false;
  bool has_state = false;
};

// What a word, or a few together, may be. The word lists explain each.
namespace place_word {
enum : uint32_t {
  street_first = 1 << 0,
  street_last = 1 << 1,
  street_ending = 1 << 2,
  number = 1 << 3,
  number_word = 1 << 4,
  number_suffix = 1 << 5,
  unit = 1 << 6,
  floor = 1 << 7,
  lone_unit = 1 << 8,
  box = 1 << 9,
  postal = 1 << 10,
  town = 1 << 11,
  district = 1 << 12,
  district_last = 1 << 13,
  region_first = 1 << 14,
  region_last = 1 << 15,
  joiner = 1 << 16,
  region = 1 << 17,
  city = 1 << 18,
  country_code = 1 << 19,
};
}  // namespace place_word

struct PostalMatch {
  CountrySet countries;
  // Whether it is unlike a house number or a product's code, as "1012 LG" and "00-950" are.
  bool is_telling = false;
};

class Gazetteer {
 public:
  static constexpr size_t united_states = 0;

  static const Gazetteer& get();

  const std::vector<Country>& countries() const { return countries_; }
  // Empty for a country that has no entry.
  CountrySet only(std::string_view code) const;
  const CountrySet& speaking_english() const { return english_; }
  const CountrySet& with_number_first() const { return number_first_; }
  const CountrySet& with_zip_first() const { return zip_first_; }

  uint32_t roles(WordKey key) const { return roles_.find(key); }
  // The countries in which the word has one of the roles.
  CountrySet where(WordKey key, uint32_t roles) const;
  // The countries whose languages have this small letter, by ICU.
  CountrySet writing(char32_t letter) const;

  PostalMatch match_postal_code(std::string_view text) const;
  // In capitals and with the usual space or hyphen; empty if it is no code of these countries.
  std::string standard_postal_code(std::string_view text, const CountrySet& among) const;

 private:
  struct PostalForm {
    size_t country;
    std::string pattern;
    std::string_view least;
    std::string_view greatest;

    bool fits(std::string_view code) const;
  };

  Gazetteer();
  void add_country(std::string_view code, std::string_view entry);
  void add_word(std::string_view label, std::string_view word, const CountrySet& countries);

  std::vector<Country> countries_;
  std::vector<std::pair<std::string_view, CountrySet>> languages_;
  CountrySet english_;
  CountrySet number_first_;
  CountrySet zip_first_;
  WordTraits roles_;
  // By a word's key, extended with one role.
  WordTable<CountrySet> countries_of_word_;
  // By the number of letters and digits.
  std::vector<std::vector<PostalForm>> postal_forms_;
};

// "str" for "strasse", and "hauptstr" for "hauptstrasse". Any other folded word stays as it is.
std::string short_street_word(std::string_view word);

}  // namespace rinse::parse
