#include "core/parse/standardize.h"

#include <fmt/core.h>
#include <unicode/locid.h>
#include <unicode/region.h>
#include <unicode/unistr.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/parse/address.h"
#include "core/parse/address_words.h"
#include "core/parse/missing.h"
#include "core/parse/name.h"
#include "core/parse/name_words.h"
#include "core/parse/phrase.h"
#include "core/parse/plain.h"
#include "core/text/tidy.h"

namespace rinse::parse {
namespace {

constexpr std::string_view forms =
#include "core/parse/words/standard_forms.txt.inc"
    ;

struct Countries {
  StandardForms by_name;
  StandardForms by_code;

  Countries() {
    for_each_entry(section(forms, "country"), [&](std::string_view name, std::string_view code) {
      if (name != code) by_name[key_of(name)] = code;
    });
    for (const char* const* code = icu::Locale::getISOCountries(); *code != nullptr; ++code) {
      const icu::Locale place("", *code);
      by_code[key_of(*code)] = *code;
      by_code[key_of(place.getISO3Country())] = *code;
      icu::Locale own = place;
      UErrorCode status = U_ZERO_ERROR;
      if (const icu::Region* region = icu::Region::getInstance(*code, status)) {
        by_code[key_of(fmt::format("{:03}", region->getNumericCode()))] = *code;
      }
      own.addLikelySubtags(status);
      add_name(place, icu::Locale::getEnglish(), *code);
      // ICU would answer a language that it lacks in that of the server.
      if (is_available(own.getLanguage())) add_name(place, own, *code);
    }
    for (const char* const* code = icu::Locale::getISOCountries(); *code != nullptr; ++code) {
      for (const char* language : {"fr", "de", "es", "pt", "it", "nl"})
        add_name({"", *code}, language, *code);
    }
  }

  static bool is_available(std::string_view language) {
    int32_t count = 0;
    const icu::Locale* locales = icu::Locale::getAvailableLocales(count);
    return std::any_of(locales, locales + count,
                       [&](const icu::Locale& locale) { return locale.getName() == language; });
  }

  void add_name(const icu::Locale& place, const icu::Locale& language, const char* code) {
    icu::UnicodeString name;
    place.getDisplayCountry(language, name);
    add(name, code);
    add(name.findAndReplace("&", "and"), code);
    add(name.findAndReplace("St.", "Saint"), code);
  }

  void add(const icu::UnicodeString& name, const char* code) {
    std::string text;
    const WordKey key = key_of(name.toUTF8String(text));
    if (key != 0 && by_name.find(key).empty()) by_name[key] = code;
  }
};

const Countries& countries() {
  static const Countries table;
  return table;
}

// "The Federal Republic of Germany" without its form of state.
std::string_view country_of_long_name(std::string_view name) {
  static const WordTraits state_words = [] {
    WordTraits table;
    add_trait(table, section(forms, "form of state"), 1);
    return table;
  }();
  const Phrase words(name, state_words);
  for (int at = 0; at < words.size(); ++at) {
    const std::string_view code = country_of_name(key_of(words.text(at, words.size())));
    // Two Congos and two Georgias are told apart by nothing else.
    if (!code.empty()) return at > 1 && (code == "CG" || code == "GE") ? "" : code;
    if (words[at].traits == 0) break;
  }
  return {};
}

std::string_view country_code(std::string_view value) {
  if (const std::string_view code = countries().by_code.find(key_of(value)); !code.empty()) {
    return code;
  }
  if (const std::string_view code = country_of_long_name(value); !code.empty()) return code;
  // Lists turn a name round so that it sorts: "Bolivia, Plurinational State of".
  const size_t turn = value.find_first_of(",(");
  if (turn == std::string_view::npos) return {};
  return country_of_long_name(fmt::format("{} {}", value.substr(turn + 1), value.substr(0, turn)));
}

std::string_view standard_state(std::string_view value) {
  value = trimmed(value);
  take_prefix(value, "US-");
  const WordKey key = key_of(value);
  return key == "washingtondc"_key ? "DC" : state_code(key);
}

// Legal forms count only at the end: "Private Eye Limited" keeps its first word.
std::string standard_company(std::string_view value) {
  static const StandardForms legal_forms = standard_forms({section(forms, "company form")});
  static const StandardForms company_words = standard_forms({section(forms, "company word")});
  static const WordTraits no_traits;
  const Phrase words(value, no_traits);
  if (words.too_long()) return text::tidy(value);

  std::string ending;
  int end = words.size();
  for (int start = std::max(1, end - 4); start < end;) {
    const std::string_view form = legal_forms.find(key_of(words.text(start, end)));
    if (form.empty() || words[start].key == 0 || words[end - 1].key == 0) {
      ++start;
      continue;
    }
    ending.insert(0, ' ' + std::string(form));
    end = start;
    start = std::max(1, end - 4);
  }
  std::string name;
  for (int at = 0; at < end; ++at) {
    const std::string_view word = company_words.find(words[at].key);
    if (at > 0) name += words[at - 1].comma ? ", " : " ";
    name += word.empty() ? words[at].text : word;
  }
  return name + ending;
}

std::string standard_given_name(std::string_view value) {
  const auto formal = formal_names(value);
  return formal.size() == 1 ? std::string(formal[0]) : proper_case(text::tidy(value));
}

std::string standard_zip(std::string_view value) {
  Address address;
  value = trimmed(value);
  take_suffix(value, ".0");  // it has been through a column of floats
  address.zip = text::tidy(value);
  const std::optional<int> zip = five_digit_zip(address.zip);
  if (!zip || address.zip.find_first_not_of("0123456789- ") != std::string::npos) return {};
  address.state = state_of_zip(*zip);
  return address.state.empty() ? "" : standardized(address).zip;
}

std::string standard_address(std::string_view value) {
  const Address address = parse_address(value);
  return address.is_foreign ? text::tidy(value) : one_line(standardized(address));
}

std::string standard_street(std::string_view value) {
  Address address;
  address.street = value;
  return standardized(address).street;
}

std::string standard_form(std::string_view value, Standard kind) {
  static const StandardForms genders = standard_forms({section(forms, "gender")});
  switch (kind) {
    case Standard::us_address: return standard_address(value);
    case Standard::us_street: return standard_street(value);
    case Standard::us_state: return std::string(standard_state(value));
    case Standard::us_zip: return standard_zip(value);
    case Standard::country: return std::string(country_code(value));
    case Standard::company: return standard_company(value);
    case Standard::given_name: return standard_given_name(value);
    case Standard::gender: return std::string(genders.find(key_of(value)));
  }
  return {};
}

}  // namespace

std::optional<std::string> standardize(std::string_view value, Standard kind) {
  // Without its punctuation, "N/A" would be Namibia.
  const bool is_code = kind == Standard::us_state || kind == Standard::country;
  if (is_code && (value.size() > Phrase::max_bytes || is_missing(value))) return std::nullopt;
  std::string form = standard_form(value, kind);
  if (form.empty()) return std::nullopt;
  return form;
}

std::string country_named(std::string_view name) {
  if (trimmed(name).empty()) return {};
  if (ascii::equal_ignoring_case(name, "XK")) return "XK";  // Kosovo, which ISO lacks
  if (std::optional<std::string> code = standardize(name, Standard::country)) return *code;
  throw Error(sqlstate::invalid_parameter_value, "unknown country " + in_quotes(name),
              "Give a country's code or name, such as DE or Brazil. For a column that may hold "
              "anything, give rinse.standardize(column, 'country').");
}

std::string_view country_of_name(WordKey key) { return countries().by_name.find(key); }

}  // namespace rinse::parse
