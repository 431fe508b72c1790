#include "core/align/parts.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/parse/address.h"
#include "core/parse/name.h"
#include "core/parse/name_words.h"
#include "core/parse/standardize.h"
#include "core/text/tidy.h"

namespace rinse::align {
namespace {

using enum Part;
using Text = std::string_view;
constexpr size_t nowhere = Text::npos;
// No name or address is longer.
constexpr size_t longest_whole = 500;

bool lists(const Layout& layout, Part part) { return std::ranges::count(layout, part) > 0; }

Text trimmed(Text text) {
  const size_t start = text.find_first_not_of(" ,");
  return start == nowhere ? Text() : text.substr(start, text.find_last_not_of(" ,") + 1 - start);
}

Text first_word(Text text) { return text.substr(0, text.find_first_of(" ,")); }
Text last_word(Text text) { return text.substr(text.find_last_of(" ,") + 1); }
Text after_comma(Text text) { return trimmed(text.substr(text.rfind(',') + 1)); }
Text without_start(Text text, Text start) { return trimmed(text.substr(start.size())); }
Text without_end(Text text, Text end) { return trimmed(text.substr(0, text.size() - end.size())); }

bool has_digit(Text text) { return text.find_first_of("0123456789") != nowhere; }
bool is_in_capitals(Text word) {
  return std::ranges::all_of(word, [](char c) { return ascii::is_upper(c); });
}

std::string spaced(Text a, Text b) {
  return fmt::format("{}{}{}", a, a.empty() || b.empty() ? "" : " ", b);
}

// The bytes of its letters and digits.
size_t substance_of(Text text) {
  return std::ranges::count_if(
      text, [](unsigned char c) { return c >= 0x80 || ascii::is_alphanumeric(c); });
}

// Moves the last of the middle names to the family name, with its particles: "de la Cruz López".
void take_second_family_name(parse::Name& name) {
  Text rest = name.middle;
  if (substance_of(last_word(rest)) < 2) return;
  do {
    name.family = spaced(last_word(rest), name.family);
    rest = without_end(rest, last_word(rest));
  } while (!rest.empty() && ascii::is_lower(last_word(rest)[0]));
  name.middle = std::string(rest);
}

bool is_particle(Text word) {
  namespace is = parse::name_word;
  return (is::traits().find(parse::key_of(word)) & (is::particle | is::small_particle)) != 0 ||
         word == "het" || word == "in" || word == "i" || word == "'t" || word == "’t";
}

// The "van der" of "van der Berg". It leaves a word.
Text particles_at_start(Text text) {
  Text rest = text;
  while (first_word(rest) != rest && !first_word(rest).empty() && is_particle(first_word(rest)))
    rest = without_start(rest, first_word(rest));
  return without_end(text, rest);
}

// The "de la Cruz" of "de la Cruz López".
Text first_family_name(Text text) {
  const Text rest = without_start(text, particles_at_start(text));
  return without_end(text, without_start(rest, first_word(rest)));
}

void cut_family_name(Pieces& pieces, const Layout& layout) {
  const std::string whole = pieces[family_name];
  Text family = whole;
  if (lists(layout, second_family_name)) {
    family = first_family_name(whole);
    pieces[second_family_name] = without_start(whole, family);
  }
  if (lists(layout, particle)) pieces[particle] = particles_at_start(family);
  pieces[family_name] = without_start(family, pieces[particle]);
}

parse::Name read_name(Text value, const Layout& layout) {
  parse::Name name;
  if (!lists(layout, given_name)) {
    name.family = value;
    return name;
  }
  const bool is_family_first =
      std::ranges::find(layout, family_name) < std::ranges::find(layout, given_name);
  if (is_family_first && value.find(',') == nowhere) {
    Text rest = without_start(value, first_family_name(value));
    if (lists(layout, second_family_name) && first_family_name(rest) != rest)
      rest = without_start(rest, first_family_name(rest));
    name.family = without_end(value, rest);
    name.given = rest;
    return name;
  }
  if (lists(layout, second_family_name)) return parse::parse_name(value, parse::name_customs("es"));
  name = parse::parse_name(value);
  // "Berg, Jan van der"
  if (lists(layout, particle) && !name.middle.empty() && is_particle(last_word(name.middle)) &&
      ascii::is_lower(name.middle[0]))
    name.family = spaced(std::exchange(name.middle, {}), name.family);
  if (std::ranges::count(layout, family_name) > 1 && name.family.find(' ') == nowhere &&
      value.find(',') == nowhere)
    take_second_family_name(name);
  return name;
}

Pieces split_name(Text value, const Layout& layout) {
  const parse::Name name = read_name(value, layout);
  Pieces pieces;
  const auto put = [&](Text words, Part part, Part neighbour) {
    std::string& piece = pieces[lists(layout, part) ? part : neighbour];
    piece = spaced(piece, words);
  };
  put(name.title, title, given_name);
  put(name.given, given_name, given_name);
  if (!name.nickname.empty()) put('"' + name.nickname + '"', given_name, given_name);
  put(name.middle, middle_name, given_name);
  put(name.family, family_name, family_name);
  cut_family_name(pieces, layout);
  put(name.suffix, suffix, pieces[second_family_name].empty() ? family_name : second_family_name);

  size_t kept = 0;
  for (const Part part :
       {title, given_name, middle_name, particle, family_name, second_family_name, suffix})
    kept += substance_of(pieces[part]);
  if (name.family.empty() || kept != substance_of(value)) {
    pieces = {};
    pieces[family_name] = value;
  }
  return pieces;
}

// "97301", "SW1A 1AA", "114 55"
Text postal_code_at_end(Text text) {
  Text rest = text;
  for (int words = 0; words < 2 && has_digit(last_word(rest)); ++words)
    rest = without_end(rest, last_word(rest));
  const Text code = without_start(text, rest);
  return substance_of(code) >= 4 && code.find(',') == nowhere ? code : Text();
}

// "10115", "1012 AB", "114 55"
Text postal_code_at_start(Text text) {
  Text rest = text;
  for (int words = 0; words < 2 && has_digit(first_word(rest)); ++words)
    rest = without_start(rest, first_word(rest));
  const Text next = first_word(rest);
  if (substance_of(without_end(text, rest)) == 4 && next.size() == 2 && is_in_capitals(next) &&
      rest != next)
    rest = without_start(rest, next);
  const Text code = without_end(text, rest);
  return substance_of(code) >= 4 && code.find(',') == nowhere ? code : Text();
}

// Georgia is taken as the state.
Text country_at_end(Text text) {
  const Text last = after_comma(text);
  const bool is_country = last != text && !has_digit(last) &&
                          (last.size() > 3 || last == "USA" || last == "US" || last == "UK") &&
                          parse::standardize(last, parse::Standard::country) &&
                          !parse::standardize(last, parse::Standard::us_state);
  return is_country ? last : Text();
}

// A state's name needs a comma, or Port Washington would lose it.
Text region_at_end(Text text) {
  const Text last = after_comma(text);
  if (last != text && parse::standardize(last, parse::Standard::us_state)) return last;
  const Text word = last_word(text);
  if (word == text || word.size() < 2 || word.size() > 3 || !is_in_capitals(word)) return {};
  const bool stands_out = word == last || std::ranges::any_of(text, ascii::is_lower);
  return stands_out || parse::standardize(word, parse::Standard::us_state) ? word : Text();
}

// What follows the street. A part that is not asked for ends the search, and stays with the city.
Pieces split_locality(Text text, const Layout& layout) {
  Pieces pieces;
  const auto cut_end = [&](Part part, Text found) {
    if (found.empty() || !lists(layout, part)) return;
    pieces[part] = found;
    text = without_end(text, found);
  };
  cut_end(country, country_at_end(text));
  cut_end(postal_code, postal_code_at_end(text));
  cut_end(region, region_at_end(text));
  if (pieces[postal_code].empty() && lists(layout, postal_code)) {
    pieces[postal_code] = postal_code_at_start(text);
    text = without_start(text, pieces[postal_code]);
  }
  pieces[city] = text;
  return pieces;
}

// The end of an address, from its city or the postal code before that. Empty if it is not found.
Text locality_in(Text value) {
  const parse::Address address = parse::parse_address(value);
  if (!address.is_foreign && !address.city.empty() && !address.state.empty()) {
    const size_t at = value.substr(0, value.rfind(address.state)).rfind(address.city);
    if (at != nowhere) return value.substr(at);
  }
  // Otherwise it is the fewest pieces between commas that have a city.
  const Layout all = {city, region, postal_code, country};
  Text found;
  for (size_t comma = value.rfind(','); comma != nowhere && comma > 0;
       comma = value.rfind(',', comma - 1)) {
    const Text end = trimmed(value.substr(comma));
    const std::string town = split_locality(end, all)[city];
    if (has_digit(town) || town.find(',') != nowhere) break;
    if (!town.empty()) found = end;
  }
  if (found.empty() && !address.city.empty() && !address.zip.empty()) {
    const size_t at = std::min(value.rfind(address.city), value.rfind(address.zip));
    if (at != nowhere && value.find(address.street) < at) return value.substr(at);
  }
  const bool is_unit = (!address.unit.empty() && found.find(address.unit) != nowhere) ||
                       (!address.po_box.empty() && found.find(address.po_box) != nowhere);
  return is_unit ? Text() : found;
}

// "12", "12b" or "12-14", but not "5th".
bool is_house_number(Text word) {
  return !word.empty() && ascii::is_digit(word[0]) &&
         std::ranges::count_if(word, [](char c) { return ascii::is_letter(c); }) <= 1;
}

Pieces split_address(Text value, const Layout& layout) {
  if (!lists(layout, street)) return split_locality(value, layout);
  const Text locality = lists(layout, city) ? locality_in(value) : Text();
  Pieces pieces = split_locality(locality, layout);
  Text line = without_end(value, locality);
  if (lists(layout, house_number) && first_word(line) != line) {
    if (is_house_number(first_word(line))) {
      pieces[house_number] = first_word(line);
      line = without_start(line, first_word(line));
    } else if (is_house_number(last_word(line))) {
      const parse::Address address = parse::parse_address(line);
      if (address.unit.empty() && address.po_box.empty()) {
        pieces[house_number] = last_word(line);
        line = without_end(line, last_word(line));
      }
    }
  }
  pieces[street] = line;
  return pieces;
}

}  // namespace

Pieces split(std::string_view value, const Layout& layout) {
  const bool is_name = is_of_name(layout[0]);
  if (value.size() > longest_whole) {
    Pieces pieces;
    pieces[is_name ? family_name : lists(layout, street) ? street : city] = value;
    return pieces;
  }
  // The lines of an address are its pieces.
  std::string line;
  for (const char c : value) line += c == '\n' && !is_name ? Text(", ") : Text(&c, 1);
  line = text::tidy(line);
  return is_name ? split_name(trimmed(line), layout) : split_address(trimmed(line), layout);
}

void check_layout(const Layout& layout, Part part) {
  const auto refuse = [](std::string message) {
    throw Error(sqlstate::invalid_parameter_value, std::move(message),
                "List the parts of a name with given_name and family_name, or those of an address "
                "with street or city.");
  };
  if (!lists(layout, part)) refuse(fmt::format("\"parts\" does not list {}", name_of(part)));
  const auto is_of_same_whole = [&](Part other) { return is_of_name(other) == is_of_name(part); };
  if (!std::ranges::all_of(layout, is_of_same_whole))
    refuse("\"parts\" mixes a name with an address");
  const bool cuts_family = lists(layout, particle) || lists(layout, second_family_name);
  if (is_of_name(part) ? !(lists(layout, given_name) || cuts_family) || !lists(layout, family_name)
                       : !lists(layout, street) && !lists(layout, city))
    refuse("\"parts\" lacks a main part");
}

}  // namespace rinse::align
