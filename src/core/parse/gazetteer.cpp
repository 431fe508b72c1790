#include "core/parse/gazetteer.h"

#include <unicode/locid.h>
#include <unicode/ulocdata.h>
#include <unicode/uniset.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/parse/lexicon.h"

namespace rinse::parse {
namespace {

constexpr std::string_view country_entries =
#include "core/parse/words/countries.txt.inc"
    ;
constexpr std::string_view place_words =
#include "core/parse/words/place_words.txt.inc"
    ;

// In the order of the bits of place_word.
constexpr auto role_labels = std::to_array<std::string_view>(
    {"street first",  "street last", "street ending", "number",        "number word",
     "number suffix", "unit",        "floor",         "lone unit",     "box",
     "postal",        "town",        "district",      "district last", "region first",
     "region last",   "joiner",      "region",        "city",          "country code"});

constexpr size_t max_postal_bytes = 16;

size_t letters_and_digits(std::string_view text) {
  return std::ranges::count_if(text, ascii::is_alphanumeric);
}

// In capitals, without the brackets of "(1425)" and the points of "01.310-200".
std::string bare_code(std::string_view text) {
  std::string code;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool is_point = text[at] == '.' && at > 0 && ascii::is_digit(text[at - 1]);
    if (!is_point && text[at] != '(' && text[at] != ')') code += ascii::to_upper(text[at]);
  }
  return code;
}

bool fits_symbol(char c, char symbol) {
  switch (symbol) {
    case '9': return ascii::is_digit(c);
    case 'A': return ascii::is_upper(c);
    case 'X':
      return ascii::is_digit(c) || std::string_view("ACDEFHKNPRTVWXY").find(c) != std::string::npos;
    default: return c == ascii::to_upper(symbol);
  }
}

}  // namespace

bool Gazetteer::PostalForm::fits(std::string_view code) const {
  std::string_view rest = code;
  for (const char symbol : pattern) {
    if (symbol == ' ') {
      take_prefix(rest, " ");
    } else if (rest.empty() || !fits_symbol(rest[0], symbol)) {
      return false;
    } else {
      rest.remove_prefix(1);
    }
  }
  if (!rest.empty() || (pattern[0] == 'X' && ascii::is_digit(code[0]))) return false;
  const std::string_view start = code.substr(code.find_first_of("0123456789"), least.size());
  return start >= least && start <= greatest;
}

Gazetteer::Gazetteer() : postal_forms_(max_postal_bytes + 1) {
  for_each_piece(country_entries, "[\n", [&](std::string_view line) {
    if (take_suffix(line, "]")) add_country(line, section(country_entries, line));
  });
  for (const auto& language : languages_) {
    if (language.first == "en") english_ = language.second;
    for_each_labelled(section(place_words, language.first),
                      [&](std::string_view label, std::string_view word) {
                        add_word(label, word, language.second);
                      });
  }
}

void Gazetteer::add_country(std::string_view code, std::string_view entry) {
  const size_t index = countries_.size();
  const CountrySet itself = CountrySet().set(index);
  Country& country = countries_.emplace_back(Country{code});
  std::vector<std::string_view> patterns;
  std::vector<std::string_view> starts;
  std::vector<std::string> prefixes = {"",
                                       {ascii::to_lower(code[0]), ascii::to_lower(code[1]), '-'}};
  for_each_labelled(entry, [&](std::string_view label, std::string_view value) {
    if (label == "languages") {
      auto found = std::ranges::find(languages_, value, [](auto& known) { return known.first; });
      if (found == languages_.end()) found = languages_.insert(found, {value, {}});
      found->second |= itself;
    } else if (label == "order") {
      country.has_order = true;
      country.number_first = value.find("number") < value.find("street");
      country.zip_first = value.find("zip") < value.find("city");
      country.has_district = value.find("district") != value.npos;
      country.has_state = value.find("state") != value.npos;
    } else if (label == "postal") {
      patterns.push_back(value);
    } else if (label == "starts") {
      starts.push_back(value);
    } else if (label == "prefix") {
      prefixes.push_back(std::string(value) + '-');
    } else {
      add_word(label, value, itself);
    }
  });
  add_word("country code", code, itself);
  add_word("country code", icu::Locale("", std::string(code).c_str()).getISO3Country(), itself);
  number_first_[index] = country.number_first || !country.has_order;
  zip_first_[index] = country.zip_first;
  starts.resize(2);
  for (const std::string& prefix : prefixes) {
    for (const std::string_view pattern : patterns) {
      if (!prefix.empty() && pattern[0] != '9') continue;
      const PostalForm form = {index, prefix + std::string(pattern), starts[0], starts[1]};
      postal_forms_.at(letters_and_digits(form.pattern)).push_back(form);
    }
  }
}

