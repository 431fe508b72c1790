#include <fmt/core.h>

#include <algorithm>

#include "core/parse/address.h"
#include "core/parse/address_words.h"
#include "core/parse/gazetteer.h"
#include "core/parse/phrase.h"
#include "core/text/fold.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::parse {
namespace {

namespace is = address_word;

void append_word(std::string& line, std::string_view word, std::string_view separator = " ") {
  if (word.empty()) return;
  if (!line.empty()) line += separator;
  line += word;
}

std::string in_capitals(std::string_view text) {
  const std::string folded = text::fold(text);
  std::string capitals;
  for (size_t at = 0; at < folded.size();) {
    const char32_t c = utf8::next(folded, at);
    const bool in_number = c == '.' && at > 1 && ascii::is_digit(folded[at - 2]) &&
                           at < folded.size() && ascii::is_digit(folded[at]);
    if (!in_number && (c == '.' || c == ',' || c == '\'' || c == U'’' || c == ':')) continue;
    utf8::append(capitals, c == U'⁄' ? '/' : unicode::to_upper(c));
  }
  return capitals;
}

// In the name of a numbered road, the Postal Service spells these out.
std::string_view route_word(const Word& word) {
  const std::string_view type = is::standard_street_type(word.key);
  if (type == "HWY") return "HIGHWAY";
  if (type == "RTE") return "ROUTE";
  if (type == "RD") return "ROAD";
  if (type == "AVE") return "AVENUE";
  if (word.key == "co"_key || word.key == "cnty"_key) return "COUNTY";
  return word.key == "cr"_key ? "COUNTY ROAD" : "";
}

// Only the directions at the ends and the last street type are abbreviated, and only when a name
// is left between them: "North Street" and "Court Street" keep theirs.
std::string standard_street(std::string_view street) {
  const Phrase words(street, is::traits());
  int begin = 0;
  int end = words.size();
  std::string_view before;
  std::string_view type;
  std::string_view after;
  if (end > 1 && words[end - 1].is(is::direction) && !(end == 2 && words[0].is(is::route))) {
    after = is::standard_direction(words[--end].key);
  }
  if (end > 1 && words[end - 1].is(is::any_street_type) &&
      !(end == 2 && words[0].is(is::direction) && words[1].is(is::street_type_or_name))) {
    type = is::standard_street_type(words[--end].key);
  }
  if (end > 1 && words[0].is(is::direction)) before = is::standard_direction(words[begin++].key);

  std::string line(before);
  for (int at = begin; at < end; ++at) {
    const std::string_view spelled = type.empty() && at + 1 < end ? route_word(words[at]) : "";
    append_word(line, spelled.empty() ? in_capitals(words[at].text) : std::string(spelled));
  }
  append_word(line, type);
  append_word(line, after);
  return line;
}

std::string standard_unit(std::string_view unit) {
  const Phrase words(unit, is::traits());
  std::string line;
  bool has_designator = false;
  for (int at = 0; at < words.size(); ++at) {
    const Word& word = words[at];
    const std::string_view designator = is::standard_unit(word.key);
    const bool is_hash = word.text.starts_with('#') || designator == "NO";
    const bool designator_follows = at + 1 < words.size() && words[at + 1].is(is::unit);
    if (is_hash) {
      if (!has_designator && !designator_follows) append_word(line, "#");
      if (designator != "NO") append_word(line, in_capitals(word.text.substr(1)));
    } else if ((word.digits > 0 || word.is(is::ordinal)) && designator_follows && !has_designator &&
               is::standard_unit(words[at + 1].key) == "FL") {
      append_word(line, "FL");
      append_word(line, word.is_ordinal() ? word.text.substr(0, word.digits)
                        : word.digits > 0 ? word.text
                                          : is::standard_ordinal(word.key));
      ++at;
    } else {
      append_word(line, designator.empty() ? in_capitals(word.text) : std::string(designator));
    }
    has_designator = !is_hash && word.is(is::unit | is::unit_or_name);
  }
  return line;
}

std::string standard_box(std::string_view box) {
  const Phrase words(box, is::traits());
  int last = 0;
  for (int at = 0; at < words.size(); ++at) {
    if (words[at].is(is::box) || words[at].text == "#" || words[at].key == "no"_key) last = at;
  }
  if (last + 1 >= words.size()) return in_capitals(box);
  std::string identifier = in_capitals(words.text(last + 1, words.size()));
  std::erase(identifier, '#');
  return "PO BOX " + identifier;
}

// Lost zeros are put back only when the state bears them out.
std::string standard_zip(std::string_view zip, std::string_view state) {
  std::string digits;
  std::copy_if(zip.begin(), zip.end(), std::back_inserter(digits), ascii::is_digit);
  const std::optional<int> five = five_digit_zip(zip);
  if (!five || (digits.size() % 4 != 1 && !zip_is_in_state(*five, state))) return std::string(zip);
  if (digits.size() <= 5) return fmt::format("{:05}", *five);
  return fmt::format("{:05}-{}", *five, digits.substr(digits.size() - 4));
}

}  // namespace

std::string standard_city(std::string_view city) {
  std::string name = in_capitals(city);
  if (name.starts_with("ST ")) name.replace(0, 2, "SAINT");
  if (name.starts_with("FT ")) name.replace(0, 2, "FORT");
  if (name.starts_with("MT ")) name.replace(0, 2, "MOUNT");
  return name;
}

Address standardized(const Address& address) {
  if (!address.fault.empty()) return address;
  Address standard = address;
  if (address.is_foreign) {
    const Gazetteer& gazetteer = Gazetteer::get();
    std::string zip = gazetteer.standard_postal_code(address.zip, gazetteer.only(address.country));
    if (!zip.empty()) standard.zip = std::move(zip);
    return standard;
  }
  standard.number = in_capitals(address.number);
  standard.street = standard_street(address.street);
  standard.unit = standard_unit(address.unit);
  standard.po_box = standard_box(address.po_box);
  standard.city = standard_city(address.city);
  standard.state = state_code(key_of(address.state));
  standard.zip = standard_zip(address.zip, standard.state);
  standard.other = in_capitals(address.other);
  // The box of a rural route is not at the post office.
  const Phrase street(standard.street, is::traits());
  if (street.size() > 0 && street[0].is(is::rural_route) && standard.po_box.starts_with("PO ")) {
    standard.po_box.erase(0, 3);
  }
  return standard;
}

std::string one_line(const Address& address) {
  std::string delivery = address.number;
  for (const std::string* part : {&address.street, &address.unit, &address.po_box}) {
    append_word(delivery, *part);
  }
  std::string region = address.state;
  append_word(region, address.zip);
  std::string line = address.other;
  append_word(line, delivery, ", ");
  append_word(line, address.city, ", ");
  append_word(line, region, ", ");
  return line;
}

}  // namespace rinse::parse
