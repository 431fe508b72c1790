#include "core/parse/address_country.h"

#include <algorithm>

#include "core/parse/address_line.h"
#include "core/parse/standardize.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::parse {
namespace {

namespace is = place_word;
namespace in_us = address_word;
using address_line::Part;
using Span = PlacePhrase::Span;

enum Clue : uint8_t {
  named,
  given,
  region_or_code,
  telling_postal_code,
  postal_code,
  postal_place,
  number_place,
  city,
  street,
  letters,
  home,
  clue_count,
};

// In the order of Clue. `home` makes an address that shows nothing else a US one.
constexpr std::array<int, clue_count> weights = {40, 15, 7, 5, 4, 2, 5, 5, 4, 3, 4};
// The lead that it takes to be read as foreign, and to be reported as the country.
constexpr int lead_over_home = 2;
constexpr int sure_lead = 3;

constexpr uint32_t us_labels =
    in_us::unit | in_us::unit_or_name | in_us::box | in_us::route | in_us::rural_route;

class Detective {
 public:
  explicit Detective(const PlacePhrase& phrase) : phrase_(phrase), end_(phrase.size()) {}

  CountryGuess guess(std::string_view expected) {
    find_country_name();
    const std::string_view stated = name_.empty() ? expected : name_;
    if (!stated.empty() && gazetteer_.only(stated).none()) return {{}, nullptr, stated, end_};
    clues_[given] = gazetteer_.only(expected);
    find_us_parts();
    find_streets();
    find_house_number();
    find_postal_codes();
    find_places();
    find_letters();
    return weigh();
  }

 private:
  // Not a street's type, a unit, or the "New" or "de" of a longer name.
  bool may_end_town(int at) const {
    const Word& word = phrase_[at];
    if (word.digits > 0 || word.part == Part::po_box) return false;
    if (word.part == Part::unit && (word.letters < 2 || word.is(in_us::unit | in_us::lone_unit)))
      return false;
    if (word.is(in_us::direction)) {
      return !phrase_.starts_segment(at) && may_end_town(at - 1);
    }
    return !word.is(in_us::street_type | in_us::town_start) &&
           (word.comma || phrase_.where(at, is::joiner | is::street_first).none());
  }

  bool ends_postal_code(int at, const CountrySet& among) const {
    bool is_telling = false;
    for (int begin = std::max(1, at - 1); begin <= at; ++begin) {
      const Span code = phrase_.postal_code_at(begin, among, is_telling);
      if (code && code.end == at + 1 && (is_telling || !is_labelled(begin))) return true;
    }
    return false;
  }

  // "Tbilisi, Georgia"
  bool follows_own_city(int at) const {
    const CountrySet country = gazetteer_.only(country_of_name(phrase_.key(at, end_)));
    const int end = phrase_[at - 1].is_number() ? at - 1 : at;
    return phrase_[at].letters > 2 && end > 0 && country.any() &&
           phrase_.name_ending_at(end, is::city, country);
  }

  // Lebanon and Peru are also US towns, so a country must follow a town or a postal code.
  void find_country_name() {
    const int place_start = phrase_.name_ending_at(end_, is::region | is::city).begin;
    for (int start = std::max(1, end_ - 5); start < end_; ++start) {
      const Word& first = phrase_[start];
      if ((first.part == Part::state && !follows_own_city(start)) || start > place_start) return;
      if (phrase_.words().has_comma_within(start, end_) || first.digits > 0) continue;
      if (phrase_[end_ - 1].digits > 0) return;
      const std::string_view code = country_of_name(phrase_.key(start, end_));
      if (code.empty()) continue;
      const CountrySet country = gazetteer_.only(code);
      const Word& before = phrase_[start - 1];
      // "Island" is Iceland in German.
      if (first.is(in_us::town_end) && !before.comma && before.digits == 0) return;
      const bool in_us_street = before.part == Part::street && phrase_[0].part == Part::number;
      // "Dublin 2, Ireland"
      const bool has_district = before.comma && before.is_number() && before.digits <= 2 &&
                                start > 2 && !phrase_.starts_segment(start - 1);
      if ((may_end_town(start - (has_district ? 2 : 1)) && !in_us_street &&
           (before.comma || start > 2)) ||
          before.part == Part::state ||
          ends_postal_code(start - 1, country.any() ? country : ~country)) {
        name_ = code;
        clues_[named] = country;
      } else {
        clues_[city] |= country;
      }
      name_start_ = start;
      if (!name_.empty()) end_ = start;
      return;
    }
  }