void Gazetteer::add_word(std::string_view label, std::string_view word,
                         const CountrySet& countries) {
  const WordKey key = key_of(word);
  if (key == 0) return;
  const uint32_t role = 1U << (std::ranges::find(role_labels, label) - role_labels.begin());
  roles_[key] |= role;
  countries_of_word_[extend_key(key, role << 8)] |= countries;
}

const Gazetteer& Gazetteer::get() {
  static const Gazetteer gazetteer;
  return gazetteer;
}

CountrySet Gazetteer::only(std::string_view code) const {
  return where(key_of(code), place_word::country_code);
}

CountrySet Gazetteer::where(WordKey key, uint32_t roles) const {
  CountrySet countries;
  for (roles &= roles_.find(key); roles != 0; roles &= roles - 1) {
    countries |= countries_of_word_.find(extend_key(key, 1U << std::countr_zero(roles) << 8));
  }
  return countries;
}

CountrySet Gazetteer::writing(char32_t letter) const {
  // Latin, Greek and Cyrillic letters lie below this.
  constexpr char32_t end = 0x500;
  static const std::vector<CountrySet> by_letter = [&] {
    std::vector<CountrySet> table(end);
    for (const auto& [language, countries] : languages_) {
      UErrorCode status = U_ZERO_ERROR;
      const icu::LocalULocaleDataPointer data(
          ulocdata_open(std::string(language).c_str(), &status));
      icu::UnicodeSet letters;
      ulocdata_getExemplarSet(data.getAlias(), letters.toUSet(), 0, ULOCDATA_ES_STANDARD, &status);
      for (char32_t c = 0x80; c < end; ++c) {
        if (letters.contains(static_cast<UChar32>(c)) != 0) table[c] |= countries;
      }
    }
    return table;
  }();
  return letter < end ? by_letter[letter] : CountrySet();
}

PostalMatch Gazetteer::match_postal_code(std::string_view text) const {
  PostalMatch match;
  if (text.size() > max_postal_bytes) return match;
  const std::string code = bare_code(text);
  for (const PostalForm& form : postal_forms_[letters_and_digits(code)]) {
    if (!form.fits(code)) continue;
    match.countries.set(form.country);
    const bool is_letters_then_digits = form.pattern[0] == 'A' && form.pattern.ends_with("9999");
    match.is_telling |= countries_[form.country].has_order && !is_letters_then_digits &&
                        !std::ranges::all_of(code, ascii::is_digit);
  }
  return match;
}

std::string Gazetteer::standard_postal_code(std::string_view text, const CountrySet& among) const {
  if ((match_postal_code(text).countries & among).none()) return {};
  std::string compact = bare_code(text);
  std::erase_if(compact, [](char c) { return !ascii::is_alphanumeric(c); });
  for (const PostalForm& form : postal_forms_[compact.size()]) {
    if (!among[form.country]) continue;
    std::string code;
    size_t at = 0;
    for (const char symbol : form.pattern) {
      code += ascii::is_alphanumeric(symbol) ? compact[at++] : symbol;
    }
    if (form.fits(code)) return code;
  }
  return {};
}

std::string short_street_word(std::string_view word) {
  static const StandardForms words = standard_forms({section(place_words, "short")});
  static const StandardForms endings = standard_forms({section(place_words, "short ending")});
  if (const std::string_view form = words.find(key_of(word)); !form.empty())
    return std::string(form);
  for (size_t size = 5; size <= 7 && size + 3 <= word.size(); ++size) {
    const std::string_view ending = word.substr(word.size() - size);
    const std::string_view form = ascii::only(ending) ? endings.find(key_of(ending)) : "";
    if (!form.empty()) return std::string(word.substr(0, word.size() - size)).append(form);
  }
  return std::string(word);
}

}  // namespace rinse::parse
