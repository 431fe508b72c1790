#include "core/parse/address.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/ascii.h"
#include "core/parse/address_line.h"
#include "core/parse/address_words.h"
#include "core/parse/standardize.h"
#include "core/text/tidy.h"

namespace rinse::parse {
namespace {

namespace is = address_word;
using address_line::Part;

// Words that a number of any shape may follow.
constexpr uint32_t labels = is::unit | is::unit_or_name | is::box | is::route | is::rural_route;

// Whether the text has these letters (A) and digits (9), leaving spaces aside.
bool has_shape(std::string_view text, std::string_view shape) {
  size_t at = 0;
  for (const char c : text) {
    if (c == ' ' || c == '.') continue;
    const char kind = ascii::is_digit(c) ? '9' : ascii::is_letter(c) ? 'A' : c;
    if (at == shape.size() || shape[at++] != kind) return false;
  }
  return at == shape.size();
}

// Reads an address from its end: the nation, the ZIP code and the state, then the rest.
class AddressParser {
 public:
  explicit AddressParser(Phrase& words) : words_(words), end_(words.size()) {}

  void parse() {
    take(start_of_name(end_, is::nation), Part::nation);
    take(start_of_zip(), Part::zip);
    const int state_end = end_;
    const int state_start = start_of_state();
    const bool is_sure = state_start < end_ && is_sure_state(state_start);
    take(state_start, Part::state);
    if (zip_.empty() && state_start < state_end) take(start_of_zip(), Part::zip);
    address_line::mark(words_, end_, end_ < words_.size());
    if (state_start < state_end && !is_sure && !has(Part::city) && end_ == state_start) {
      address_line::mark(words_, state_end, state_end < words_.size());
    }
  }

  bool has(Part part) const {
    for (int at = 0; at < words_.size(); ++at) {
      if (words_[at].part == part) return true;
    }
    return false;
  }

  bool is_foreign() const {
    if (has(Part::nation) || (has(Part::state) && has(Part::zip) && !is_australian())) return false;
    if (is_australian() || ends_in_foreign_postcode()) return true;
    return !has(Part::state) &&
           (ends_in_country() || has_foreign_layout() || has_number_after_street() ||
            ends_in_town_and_code() || ends_in_code_and_town());
  }

 private:
  void take(int start, Part part) {
    if (start == end_) return;
    if (part == Part::zip) zip_ = words_.text(start, end_);
    words_.mark(start, end_, part);
    end_ = start;
  }

  // The start of the longest name with the trait that ends at `end`, or `end`.
  int start_of_name(int end, uint32_t trait) const {
    if (end == 0) return end;
    const Word& last = words_[end - 1];
    if (last.is(is::ends_long_name) || last.is_letter()) {
      for (int start = std::max(0, end - 4); start < end - 1; ++start) {
        if (words_[start].digits > 0 || words_.has_comma_within(start, end)) continue;
        if ((is::traits().find(key_of(words_.text(start, end))) & trait) != 0) return start;
      }
    }
    if (!last.is(trait)) return end;
    // "Avenue of America" does not end in the nation.
    const bool stands_apart = end > 1 && (words_[end - 2].comma || words_[end - 2].digits >= 5 ||
                                          words_[end - 2].is(is::state));
    return trait == is::state || stands_apart ? end - 1 : end;
  }

  int start_of_zip() const {
    if (end_ == 0 || !words_[end_ - 1].is_number() || words_[end_ - 1].text[0] == '#') return end_;
    int start = end_ - 1;
    for (int first = start - 1; first >= std::max(1, end_ - 3); --first) {
      if (words_[first].letters > 0 || words_[first].comma) break;
      const std::string_view text = words_.text(first, end_);
      const bool in_pieces = words_[first - 1].is(is::state) && has_shape(text, "99999");
      if (in_pieces || has_shape(text, "99999-9999") ||
          (words_[first].digits == 5 && has_shape(text, "999999999"))) {
        start = first;
      }
    }
    const std::string_view text = words_.text(start, end_);
    const bool is_whole = has_shape(text, "99999") || has_shape(text, "99999-9999") ||
                          has_shape(text, "999999999") || has_shape(text, "99999-");
    if (start == 0) return is_whole ? start : end_;
    const Word& before = words_[start - 1];
    const int state_start = start_of_name(start, is::state);
    if (is_whole) {
      const bool is_label = before.is(is::box | is::unit | is::rural_route) || before.text == "#";
      return is_label && !before.comma && state_start == start ? end_ : start;
    }
    // Spreadsheets drop leading zeros, and typists drop or double a digit.
    if (state_start == start || state_start < 1 || words_[start].digits < 3) return end_;
    if (!before.is(is::any_street_type | is::unit | is::direction) && state_start > 1) return start;
    const std::optional<int> zip = five_digit_zip(text);
    const bool fits = zip && zip_is_in_state(*zip, state_code(before.key));
    return fits || (words_[state_start - 1].comma && words_[start].digits > 3) ? start : end_;
  }

