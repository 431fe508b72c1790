#include "core/parse/codes.h"

#include <unicode/uloc.h>

#include "core/parse/lexicon.h"

namespace rinse::parse {
namespace {

// In a layout 9 is a digit, a a letter, h a hexadecimal digit, n a letter or digit, and x a digit
// or X. Anything else stands for itself.
bool has_layout(std::string_view text, std::string_view layout) {
  return std::equal(text.begin(), text.end(), layout.begin(), layout.end(),
                    [](char c, char wanted) {
                      c = ascii::to_lower(c);
                      switch (wanted) {
                        case '9': return ascii::is_digit(c);
                        case 'a': return ascii::is_lower(c);
                        case 'h': return ascii::is_digit(c) || (c >= 'a' && c <= 'f');
                        case 'n': return ascii::is_alphanumeric(c);
                        case 'x': return ascii::is_digit(c) || c == 'x';
                        default: return c == wanted;
                      }
                    });
}

Reason check_layout(std::string_view text, std::initializer_list<std::string_view> layouts) {
  bool length_fits = false;
  for (const std::string_view layout : layouts) {
    if (has_layout(text, layout)) return Reason::none;
    length_fits |= text.size() == layout.size();
  }
  return length_fits ? Reason::bad_layout : Reason::bad_length;
}

// An identifier in lower case, without the label before it and its spaces and hyphens.
class Compact {
 public:
  explicit Compact(std::string_view value, std::initializer_list<std::string_view> labels = {}) {
    const Plain plain(value);
    std::string_view text = plain.text();
    for (const std::string_view label : labels) {
      if (take_prefix(text, label)) take_prefix(text, ":");
    }
    stray_ = text.starts_with('-') || text.ends_with('-');
    for (const char c : text) {
      if (c == ' ' || c == '-') continue;
      stray_ |= !ascii::is_alphanumeric(c);
      bytes_[size_++] = c;
    }
  }

  std::string_view text() const { return {bytes_.data(), size_}; }

  Reason check(std::initializer_list<std::string_view> layouts) const {
    return stray_ ? Reason::bad_character : check_layout(text(), layouts);
  }

  Reason check_characters(bool (*allowed)(char32_t), size_t shortest, size_t longest) const {
    if (stray_ || !std::all_of(bytes_.begin(), bytes_.begin() + size_, allowed)) {
      return Reason::bad_character;
    }
    return size_ >= shortest && size_ <= longest ? Reason::none : Reason::bad_length;
  }

 private:
  std::array<char, Plain::max_bytes> bytes_;
  size_t size_ = 0;
  bool stray_ = false;
};

int value_of(char c) { return ascii::is_digit(c) ? c - '0' : c - 'a' + 10; }

// All zeros pass every sum, and identify nothing.
Reason checksum_fault(std::string_view code, bool sum_fits) {
  if (code.find_first_not_of('0') == std::string_view::npos) return Reason::stand_in;
  return sum_fits ? Reason::none : Reason::bad_check_digit;
}

// A letter counts as the two digits of its value.
Reason luhn_fault(std::string_view code) {
  int sum = 0;
  bool doubled = false;
  const auto add = [&](int digit) {
    sum += doubled ? digit * 2 % 10 + digit / 5 : digit;
    doubled = !doubled;
  };
  for (size_t at = code.size(); at-- > 0;) {
    const int value = value_of(code[at]);
    add(value % 10);
    if (value >= 10) add(value / 10);
  }
  return checksum_fault(code, sum % 10 == 0);
}

// `weight` takes a digit's place, counted from 0 at the right.
Reason weighted_fault(std::string_view code, int modulus, int (*weight)(int)) {
  int sum = 0;
  int place = static_cast<int>(code.size());
  for (const char c : code) sum += weight(--place) * (c == 'x' ? 10 : c - '0');
  return checksum_fault(code, sum % modulus == 0);
}

Reason modulo_11_fault(std::string_view code) {
  return weighted_fault(code, 11, [](int place) { return place + 1; });
}

Reason ean_fault(std::string_view code) {
  return weighted_fault(code, 10, [](int place) { return place % 2 == 0 ? 1 : 3; });
}

bool is_country(std::string_view code) {
  for (const char* const* country = uloc_getISOCountries(); *country != nullptr; ++country) {
    if (ascii::equal_ignoring_case(code, *country)) return true;
  }
  return code == "xk";  // Kosovo, which banks know and ISO does not
}

bool has_any(std::string_view text, std::string_view letters) {
  return text.find_first_of(letters) != std::string_view::npos;
}

}  // namespace

Reason check_uuid(std::string_view value) {
  if (value.starts_with('{') && value.ends_with('}')) value = value.substr(1, value.size() - 2);
  take_prefix(value, "urn:uuid:");
  return check_layout(value,
                      {"hhhhhhhh-hhhh-hhhh-hhhh-hhhhhhhhhhhh", "hhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhh"});
}

Reason check_mac(std::string_view value) {
  return check_layout(value,
                      {"hh:hh:hh:hh:hh:hh", "hh-hh-hh-hh-hh-hh", "hhhh.hhhh.hhhh", "hhhhhhhhhhhh"});
}

Reason check_luhn(std::string_view value) {
  const Compact code(value);
  const Reason reason = code.check_characters(ascii::is_digit, 2, Plain::max_bytes);
  return reason != Reason::none ? reason : luhn_fault(code.text());
}

Reason check_card(std::string_view value) {
  const Compact code(value);
  const Reason reason = code.check_characters(ascii::is_digit, 12, 19);
  return reason != Reason::none ? reason : luhn_fault(code.text());
}

Reason check_iban(std::string_view value) {
  static const auto lengths = [] {
    Lexicon<size_t> lexicon;
    for_each_labelled(
#include "core/parse/words/iban_lengths.txt.inc"
        , [&](std::string_view length, std::string_view country) {
          lexicon[country] = std::stoul(std::string(length));
        });
    return lexicon;
  }();
  const Compact code(value, {"iban"});
  const Reason reason = code.check_characters(ascii::is_alphanumeric, 5, 34);
  if (reason != Reason::none) return reason;
  const std::string_view text = code.text();
  if (!has_layout(text.substr(0, 4), "aa99")) return Reason::bad_layout;
  const size_t* length = lengths.find(text.substr(0, 2));
  if (length == nullptr) return Reason::unknown_country;
  if (text.size() != *length) return Reason::bad_length;
  int remainder = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const int next = value_of(text[(i + 4) % text.size()]);
    remainder = (remainder * (next < 10 ? 10 : 100) + next) % 97;
  }
  // 00, 01 and 99 leave the same remainders as 97, 98 and 02, but are never issued.
  const std::string_view check = text.substr(2, 2);
  return checksum_fault(text, remainder == 1 && check >= "02" && check <= "98");
}

