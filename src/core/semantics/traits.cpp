#include "core/semantics/traits.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/ascii.h"
#include "core/parse/address.h"
#include "core/parse/address_words.h"
#include "core/parse/codes.h"
#include "core/parse/kind.h"
#include "core/parse/lexicon.h"
#include "core/parse/name_words.h"
#include "core/parse/postal_code.h"
#include "core/parse/quantity.h"
#include "core/parse/standardize.h"
#include "core/text/fold.h"

namespace rinse::semantics {
namespace {

using parse::key_of;
using parse::Kind;
using Pieces = std::vector<std::string_view>;

constexpr std::string_view value_words =
#include "core/semantics/words/values.txt.inc"
    ;

class Vocabulary {
 public:
  static const Vocabulary& get() {
    static const Vocabulary all;
    return all;
  }

  bool lists(Holds holds, std::string_view word) const {
    return (words_.find(key_of(word)) >> static_cast<int>(holds) & 1) != 0;
  }
  bool lists_ending(Holds holds, std::string_view folded) const {
    return std::ranges::any_of(endings_[static_cast<size_t>(holds)], [&](std::string_view ending) {
      return folded.size() > ending.size() && folded.ends_with(ending);
    });
  }

 private:
  Vocabulary() {
    parse::for_each_labelled(value_words, [&](std::string_view label, std::string_view word) {
      const bool is_ending = parse::take_suffix(label, " ending");
      const auto holds = static_cast<size_t>(choose<Holds>(label));
      if (is_ending) {
        endings_[holds].push_back(word);
      } else {
        words_[key_of(word)] |= 1U << holds;
      }
    });
  }