  void find_us_parts() {
    for (int at = 0; at < phrase_.size(); ++at) {
      const Word& word = phrase_[at];
      if (word.part == Part::state) clues_[region_or_code] |= us_;
      if (word.part == Part::zip && word.digits >= 5) {
        clues_[postal_code] |= us_;
        clues_[postal_place] |= us_;
      }
      if (word.part == Part::city &&
          (at + 1 == phrase_.size() || phrase_[at + 1].part != Part::city)) {
        int start = at;
        while (start > 0 && phrase_[start - 1].part == Part::city) --start;
        if ((in_us::traits().find(phrase_.key(start, at + 1)) & in_us::city) != 0) {
          clues_[city] |= us_;
        }
      }
    }
  }

  void find_streets() {
    bool has_us_number = false;
    for (int at = 0; at < end_; ++at) {
      const Word& word = phrase_[at];
      has_us_number |= word.part == Part::number;
      const CountrySet countries = phrase_.street_word(at) | phrase_.where(at, is::box);
      // Many a town ends as a street does.
      if (at < street_at_ + 4 || !phrase_.ends_segment(at)) clues_[street] |= countries;
      if (countries.any() && !countries[Gazetteer::united_states]) {
        street_at_ = std::min(street_at_, at);
      }
      if (countries.any() || (word.is(in_us::street_type) && !phrase_.starts_segment(at))) {
        any_street_at_ = std::min(any_street_at_, at);
      }
      if (word.part != Part::street || phrase_.starts_segment(at)) continue;
      const bool is_first = phrase_[at - 1].part == Part::number;
      const bool is_english =
          word.key == "broadway"_key ||
          (is_first ? word.is(in_us::direction | in_us::route) && countries.none()
                    : word.is(in_us::any_street_type));
      // "Gdańsk PL"
      if (at + 1 == end_ && phrase_[0].part != Part::number &&
          phrase_.where(at, is::country_code).any())
        continue;
      if (!is_english || (!has_us_number && phrase_.is_number(at + 1))) continue;
      clues_[street] |= gazetteer_.speaking_english();
      is_us_line_ |=
          has_us_number &&
          (at == phrase_.size() - 1 || street_at_ > at || phrase_[0].part == Part::number) &&
          (street_at_ > 0 || phrase_[0].part == Part::number);
    }
  }

  // Whether the number is that of a unit, a box or a road.
  bool is_labelled(int at) const {
    if (phrase_[at].part == Part::po_box) return true;
    if (phrase_[at].text[0] == '#') return street_at_ > at;
    if (phrase_.starts_segment(at)) return false;
    const Word& before = phrase_[at - 1];
    if (phrase_.name_ending_at(at, is::box)) return true;
    if (phrase_.starts_segment(at - 1) && phrase_.where(at - 1, is::unit).any()) return true;
    if (!before.is(us_labels) && before.text != "#") return false;
    // "Byron Bay 2481"
    if (before.is(in_us::unit_or_name) && !phrase_.starts_segment(at - 1) && may_end_town(at - 2))
      return false;
    // "Calle Roble No. 5" and "Grand Route 5"
    return street_at_ >= at - 1 || phrase_.where(at - 1, is::unit).any();
  }

  bool has_number_after(int at) const {
    while (++at < end_) {
      if (phrase_.is_number(at) && phrase_[at].part != Part::zip && !is_labelled(at)) return true;
    }
    return false;
  }

  // "Le Bourg, 24200 Sarlat". A US street would have a type or a direction, or a town after it.
  bool is_last_town_with_code(int at) const {
    if (at == 0 || at + 1 == end_ || phrase_[at].digits != 5 ||
        phrase_.words().has_comma_within(at, end_))
      return false;
    for (int next = at + 1; next < end_; ++next) {
      const Word& word = phrase_[next];
      const bool is_of_street = word.is(in_us::any_street_type | in_us::direction | in_us::route) &&
                                !address_line::is_saint(word);
      if (word.digits > 0 || word.part == Part::state || is_of_street || word.key == "broadway"_key)
        return false;
    }
    return true;
  }

  // The word after a postal code that starts here and cannot be the house number; else `at`.
  int end_of_postal_code(int at) const {
    bool is_telling = false;
    const Span code = phrase_.postal_code_at(at, ~us_, is_telling);
    if (!code) return at;
    if (is_telling && !(at == 0 && phrase_[code.end - 1].is(in_us::direction))) {
      // "Husova 245 41 Brno" has a house number.
      if (phrase_.starts_segment(at) || !phrase_.is_number(at)) return code.end;
    }
    if (!phrase_.starts_segment(at)) {
      // "Mill Lane, Dubbo NSW 2830"
      const bool after_street = any_street_at_ < at && phrase_[at].digits > 3 &&
                                phrase_.words().has_comma_within(any_street_at_, at);
      return after_street ? code.end : at;
    }
    // "1051 Budapest, Nádor utca 5", or the "10115 Berlin" after a box.
    const bool before_street =
        street_at_ > code.end && street_at_ < end_ && has_number_after(street_at_);
    const bool is_code = phrase_.name_starting_at(code.end, is::city, code.countries) ||
                         is_last_town_with_code(at) ||
                         (street_at_ < at ? !phrase_.ends_segment(at) : before_street);
    return is_code ? code.end : at;
  }