Reason check_bic(std::string_view value) {
  const Compact code(value);
  const Reason reason = code.check({"aaaaaann", "aaaaaannnnn"});
  if (reason != Reason::none) return reason;
  return is_country(code.text().substr(4, 2)) ? Reason::none : Reason::unknown_country;
}

Reason check_isin(std::string_view value) {
  const Compact code(value);
  const Reason reason = code.check({"aannnnnnnnn9"});
  return reason != Reason::none ? reason : luhn_fault(code.text());
}

Reason check_us_routing(std::string_view value) {
  const Compact code(value);
  const Reason reason = code.check({"999999999"});
  if (reason != Reason::none) return reason;
  return weighted_fault(code.text(), 10, [](int place) { return std::array{1, 7, 3}[place % 3]; });
}

Reason check_isbn(std::string_view value) {
  const Compact code(value, {"isbn-10", "isbn-13", "isbn"});
  const Reason reason = code.check({"999999999x", "9999999999999"});
  if (reason != Reason::none) return reason;
  const std::string_view text = code.text();
  if (text.size() == 10) return modulo_11_fault(text);
  // 979-0 is printed music.
  const bool book = text.starts_with("978") || (text.starts_with("979") && text[3] != '0');
  return book ? ean_fault(text) : Reason::bad_layout;
}

Reason check_issn(std::string_view value) {
  const Compact code(value, {"issn"});
  const Reason reason = code.check({"9999999x"});
  return reason != Reason::none ? reason : modulo_11_fault(code.text());
}

Reason check_ean(std::string_view value) {
  const Compact code(value);
  const Reason reason = code.check({"99999999", "999999999999", "9999999999999", "99999999999999"});
  return reason != Reason::none ? reason : ean_fault(code.text());
}

Reason check_us_ssn(std::string_view value) {
  const Reason reason = check_layout(value, {"999-99-9999", "999 99 9999", "999999999"});
  if (reason != Reason::none) return reason;
  const Compact code(value);
  const std::string_view text = code.text();
  const bool issued = !text.starts_with("000") && !text.starts_with("666") && text[0] != '9' &&
                      text.substr(3, 2) != "00" && !text.ends_with("0000");
  return issued ? Reason::none : Reason::bad_layout;
}

Reason check_us_zip(std::string_view value) {
  if (value.starts_with("00000")) return Reason::stand_in;
  return check_layout(value, {"99999", "99999-9999", "99999 9999", "999999999"});
}

Reason check_ca_postcode(std::string_view value) {
  const Compact code(value);
  const Reason reason = code.check({"a9a9a9"});
  if (reason != Reason::none) return reason;
  const bool unused = has_any(code.text(), "dfioqu") || has_any(code.text().substr(0, 1), "wz");
  return unused ? Reason::bad_character : Reason::none;
}

Reason check_uk_postcode(std::string_view value) {
  const Compact code(value);
  const std::string_view text = code.text();
  if (text == "gir0aa") return Reason::none;
  const Reason reason = code.check({"a99aa", "a9n9aa", "aa99aa", "aa9n9aa"});
  if (reason != Reason::none) return reason;
  const bool unused = has_any(text.substr(0, 1), "qvx") || has_any(text.substr(1, 1), "ijz") ||
                      has_any(text.substr(text.size() - 2), "cikmov");
  return unused ? Reason::bad_character : Reason::none;
}

}  // namespace rinse::parse