  parse::WordTraits words_;
  std::array<Pieces, holds_count> endings_;
};

Pieces pieces_of(std::string_view text, std::string_view separators) {
  Pieces pieces;
  parse::for_each_piece(text, separators, [&](std::string_view piece) {
    if (!parse::trimmed(piece).empty()) pieces.push_back(parse::trimmed(piece));
  });
  return pieces;
}

size_t digits_in(std::string_view text) { return std::ranges::count_if(text, ascii::is_digit); }

uint32_t in_address(std::string_view word) {
  return parse::address_word::traits().find(key_of(word));
}

// Above 0 for a word that is more often a given name than a family name; nothing for neither.
std::optional<int> leaning_to_given(std::string_view word) {
  constexpr int common = 9;
  const uint32_t traits = parse::name_word::traits().find(key_of(word));
  const Vocabulary& known = Vocabulary::get();
  const int given =
      known.lists(Holds::given_name, word) ? common : parse::name_word::as_given(traits);
  const int family =
      known.lists(Holds::family_name, word) ? common : parse::name_word::as_family(traits);
  return given + family > 0 ? std::optional(given - family) : std::nullopt;
}

bool is_full_name(std::span<const std::string_view> words) {
  if (words.size() < 2 || words.size() > 5) return false;
  const auto is_given = [](std::string_view word) {
    return parse::is_given_name(word) || Vocabulary::get().lists(Holds::given_name, word);
  };
  const auto is_family = [](std::string_view word) {
    return leaning_to_given(word).value_or(0) < 0;
  };
  const bool has_title =
      (parse::name_word::traits().find(key_of(words[0])) & parse::name_word::title) != 0;
  const bool has_initial =
      words[0].size() <= 2 && key_of(words[0]) == key_of(words[0].substr(0, 1));
  const auto is_initial = [](std::string_view word) {
    return word.size() == 1 || (word.size() <= 5 && word[1] == '.');
  };
  return has_title || (words.size() == 2 && has_initial) ||
         (words[0].ends_with(',') && is_initial(words[1])) ||
         leaning_to_given(words[0]).value_or(0) > 0 ||
         ((has_initial || is_given(words[0])) && is_family(words.back())) ||
         ((words[0].ends_with(',') || is_family(words[0])) && is_given(words[1]) &&
          !is_family(words[1]));
}

// Outside the United States, where no word of it need be in a list: "Polna 6, 05-480 Otwock".
bool is_foreign_address(std::string_view value) {
  const parse::Address address = parse::parse_address(value);
  return address.is_foreign && address.doubt.empty() && !address.country.empty() &&
         !address.number.empty() && !address.city.empty() && !address.zip.empty();
}

// The numbers that registers give out, which have a check digit or a form of their own.
bool is_checked(std::string_view value) {
  constexpr parse::Reason good = parse::Reason::none;
  if (value.size() < 9) return false;
  const bool is_doi = value.starts_with("10.") && value.find('/', 7) != std::string_view::npos;
  return is_doi || (value[3] == '-' && parse::check_us_ssn(value) == good) ||
         parse::check_iban(value) == good || parse::check_isbn(value) == good ||
         parse::check_ean(value) == good || parse::check_isin(value) == good ||
         parse::check_card(value) == good;
}

// Items of a list turn up in any place, whereas a town stays before its state.
bool change_places(std::span<const Pieces> lists) {
  std::set<std::string_view> alone;
  std::set<std::string_view> first;
  std::set<std::string_view> later;
  for (const Pieces& items : lists) {
    (items.size() == 1 ? alone : first).insert(items[0]);
    later.insert(items.begin() + 1, items.end());
  }
  const auto share_also_in = [&](const auto& items, const auto& others) {
    const auto count = std::ranges::count_if(items, [&](std::string_view item) {
      return others.contains(item) || alone.contains(item);
    });
    return static_cast<double>(count) / static_cast<double>(items.size());
  };
  // Any digits follow the comma of some number, but few are a whole value too.
  const bool are_digits =
      std::ranges::all_of(later, [](auto item) { return digits_in(item) == item.size(); });
  const double needed = are_digits ? 0.9 : 0.3;
  return later.size() > 1 && share_also_in(later, first) >= needed &&
         share_also_in(first, later) >= needed;
}

bool are_lists_by(std::span<const std::string_view> values, std::string_view separator) {
  std::vector<Pieces> lists;
  size_t long_ones = 0;
  size_t of_people = 0;
  size_t of_digits = 0;
  size_t items = 0;
  size_t words = 0;
  for (const std::string_view value : values) {
    // What ends in a comma was cut from a sentence.
    Pieces pieces = value.ends_with(',') ? Pieces{value} : pieces_of(value, separator);
    if (pieces.empty()) continue;
    if (pieces.size() > 1) {
      ++long_ones;
      const auto is_person = [](auto item) { return is_full_name(pieces_of(item, " ")); };
      of_people += std::ranges::count_if(pieces, is_person) > 1 ? 1 : 0;
      of_digits += digits_in(value) + 1 == value.size() && pieces[1].size() != 3 ? 1 : 0;
      items += pieces.size();
      words += pieces_of(value, std::string(separator) + ' ').size();
    }
    lists.push_back(std::move(pieces));
  }
  // 4,5 beside 4 and 5 is more likely a decimal.
  if (long_ones < 2 || long_ones * 10 < values.size() || words > 6 * items ||
      of_digits == long_ones) {
    return false;
  }
  const bool only_separates = separator == "|" || separator == ";" || separator == "*";
  return (only_separates && long_ones * 4 > values.size()) || of_people * 4 > long_ones ||
         change_places(lists);
}

}  // namespace

Traits::Traits(std::string_view value) {
  constexpr size_t longest_name = 200;
  const Pieces all = pieces_of(value.substr(0, 2 * longest_name), " ");
  words = all.size();
  const parse::Likeness likeness = parse::classify(value);
  set(Trait::prose, words >= 20);
  set(Trait::url, likeness.fits(Kind::url));
  if (value.size() > longest_name || all.empty() || has(Trait::url)) return;
  set(Trait::boolean, likeness.fits(Kind::boolean));
  set(Trait::uuid, likeness.fits(Kind::uuid));
  set(Trait::email, words <= 2 && value.find('@', 1) != std::string_view::npos);
  set(Trait::phone, likeness.kind == Kind::phone);
  read_shape(value);
  if (likeness.fits(Kind::timestamp) || likeness.fits(Kind::date) ||
      value.find(':') != value.npos) {
    read_time(value);
  }
  if (has(Trait::with_digit) && !has(Trait::phone)) read_number(value);
  if (has(Trait::number) || has(Trait::date) || has(Trait::email)) return;
  read_names(value, all);
  read_places(value, all);
}

void Traits::read_shape(std::string_view value) {
  const size_t digits = digits_in(value);
  const bool has_small = std::ranges::any_of(value, ascii::is_lower) || !ascii::only(value);
  set(Trait::with_digit, digits > 0);
  set(Trait::wordy, 2 * digits < value.size());
  set(Trait::digits, digits == value.size());
  set(Trait::zero_led, digits == value.size() && digits > 1 && value[0] == '0');
  set(Trait::capitals, !has_small && words == 1 && value.size() <= 5);
  set(Trait::short_code, digits == 0 && value.size() <= 3);
  set(Trait::code, digits > 0 && value.size() <= 40 &&
                       (words == 1 || (words <= 3 && !has_small && 2 * digits > value.size())));
  set(Trait::short_words, digits == 0 && words <= 3 && value.size() <= 40);
  set(Trait::phone_digits,
      digits >= 7 && digits <= 18 && value.find_first_not_of("0123456789 +-./()ext") == value.npos);
  set(Trait::checked, digits >= 9 && is_checked(value));
  set(Trait::postal, digits > 0 && value.size() <= 10 && parse::is_telling_postal_code(value));
}

void Traits::read_number(std::string_view value) {
  const auto number = parse::read_number(value);
  if (!number || number->in_words) {
    const auto quantity = parse::read_quantity(value);
    // Anything can be counted, as in "12 patients".
    const bool is_count = words == 2 && ascii::is_digit(value[0]) && value.ends_with('s') &&
                          std::ranges::none_of(value, ascii::is_upper);
    // A fraction is no house number or code, so what follows it is some unit or mark: "12.50 CR".
    const size_t space = value.find(' ');
    const auto first = parse::read_number(value.substr(0, space));
    const bool is_marked = words == 2 && first && first->scale() > 0 && value.size() - space <= 4 &&
                           digits_in(value.substr(space)) == 0;
    return set(Trait::with_unit, is_count || is_marked ||
                                     (quantity && parse::find_unit(quantity->unit) != nullptr &&
                                      (words > 1 || quantity->unit.size() > 1)));
  }
  const double size = number->to_double();
  const std::optional<int64_t> whole = number->to_int64();
  set(Trait::number);
  set(Trait::whole, whole.has_value());
  set(Trait::round, whole && *whole % 10 == 0);
  set(Trait::year, whole && !number->grouped && size >= 1700 && size <= 2100);
  set(Trait::currency, number->currency);
  set(Trait::two_places, number->scale() == 2 && !number->percent);
  // Few but prices stop just short of a whole number.
  set(Trait::cents, has(Trait::two_places) &&
                        (value.ends_with("99") || value.ends_with("95") || value.ends_with("49")));
  set(Trait::fine, number->scale() >= 4);
  if (!has(Trait::date)) position = size;
}

void Traits::read_time(std::string_view value) {
  const parse::Temporal kind = parse::temporal_kind(value);
  if (kind == parse::Temporal::time) {
    set(Trait::time);
    const auto time = parse::read_time(value);
    constexpr int64_t ten_hours = 36'000'000'000;
    set(Trait::clock,
        std::ranges::any_of(value, ascii::is_letter) || (time && time->microseconds >= ten_hours));
  }
  if (kind != parse::Temporal::date && kind != parse::Temporal::timestamp) return;
  set(Trait::date);
  const auto moment =
      parse::read_timestamp(value, {.order = parse::DateOrder::dmy, .first_year = 1930});
  if (!moment) return;
  set(Trait::with_time, moment->time.microseconds != 0);
  position = moment->date.year;
}

void Traits::read_names(std::string_view value, std::span<const std::string_view> all) {
  const Vocabulary& known = Vocabulary::get();
  set(Trait::source, known.lists(Holds::source, all[0]));
  const auto of_organization = [&](std::string_view word) {
    return (parse::name_word::traits().find(key_of(word)) & parse::name_word::organization) != 0 ||
           known.lists(Holds::organization, word);
  };
  // After a comma, two letters are more likely a state than a company's form.
  const bool has_state =
      words > 1 && all[words - 2].ends_with(',') && !parse::state_code(key_of(all.back())).empty();
  set(Trait::organization, words > 1 && !has_state && std::ranges::any_of(all, of_organization));
  if (has(Trait::with_digit) || has(Trait::organization)) return;
  const std::optional<int> leaning = value.size() > 2 ? leaning_to_given(value) : std::nullopt;
  const auto is_given = [](std::string_view word) {
    return leaning_to_given(word).value_or(0) > 0;
  };
  set(Trait::given, leaning > 0 || (words == 2 && std::ranges::all_of(all, is_given)));
  // Spanish and Portuguese family names come in pairs.
  const auto is_family = [](std::string_view word) {
    return leaning_to_given(word).value_or(1) <= 0;
  };
  set(Trait::family, leaning ? *leaning <= 0 : words == 2 && std::ranges::all_of(all, is_family));
  set(Trait::full_name, !leaning && is_full_name(all));
}

void Traits::read_places(std::string_view value, std::span<const std::string_view> all) {
  namespace word = parse::address_word;
  const Vocabulary& known = Vocabulary::get();
  const auto is_city = [&](std::string_view text) {
    return (in_address(text) & word::city) != 0 || known.lists(Holds::city, text);
  };
  const std::string folded = text::fold(value);
  // "No" and "Gd" are words cut short, and no codes of places.
  const bool is_clipped = value.size() <= 3 && value.size() > 1 && ascii::is_upper(value[0]) &&
                          ascii::is_lower(value[1]);
  if (!has(Trait::with_digit) && words <= 7 && !is_clipped) {
    const std::string_view place = std::string_view(folded).substr(0, folded.find(','));
    set(Trait::city, is_city(place) || known.lists_ending(Holds::city, place));
    set(Trait::region, (in_address(value) & word::state) != 0 ||
                           known.lists(Holds::region, value) ||
                           known.lists_ending(Holds::region, place));
    set(Trait::country, parse::standardize(value, parse::Standard::country).has_value());
    set(Trait::currency_code,
        has(Trait::capitals) && value.size() == 3 && parse::may_be_in_number(folded));
  }
  if (has(Trait::with_digit) && words >= 4 && words <= 20 && is_foreign_address(value)) {
    for (const Trait trait : {Trait::street, Trait::numbered_street, Trait::address}) set(trait);
    return;
  }
  // A street has a name beside its number and its type, which "250 DR" and "3 CT" lack.
  if (words == 2 && std::ranges::none_of(all[0], ascii::is_letter) &&
      (in_address(all[1]) & word::any_street_type) != 0)
    return;
  const Pieces parts = pieces_of(folded, " ,.");
  const bool has_street =
      words <= 14 && std::ranges::any_of(parts, [&](std::string_view part) {
        const uint32_t kinds =
            has(Trait::with_digit) ? word::any_street_type | word::box : word::street_type;
        return (words > 1 &&
                ((in_address(part) & kinds) != 0 || known.lists(Holds::street, part))) ||
               known.lists_ending(Holds::street, part);
      });
  const auto is_long_number = [](std::string_view part) { return digits_in(part) > 9; };
  if (!has_street || std::ranges::any_of(all, is_long_number)) return;
  const auto is_house_number = [](std::string_view part) {
    return ascii::is_digit(part[0]) && part.size() <= 6;
  };
  set(Trait::street);
  set(Trait::numbered_street, is_house_number(all.front()) || is_house_number(all.back()));
  // After the street comes a town, a state or a postal code.
  const std::span<const std::string_view> tail =
      std::span(parts).subspan(std::min<size_t>(parts.size(), 2));
  set(Trait::address,
      has(Trait::numbered_street) && std::ranges::count(value, ',') >= 2 && words >= 6);
  set(Trait::address,
      has(Trait::with_digit) && words >= 4 && std::ranges::any_of(tail, [&](auto part) {
        const bool is_postal = part.size() >= 4 && part.size() <= 10 && digits_in(part) >= 4;
        const bool ends =
            part.data() == parts.back().data() && (in_address(part) & word::any_street_type) == 0;
        return (is_postal && words >= 4 && (value.find(',') != value.npos || words >= 5)) ||
               (ends && (is_city(part) || ((in_address(part) & word::state) != 0 && words >= 5)));
      }));
}

bool are_lists(std::span<const std::string_view> values) {
  const auto is_array = [](std::string_view value) {
    return (value.starts_with('[') && value.ends_with(']')) ||
           (value.starts_with('{') && value.ends_with('}') && value.find(',') != value.npos &&
            value.find(':') == value.npos);
  };
  if (2 * std::ranges::count_if(values, is_array) > std::ssize(values)) return true;
  return std::ranges::any_of(
      std::to_array<std::string_view>({",", ";", "|", "*", "+"}),
      [&](std::string_view separator) { return are_lists_by(values, separator); });
}

}  // namespace rinse::semantics