  bool stands_before_street(int at) const {
    if (at == 0) return true;
    if (phrase_[at - 1].digits > 0) return street_at_ > at;
    if (phrase_.starts_segment(at)) {
      return street_at_ > at && (!phrase_[at].comma || street_at_ == at + 1) && at + 1 < end_;
    }
    // After an addressee or a unit, with no comma.
    return any_street_at_ > at && any_street_at_ < end_ && !phrase_.ends_segment(at) &&
           phrase_[at + 1].digits == 0 && !phrase_.words().has_comma_within(at, any_street_at_ + 1);
  }

  void find_house_number() {
    for (int at = 0; at < end_; ++at) {
      const Word& word = phrase_[at];
      if (is_us_line_ && word.part == Part::number) return set_house_number(at, true);
      if (is_us_line_ || word.digits == 0) continue;
      if (phrase_.ends_in_number(at)) return set_house_number(at, false);
      if (is_labelled(at)) {
        // "Unit 3/12 High St"
        if (word.text.find('/') == word.text.npos || !stands_before_street(at)) continue;
      } else if (const int end = end_of_postal_code(at); end > at) {
        at = end - 1;
        continue;
      }
      if (!phrase_.is_number(at) || (word.part == Part::zip && street_at_ + 1 != at)) continue;
      if ((has_number_after(at) && phrase_.is_day_of_month(at)) || phrase_.is_year_of_date(at))
        continue;
      return set_house_number(at, stands_before_street(at));
    }
    clues_[home] = us_;
  }

  void set_house_number(int at, bool is_first) {
    number_at_ = at;
    clues_[number_place] =
        is_first ? gazetteer_.with_number_first() : ~gazetteer_.with_number_first();
    if (is_first) clues_[home] = us_;
  }

  void find_postal_codes() {
    for (int at = 0; at < end_; ++at) {
      if (at == number_at_ || (phrase_[at].digits == 0 && phrase_[at].letters > 3)) continue;
      bool is_telling = false;
      Span code = phrase_.postal_code_at(at, ~us_, is_telling);
      if (!code || code.end > end_ || (at < number_at_ && is_us_line_)) continue;
      if (code.end == end_ && phrase_[end_ - 1].digits == 0) is_telling = false;
      if (code.end - 1 == number_at_ || (is_labelled(at) && phrase_[at].part != Part::zip))
        continue;
      const bool before_town = !phrase_.ends_segment(code.end - 1) && code.end < end_ &&
                               phrase_[code.end].digits == 0 &&
                               !phrase_[code.end].is(in_us::street_type | in_us::direction);
      const bool after_town =
          at > 0 && may_end_town(at - 1) && phrase_[at - 1].part != Part::street;
      if (!is_telling && !before_town && !after_town && !phrase_.starts_segment(at)) {
        if (at == 0 || !phrase_.name_ending_at(at, is::region | is::city, code.countries)) continue;
      }
      clues_[postal_code] |= code.countries;
      if (is_telling) clues_[telling_postal_code] |= code.countries;
      const CountrySet& zip_first = gazetteer_.with_zip_first();
      clues_[postal_place] |= code.countries & (before_town ? zip_first : ~zip_first);
      // The first half of "1012 LG" may be a code by itself.
      if (code.end - at == 2 && phrase_[at + 1].digits == 0) {
        const CountrySet others = gazetteer_.match_postal_code(phrase_[at].text).countries;
        clues_[postal_code] |= others;
        clues_[postal_place] |= others & zip_first;
      }
      if (is_telling) at = code.end - 1;
    }
  }

