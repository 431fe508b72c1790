#include "core/parse/place_phrase.h"

#include <algorithm>

#include "core/parse/calendar_words.h"
#include "core/text/fold.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::parse {
namespace {

namespace is = place_word;

constexpr int max_name_words = 5;

}  // namespace

// A key is a polynomial in the letters, so it can be built from the last letter back.
template <typename Letters>
PlacePhrase::Known PlacePhrase::know(const Word& word, const Letters& folded) const {
  constexpr int least_stem = 3;
  Known known = {gazetteer_.roles(word.key), 1, 0};
  WordKey key = 0;
  int left = word.letters;
  for (size_t at = folded.size(); at-- > 0;) {
    const auto c = static_cast<char32_t>(folded[at]);
    if (!unicode::is_letter(c)) continue;
    known.scale = extend_key(known.scale, 0);
    key += known.scale * (c < 0x80 ? c | 0x20 : c);
    // Folding turns ß into two letters.
    if (--left >= least_stem - 1 && at >= least_stem &&
        (gazetteer_.roles(key) & is::street_ending) != 0) {
      known.ending = key;
    }
  }
  return known;
}

PlacePhrase::PlacePhrase(Phrase& words) : words_(words) {
  for (int at = 0; at < words.size(); ++at) {
    const Word& word = words[at];
    known_[at] = ascii::only(word.text) ? know(word, word.text)
                                        : know(word, utf8::decode(text::fold(word.text)));
  }
}

CountrySet PlacePhrase::where(int at, uint32_t roles) const {
  if (at < 0 || at >= size() || (known_[at].roles & roles) == 0) return {};
  return gazetteer_.where(words_[at].key, roles);
}

WordKey PlacePhrase::key(int begin, int end) const {
  WordKey key = 0;
  for (int at = begin; at < end; ++at) key = key * known_[at].scale + words_[at].key;
  return key;
}

PlacePhrase::Span PlacePhrase::name_ending_at(int end, uint32_t roles,
                                              const CountrySet& among) const {
  Span found = {end, end};
  for (int begin = end - 1; begin >= std::max(0, end - max_name_words); --begin) {
    const Word& word = words_[begin];
    if (word.digits > 0 || word.letters == 0 || (word.comma && begin + 1 < end)) break;
    const CountrySet countries = gazetteer_.where(key(begin, end), roles) & among;
    if (countries.any()) found = {begin, end, countries};
  }
  return found;
}

PlacePhrase::Span PlacePhrase::name_starting_at(int begin, uint32_t roles,
                                                const CountrySet& among) const {
  Span found = {begin, begin};
  for (int end = begin + 1; end <= std::min(size(), begin + max_name_words); ++end) {
    const Word& word = words_[end - 1];
    if (word.digits > 0 || word.letters == 0) break;
    const CountrySet countries = gazetteer_.where(key(begin, end), roles) & among;
    if (countries.any()) found = {begin, end, countries};
    if (word.comma) break;
  }
  return found;
}

CountrySet PlacePhrase::street_word(int at) const {
  CountrySet countries;
  const bool is_first = starts_segment(at) || words_[at - 1].digits > 0;
  if (is_first && !ends_segment(at)) countries |= name_starting_at(at, is::street_first).countries;
  if (!starts_segment(at) && !is_number(at - 1)) countries |= where(at, is::street_last);
  if (known_[at].ending != 0 && (ends_segment(at) || is_number(at + 1))) {
    countries |= gazetteer_.where(known_[at].ending, is::street_ending);
  }
  return countries;
}

CountrySet PlacePhrase::region_inside(int at) const {
  const std::string_view text = words_[at].text;
  if (text.size() < 6 || words_[at].digits > 0) return {};
  const std::string_view end = text.substr(text.size() - 3);
  if (end[0] != '/' && end[0] != '-') return {};
  return gazetteer_.where(key_of(end), is::region);
}

PlacePhrase::Span PlacePhrase::postal_code_at(int begin, const CountrySet& among,
                                              bool& is_telling) const {
  for (int end = begin + (ends_segment(begin) ? 1 : 2); end > begin; --end) {
    const Word& first = words_[begin];
    const Word& last = words_[end - 1];
    const bool is_pair = end - begin == 2;
    if (first.digits + last.digits == 0 || first.text[0] == '#') continue;
    // The "La" of "1283 La Plaine" is no part of a code, nor the "Rue" of "Rue 1200".
    const auto is_word = [](const Word& word) {
      return word.digits == 0 && (word.capitals > 0 && word.capitals < word.letters);
    };
    if (is_pair && (is_word(first) || is_word(last))) continue;
    const PostalMatch match = gazetteer_.match_postal_code(words_.text(begin, end));
    if ((match.countries & among).none()) continue;
    is_telling = match.is_telling && !(last.capitals == 0 && where(end - 1, is::joiner).any());
    return {begin, end, match.countries & among};
  }
  return {begin, begin};
}

bool PlacePhrase::is_number(int at) const {
  if (at >= size() || words_[at].digits == 0 || words_[at].is_ordinal()) return false;
  std::string_view text = words_[at].text;
  for (const std::string_view sign : {"#", "(", "№", "n°", "N°", "nº", "Nº", "No:", "no:"}) {
    take_prefix(text, sign);
  }
  if (!ascii::is_digit(text[0])) return false;
  // Letters after the last digit are a house's only if they are few, or the number ends its line.
  const size_t letters = utf8::length(text.substr(text.find_last_of("0123456789") + 1));
  return letters <= 1 || ends_segment(at) || text.ends_with("bis") || text.ends_with("ter") ||
         (letters == 2 && words_[at].letters <= 1 && !text.ends_with("-я") &&
          !text.ends_with("-й")) ||
         words_[at + 1].digits > 0;
}

bool PlacePhrase::ends_in_number(int at) const {
  constexpr size_t least_letters = 5;
  const Word& word = words_[at];
  const size_t first = word.text.find_first_of("0123456789");
  return first != word.text.npos && first >= least_letters && word.letters >= least_letters &&
         word.text.size() - first <= word.digits + 1U;
}

bool PlacePhrase::is_day_of_month(int at) const {
  if (words_[at].digits == 0 || words_[at].digits > 2 || ends_segment(at)) return false;
  int month = at + 1;
  if (words_[month].key == "de"_key && !ends_segment(month)) ++month;
  if (words_[month].letters < 3 || words_[month].digits > 0) return false;
  const Plain plain(words_[month].text);
  const CalendarWords::Word* word = CalendarWords::major_languages().find(plain.text());
  return word != nullptr && word->months != 0;
}

bool PlacePhrase::is_year_of_date(int at) const {
  const std::string_view year = words_[at].text;
  if (at < 3 || year.size() != 4 || words_[at].digits != 4 || year < "1700" || year > "2030")
    return false;
  if (starts_segment(at)) return false;
  return is_day_of_month(at - (words_[at - 1].key == "de"_key && at > 3 ? 4 : 2));
}

}  // namespace rinse::parse
