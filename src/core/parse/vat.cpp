#include "core/parse/vat.h"

#include <algorithm>
#include <array>
#include <string>

#include "core/parse/codes.h"
#include "core/parse/plain.h"

// Each rule is given a number in lower case, without its country, that has one of its layouts.
namespace rinse::parse {
namespace {

using Text = std::string_view;

int digit(Text text, size_t at) { return text[at] - '0'; }
int last(Text text) { return text.back() - '0'; }

int weighted(Text text, std::initializer_list<int> weights) {
  int sum = 0;
  size_t at = 0;
  for (const int weight : weights) sum += weight * digit(text, at++);
  return sum;
}

// A letter counts as two digits, from 10 for "a".
int modulo(Text text, int modulus) {
  int rest = 0;
  for (const char c : text) {
    rest = (ascii::is_digit(c) ? rest * 10 + (c - '0') : rest * 100 + (c - 'a' + 10)) % modulus;
  }
  return rest;
}

int number(Text text) { return modulo(text, 100'000'000); }
bool is_digits(Text text) { return std::ranges::all_of(text, ascii::is_digit); }
bool passes_luhn(Text text) { return check_luhn(text) == Reason::none; }

// ISO 7064, MOD 11,10.
bool passes_mod_11_10(Text text) {
  int check = 5;
  for (const char c : text) check = ((check == 0 ? 10 : check) * 2 % 11 + (c - '0')) % 10;
  return check == 1;
}

bool austria(Text n) {
  int sum = 4;
  for (size_t at = 1; at < 8; ++at) {
    sum += at % 2 == 1 ? digit(n, at) : digit(n, at) * 2 % 10 + digit(n, at) / 5;
  }
  return (10 - sum % 10) % 10 == last(n);
}

bool belgium(Text n) {
  return (n.size() == 9 || n[0] <= '1') &&
         97 - modulo(n.substr(0, n.size() - 2), 97) == number(n.substr(n.size() - 2));
}

bool bulgaria(Text n) {
  if (n.size() == 9) {
    const int check = weighted(n, {1, 2, 3, 4, 5, 6, 7, 8}) % 11;
    return (check < 10 ? check : weighted(n, {3, 4, 5, 6, 7, 8, 9, 10}) % 11 % 10) == last(n);
  }
  // A citizen, a foreigner, or another body.
  return weighted(n, {2, 4, 8, 5, 10, 9, 7, 3, 6}) % 11 % 10 == last(n) ||
         weighted(n, {21, 19, 17, 13, 11, 9, 7, 3, 1}) % 10 == last(n) ||
         (11 - weighted(n, {4, 3, 2, 7, 6, 5, 4, 3, 2}) % 11) % 11 == last(n);
}

bool cyprus(Text n) {
  constexpr std::array<int, 10> at_even_place = {1, 0, 5, 7, 9, 13, 15, 17, 19, 21};
  int sum = 0;
  for (size_t at = 0; at < 8; ++at) sum += at % 2 == 0 ? at_even_place[digit(n, at)] : digit(n, at);
  return 'a' + sum % 26 == n.back();
}

bool czechia(Text n) {
  if (n.size() == 10) return modulo(n.substr(0, 9), 11) % 10 == last(n);
  // A birth number from before 1954 has no check digit.
  if (n.size() == 9 && n[0] != '6') return true;
  const int rest = weighted(n.substr(n.size() - 8), {8, 7, 6, 5, 4, 3, 2}) % 11;
  return (n.size() == 8 ? (11 - rest) % 10 : (18 - (10 - rest) % 11) % 10) == last(n);
}

bool spain(Text n) {
  constexpr Text letters = "trwagmyfpdxbnjzsqvhlcke";
  const Text middle = n.substr(1, 7);
  // A citizen, a foreigner, or a person with neither card.
  if (ascii::is_digit(n[0])) return letters[modulo(n.substr(0, 8), 23)] == n.back();
  if (n[0] >= 'x') return letters[((n[0] - 'x') * 10'000'000 + number(middle)) % 23] == n.back();
  if (n[0] >= 'k' && n[0] <= 'm') return letters[modulo(middle, 23)] == n.back();
  const size_t check = ascii::is_digit(n.back()) ? last(n) : Text("jabcdefghi").find(n.back());
  return check < 10 && passes_luhn(std::string(middle) + static_cast<char>('0' + check));
}

bool france(Text n) {
  const Text siren = n.substr(2);
  // Monaco's numbers have no check digit of their own, and keys with letters no published rule.
  if (!siren.starts_with("000") && !passes_luhn(siren)) return false;
  return !is_digits(n) || number(n.substr(0, 2)) == (12 + 3 * modulo(siren, 97)) % 97;
}

bool ireland(Text n) {
  // The old form has a letter or a sign second.
  const std::string current =
      is_digits(n.substr(0, 7)) ? std::string(n) : '0' + std::string(n.substr(2, 5)) + n[0] + n[7];
  constexpr Text letters = "wabcdefghijklmnopqrstuv";
  const size_t extra = current.size() == 9 ? letters.find(current[8]) : 0;
  return extra != Text::npos &&
         letters[(weighted(current, {8, 7, 6, 5, 4, 3, 2}) + 9 * extra) % 23] == current[7];
}

bool lithuania(Text n) {
  const auto rest = [&](int shift) {
    int sum = 0;
    for (size_t at = 0; at + 1 < n.size(); ++at) {
      sum += (1 + (static_cast<int>(at) + shift) % 9) * digit(n, at);
    }
    return sum % 11;
  };
  return (rest(0) < 10 ? rest(0) : rest(2) % 10) == last(n);
}

bool latvia(Text n) {
  if (n[0] > '3') return weighted(n, {9, 1, 4, 8, 3, 10, 2, 5, 7, 6, 1}) % 11 == 3;
  return n.starts_with("32") ||
         (1 + weighted(n, {10, 5, 8, 4, 2, 1, 6, 3, 7, 9})) % 11 % 10 == last(n);
}

// Sole traders have had numbers with the second check since 2020.
bool netherlands(Text n) {
  return weighted(n, {9, 8, 7, 6, 5, 4, 3, 2}) % 11 == digit(n, 8) ||
         modulo("nl" + std::string(n), 97) == 1;
}

bool romania(Text n) {
  if (n.size() == 13) {
    const int rest = weighted(n, {2, 7, 9, 1, 4, 6, 3, 5, 8, 2, 7, 9}) % 11;
    return (rest == 10 ? 1 : rest) == last(n);
  }
  const std::string padded = std::string(10 - n.size(), '0') + std::string(n);
  return 10 * weighted(padded, {7, 5, 3, 2, 1, 7, 5, 3, 2}) % 11 % 10 == last(n);
}

bool slovenia(Text n) {
  const int check = 11 - weighted(n, {8, 7, 6, 5, 4, 3, 2}) % 11;
  return check < 11 && check % 10 == last(n);
}

bool northern_ireland(Text n) {
  const int rest = weighted(n, {8, 7, 6, 5, 4, 3, 2, 10, 1}) % 97;
  return rest == 0 || rest == 42 || rest == 55;
}

struct Rule {
  Text country;
  // With bars between. 9 is a digit, N one other than 0, A a letter, and X either or a sign.
  Text layouts;
  bool (*passes)(Text);
};

constexpr auto rules = std::to_array<Rule>({
    {"at", "u99999999", austria},
    {"be", "9999999999|999999999", belgium},
    {"bg", "999999999|9999999999", bulgaria},
    {"cy", "99999999A", cyprus},
    {"cz", "99999999|999999999|9999999999", czechia},
    {"de", "N99999999", passes_mod_11_10},
    {"dk", "N9999999",
     [](Text n) {
       return weighted(n, {2, 7, 6, 5, 4, 3, 2, 1}) % 11 == 0;
     }},
    {"ee", "999999999",
     [](Text n) {
       return weighted(n, {3, 7, 1, 3, 7, 1, 3, 7, 1}) % 10 == 0;
     }},
    {"el", "999999999",
     [](Text n) {
       return weighted(n, {256, 128, 64, 32, 16, 8, 4, 2}) % 11 % 10 == last(n);
     }},
    {"es", "99999999A|A9999999A|A99999999", spain},
    {"fi", "99999999",
     [](Text n) {
       return weighted(n, {7, 9, 10, 5, 8, 4, 2, 1}) % 11 == 0;
     }},
    {"fr", "XX999999999", france},
    {"hr", "99999999999", passes_mod_11_10},
    {"hu", "99999999",
     [](Text n) {
       return weighted(n, {9, 7, 3, 1, 9, 7, 3, 1}) % 10 == 0;
     }},
    {"ie", "9X99999A|9999999AA", ireland},
    {"it", "99999999999", passes_luhn},
    {"lt", "999999999|999999999999", lithuania},
    {"lu", "99999999", [](Text n) { return modulo(n.substr(0, 6), 89) == number(n.substr(6)); }},
    {"lv", "99999999999", latvia},
    {"mt", "N9999999",
     [](Text n) {
       return weighted(n, {3, 4, 6, 7, 8, 9, 10, 1}) % 37 == 0;
     }},
    {"nl", "999999999b99", netherlands},
    {"pl", "9999999999",
     [](Text n) {
       return weighted(n, {6, 5, 7, 2, 3, 4, 5, 6, 7}) % 11 == last(n);
     }},
    {"pt", "N99999999",
     [](Text n) {
       return (11 - weighted(n, {9, 8, 7, 6, 5, 4, 3, 2}) % 11) % 11 % 10 == last(n);
     }},
    {"ro", "N9|N99|N999|N9999|N99999|N999999|N9999999|N99999999|N999999999|N999999999999", romania},
    {"se", "999999999901", [](Text n) { return passes_luhn(n.substr(0, 10)); }},
    {"si", "N9999999", slovenia},
    {"sk", "9999999999", [](Text n) { return modulo(n, 11) == 0; }},
    {"xi", "999999999|999999999999", northern_ireland},
});

const Rule* rule_of(Text country) {
  if (ascii::equal_ignoring_case(country, "gr")) country = "el";
  const auto* found = std::ranges::find_if(
      rules, [&](const Rule& rule) { return ascii::equal_ignoring_case(rule.country, country); });
  return found == rules.end() ? nullptr : found;
}

bool fits(char c, char symbol) {
  switch (symbol) {
    case '9': return ascii::is_digit(c);
    case 'N': return c >= '1' && c <= '9';
    case 'A': return ascii::is_lower(c);
    case 'X': return ascii::is_alphanumeric(c) || c == '+' || c == '*';
    default: return c == symbol;
  }
}

}  // namespace

Reason check_vat(std::string_view value, std::string_view country) {
  const Plain plain(value);
  if (plain.too_long()) return Reason::too_long;
  std::string compact(plain.text());
  std::erase_if(compact, [](char c) { return c == ' ' || c == '.' || c == '-'; });
  Text text = compact;
  const Rule* rule = rule_of(text.substr(0, 2));
  if (rule != nullptr) {
    text.remove_prefix(2);
  } else if (rule = rule_of(country); rule == nullptr) {
    const bool has_code = text.size() > 1 && ascii::is_lower(text[0]) && ascii::is_lower(text[1]);
    return has_code || !country.empty() ? Reason::unknown_country : Reason::no_region;
  }
  Reason reason = Reason::bad_length;
  for_each_piece(rule->layouts, "|", [&](Text layout) {
    if (layout.size() != text.size() || reason == Reason::none) return;
    reason = std::ranges::equal(text, layout, fits) ? Reason::none : Reason::bad_layout;
  });
  if (reason != Reason::none) return reason;
  if (text.find_first_of("123456789") == Text::npos) return Reason::stand_in;
  return rule->passes(text) ? Reason::none : Reason::bad_check_digit;
}

}  // namespace rinse::parse