  void find_places() {
    if (name_.empty() && end_ > 2) {
      const CountrySet coded = phrase_.where(end_ - 1, is::country_code) & ~us_;
      const bool ends_street =
          phrase_[end_ - 1].part == Part::street && phrase_[end_ - 2].digits == 0;
      if (!is_us_line_ || !ends_street) code_ = coded;
      clues_[region_or_code] |= code_;
    }
    for (int end = end_; end > 0; --end) {
      clues_[region_or_code] |= phrase_.region_inside(end - 1);
      if (phrase_[end - 1].digits > 0) continue;
      const bool is_last = phrase_.ends_segment(end - 1) || phrase_[end].digits > 0 ||
                           phrase_[end].letters <= 3 || end == end_;
      const Span town = phrase_.name_ending_at(end, is::city);
      if (town && is_place(town, is_last)) {
        clues_[city] |= town.countries;
        // The postal district of "Dublin 2".
        if (end + 1 == end_ && phrase_[end].is_number() && phrase_[end].digits <= 2)
          clues_[postal_place] |= town.countries;
      }
      const Span region = is_last ? phrase_.name_ending_at(end, is::region) : Span();
      if (!region || region.begin <= number_at_ + 1 || region.begin == town.begin) continue;
      const bool is_code = phrase_.words().text(region.begin, end).size() <= 4;
      if (is_code && end + 1 < end_ && phrase_[end].digits == 0) continue;
      if (may_end_town(region.begin - 1) || ends_postal_code(region.begin - 1, region.countries)) {
        // "Zürich CH" may name a country or an Italian province, but "Pisa PI IT" does both.
        clues_[end < end_ && code_.any() ? city : region_or_code] |= region.countries;
      }
    }
  }

  // As against a part of the street's name.
  bool is_place(const Span& town, bool is_last) const {
    if (town.begin > 0 && !phrase_.starts_segment(town.begin) &&
        phrase_.where(town.begin - 1, is::joiner | is::street_first).any() &&
        !phrase_[town.begin - 1].is(in_us::street_type)) {
      return false;
    }
    if (town.end < end_ && !phrase_.ends_segment(town.end - 1) &&
        (town.end == number_at_ || phrase_[town.end].is(in_us::any_street_type))) {
      return false;
    }
    if (town.begin > 0 && town.begin - 1 == number_at_ && clues_[home].any()) return false;
    return is_last || (town.begin > 0 && phrase_[town.begin - 1].digits > 0);
  }

  void find_letters() {
    const std::string_view text = phrase_.words().text(0, end_);
    CountrySet countries = ~CountrySet();
    for (size_t at = 0; at < text.size();) {
      const char32_t c = utf8::next(text, at);
      if (c >= 0xC0 && unicode::is_letter(c)) countries &= gazetteer_.writing(unicode::to_lower(c));
    }
    if (!countries.all()) clues_[letters] = countries;
  }

  CountryGuess weigh() const {
    const std::vector<Country>& countries = gazetteer_.countries();
    std::array<int, CountrySet().size()> scores = {};
    for (size_t clue = 0; clue < clue_count; ++clue) {
      if (clues_[clue].none()) continue;
      for (size_t i = 0; i < countries.size(); ++i)
        scores[i] += clues_[clue][i] ? weights[clue] : 0;
    }
    const size_t top = std::ranges::max_element(scores) - scores.begin();
    const size_t us = Gazetteer::united_states;
    const size_t best = scores[top] < scores[us] + lead_over_home ? us : top;
    CountryGuess guess = {{}, &countries[best], {}, phrase_.size()};
    for (size_t i = 0; i < countries.size(); ++i) {
      guess.likely[i] = scores[i] + sure_lead > scores[top];
    }
    for (const Clue stated : {given, named}) {
      if (clues_[stated][top]) guess.likely = clues_[stated];
    }
    const bool shows_home = clues_[region_or_code][us] || clues_[postal_code][us] ||
                            clues_[given][us] || clues_[named][us];
    if (guess.likely.count() == 1 && (best != us || shows_home)) guess.code = guess.best->code;
    if (name_start_ > 0 &&
        (!name_.empty() ||
         (gazetteer_.only(country_of_name(phrase_.key(name_start_, end_))) & guess.likely).any())) {
      guess.name_start = name_start_;
    } else if (code_[best]) {
      guess.name_start = phrase_.size() - 1;
    }
    return guess;
  }

  const Gazetteer& gazetteer_ = Gazetteer::get();
  const CountrySet us_ = CountrySet().set(Gazetteer::united_states);
  const PlacePhrase& phrase_;
  // The end of the words, less the name of a country.
  int end_;
  std::string_view name_;
  int name_start_ = 0;
  // The country whose code is the last word.
  CountrySet code_;
  // The first street word that is not English.
  int street_at_ = Phrase::max_words;
  int any_street_at_ = Phrase::max_words;
  int number_at_ = -1;
  // Whether a house number is followed by an English street.
  bool is_us_line_ = false;
  std::array<CountrySet, clue_count> clues_;
};

}  // namespace

CountryGuess guess_country(const PlacePhrase& phrase, std::string_view given) {
  return Detective(phrase).guess(given);
}

}  // namespace rinse::parse