  int start_of_state() const {
    const int start = start_of_name(end_, is::state);
    if (start == end_ || start == 0 || words_[start - 1].comma || !zip_.empty()) return start;
    const Word& before = words_[start - 1];
    const bool is_label = before.text == "#" || (before.is(is::unit) && !before.is(is::state));
    return is_label ? end_ : start;
  }

  // Whether to believe in a state that has no city before it: Ct, NE and Washington may be more.
  bool is_sure_state(int start) const {
    const std::string_view text = words_.text(start, end_);
    const WordKey key = end_ - start == 1 ? words_[start].key : key_of(text);
    const uint32_t traits = is::traits().find(key);
    if ((traits & is::city) != 0) return false;
    if ((traits & is::street_type) != 0 && start > 0 && !words_[start - 1].comma) return false;
    if (const std::optional<int> zip = five_digit_zip(zip_)) {
      if (zip_is_in_state(*zip, state_code(key))) return true;
    }
    if (start == 0) return true;
    if ((traits & (is::direction | is::any_street_type | is::unit)) != 0) return false;
    const Word& before = words_[start - 1];
    return before.comma || (text.size() == 2 && start > 2 && !before.is(is::route));
  }

  bool is_australian() const {
    const int size = words_.size();
    if (size < 2 || words_[size - 1].digits != 4 || !words_[size - 1].is_number()) return false;
    const Word& region = words_[size - 2];
    return (region.is(is::foreign_region) && region.capitals == 3) ||
           (region.key == "wa"_key && words_[size - 1].text[0] == '6');
  }

  // Canadian and British codes, which may have a country after them.
  bool ends_in_foreign_postcode() const {
    for (int at = std::max(1, words_.size() - 5); at < words_.size(); ++at) {
      const Word& word = words_[at];
      if (word.digits == 0 || word.letters == 0 || words_[at - 1].is(is::unit)) continue;
      const std::string_view two = words_.text(at, std::min(at + 2, words_.size()));
      for (const std::string_view shape :
           {"A9A9A9", "A99AA", "A999AA", "AA99AA", "AA999AA", "A9A9AA", "AA9A9AA"}) {
        if (has_shape(word.text, shape) || has_shape(two, shape)) return true;
      }
    }
    return false;
  }

  // Codes that no ZIP code resembles: "Pune 411001", "Tokyo 100-8111" and "Dublin D02 X285".
  bool ends_in_town_and_code() const {
    const int size = words_.size();
    const bool is_irish = size > 3 && has_shape(words_[size - 2].text, "A99") &&
                          words_[size - 1].text.size() == 4 && words_[size - 1].capitals > 0;
    const int start = size - (is_irish ? 2 : 1);
    if (start < 2 || !words_.has_comma_within(0, start)) return false;
    const Word& town = words_[start - 1];
    if (town.letters < 2 || town.digits > 0) return false;
    if (town.is(is::street_type) || (town.is(labels) && !town.comma)) return false;
    const std::string_view code = words_[start].text;
    // After a US street, seven digits are a phone number.
    return is_irish || has_shape(code, "999999") || has_shape(code, "99999-999") ||
           has_shape(code, "9999-999") || (has_shape(code, "999-9999") && !has_us_street_type());
  }

  // "Hauptstr. 5 10115 Berlin" and "Damrak 1 1012 LG Amsterdam", but not "Store 12 4500 Broadway".
  bool ends_in_code_and_town() const {
    const int size = words_.size();
    int numbers = 0;
    int code = 0;
    for (int at = 0; at < size; ++at) {
      if (words_[at].digits == 0) continue;
      if (words_[at].text[0] == '#' || (at > 0 && words_[at - 1].is(labels))) return false;
      ++numbers;
      code = at;
    }
    if (numbers != 2 || code < 2 || code + 1 == size || has_us_street_type()) return false;
    const Word& next = words_[code + 1];
    const bool is_dutch = code + 2 < size && has_shape(words_.text(code, code + 2), "9999AA");
    return (is_dutch || has_shape(words_[code].text, "99999")) &&
           !next.is(is::direction | is::any_street_type) &&
           (is::traits().find(key_of(words_.text(code + 1, size))) & is::city) == 0;
  }

