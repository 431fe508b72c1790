#include "core/parse/address.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/ascii.h"
#include "core/parse/address_line.h"
#include "core/parse/address_words.h"
#include "core/parse/address_world.h"
#include "core/parse/missing.h"
#include "core/text/tidy.h"

namespace rinse::parse {
namespace {

namespace is = address_word;
using address_line::Part;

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

// Reads a US address from its end: the nation, the ZIP code and the state, then the rest.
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

  // Whether it names the nation, or has a state with one of its ZIP codes.
  bool is_sure() const {
    const std::optional<int> zip = five_digit_zip(zip_);
    return has(Part::nation) || (zip && has(Part::state) && zip_is_in_state(*zip, state_));
  }

 private:
  void take(int start, Part part) {
    if (start == end_) return;
    if (part == Part::zip) zip_ = words_.text(start, end_);
    if (part == Part::state) state_ = state_code(key_of(words_.text(start, end_)));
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

  Phrase& words_;
  int end_;
  std::string_view zip_;
  std::string_view state_;
};

// All of it in `other`.
Address left_whole(std::string_view value, std::string doubt) {
  Address address;
  address.other = text::tidy(value);
  address.doubt = std::move(doubt);
  return address;
}

Address foreign_address(std::string_view value, const PlacePhrase& phrase,
                        const CountryGuess& guess) {
  Address address;
  if (guess.best == nullptr || !guess.best->has_order) {
    address = left_whole(value, "the addresses of its country are not split");
  } else {
    address = parse_world_address(phrase, guess);
    const bool is_town = !address.city.empty() && address.other.empty() &&
                         (!address.state.empty() || guess.name_start < phrase.size());
    if (address.street.empty() && address.po_box.empty() && address.zip.empty() && !is_town) {
      address = left_whole(value, "it has no street, box or postal code");
    }
  }
  address.country = guess.code;
  address.is_foreign = true;
  return address;
}

}  // namespace

Address parse_address(std::string_view value) { return parse_address(value, {}); }

Address parse_address(std::string_view value, std::string_view country) {
  Address address;
  Phrase words(value, is::traits());
  if (words.too_long()) {
    address.fault = "it is too long for an address";
    return address;
  }
  AddressParser parser(words);
  parser.parse();
  if (parser.is_sure() && (country.empty() || country == "US" || parser.has(Part::nation))) {
    address.country = "US";
  } else if (words.size() > 0 && !(words.size() <= 2 && is_missing(value))) {
    const PlacePhrase phrase(words);
    const CountryGuess guess = guess_country(phrase, country);
    if (guess.best == nullptr || guess.best->code != "US") {
      return foreign_address(value, phrase, guess);
    }
    address.country = guess.code;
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
  if (address.is_foreign) return address.doubt;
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