  // Lebanon and Peru are also US towns, so a country must follow a town or a code of its own.
  bool ends_in_country() const {
    const int size = words_.size();
    for (int start = std::max(1, size - 4); start < size; ++start) {
      if (words_.has_comma_within(start, size) || words_[size - 1].digits > 0) continue;
      const Word& before = words_[start - 1];
      const bool is_code =
          before.digits > 4 || (before.digits == 4 && start > 1 && !words_[start - 2].is(is::unit));
      if ((before.part == Part::unit && !is_code) || before.part == Part::po_box) continue;
      if (before.part == Part::street && before.is(is::any_street_type | is::direction)) continue;
      if (!before.comma && before.digits < 4 && (before.part != Part::city || before.traits != 0)) {
        continue;
      }
      if (start == 1 && before.digits > 0) continue;
      const WordKey key = key_of(words_.text(start, size));
      if (!country_of_name(key).empty()) return true;
      if (before.comma && (is::traits().find(key) & is::foreign_region) != 0) return true;
    }
    return false;
  }

  bool has_us_street_type() const {
    for (int at = 1; at < words_.size(); ++at) {
      if (words_[at].is(is::street_type) && words_[at - 1].letters > 0) return true;
    }
    return false;
  }

  // "Berger Straße 10, Frankfurt" and "Via Roma, 43, Bari", but not "Route 10, Salem".
  bool has_number_after_street() const {
    for (int at = 0; at + 1 < words_.size(); ++at) {
      const Word& word = words_[at];
      if (word.digits > 0) {
        return at > 0 && word.comma && word.part != Part::po_box && words_[at - 1].letters > 2 &&
               !words_[at - 1].is(is::state);
      }
      if (word.is(labels | is::street_type)) break;
    }
    return false;
  }

  // "Hauptstrasse 5" and "12 rue Cler", or a postal code before its town.
  bool has_foreign_layout() const {
    const int size = words_.size();
    if (size > 3 && words_[size - 2].comma && words_[size - 1].is_number() &&
        !has_us_street_type()) {
      const int digits = words_[size - 1].digits;
      if (digits == 6 || (digits >= 4 && words_[0].comma && words_[0].is_number())) return true;
    }
    for (int at = 0; at < size; ++at) {
      const Word& word = words_[at];
      const bool before_number = at + 1 < size && words_[at + 1].digits > 0;
      if (at == 0 && before_number && word.letters > 6 && word.traits == 0 && size > 1 &&
          (size == 2 || words_[1].comma)) {
        return true;
      }
      if (word.is(is::foreign_street) && !has(Part::zip) && (at == 0 || before_number)) return true;
      const bool is_code = word.digits >= 4 && word.digits <= 7 && word.letters <= 2;
      if (at > 1 && is_code && words_[at - 1].comma && at + 1 < size && !word.comma &&
          word.part != Part::number) {
        return true;
      }
      if (at > 1 && is_code && word.part == Part::number && words_[at - 1].comma &&
          words_[at - 1].digits > 0 && words_[at - 1].part == Part::other) {
        return true;
      }
    }
    return false;
  }

  Phrase& words_;
  int end_;
  std::string_view zip_;
};

}  // namespace

Address parse_address(std::string_view value) {
  Address address;
  Phrase words(value, is::traits());
  if (words.too_long()) {
    address.fault = "it is too long for an address";
    return address;
  }
  AddressParser parser(words);
  parser.parse();
  address.is_foreign = parser.is_foreign();
  if (address.is_foreign) {
    address.fault = "it is an address outside the United States";
    address.other = text::tidy(value);
    return address;
  }
  words.gather({&address.number, &address.street, &address.unit, &address.po_box, &address.city,
                &address.state, &address.zip, &address.other});
  if (address.street.empty() && address.po_box.empty() && address.unit.empty() &&
      address.state.empty() && address.zip.empty()) {
    address = {};
    address.fault = "it has no street, box, state or ZIP code";
  }
  return address;
}

std::optional<int> five_digit_zip(std::string_view zip) {
  int number = 0;
  int digits = 0;
  for (const char c : zip.substr(0, zip.find('-'))) {
    if (!ascii::is_digit(c)) continue;
    if (++digits > 9) return std::nullopt;
    number = 10 * number + (c - '0');
  }
  if (digits >= 8) return number / 10000;
  return digits >= 3 && digits <= 5 ? std::optional(number) : std::nullopt;
}

std::string address_problem(const Address& address) {
  if (!address.fault.empty() || address.zip.empty()) return std::string(address.fault);
  const std::optional<int> zip = five_digit_zip(address.zip);
  const std::string_view state = state_code(key_of(address.state));
  if (zip && zip_is_in_state(*zip, state)) return {};
  const std::string_view owner = zip ? state_of_zip(*zip) : "";
  if (owner.empty()) return fmt::format("no state has the ZIP code {}", address.zip);
  if (state.empty()) return {};
  return fmt::format("ZIP code {:05} is in {}, not {}", *zip, owner, state);
}

}  // namespace rinse::parse
