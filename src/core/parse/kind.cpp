#include "core/parse/kind.h"

#include <algorithm>

#include "core/parse/boolean.h"
#include "core/parse/calendar_words.h"
#include "core/parse/codes.h"
#include "core/parse/date.h"
#include "core/parse/internet.h"
#include "core/parse/number.h"
#include "core/parse/plain.h"

namespace rinse::parse {
namespace {

// Classes of bytes. One pass finds which of them a value has, and that rules out most kinds.
enum : uint8_t {
  digit = 1,
  letter = 2,
  at_sign = 4,
  colon = 8,
  point = 16,
  dash = 32,
  phone_mark = 64,
  other = 128,
};

constexpr auto classes = [] {
  std::array<uint8_t, 256> table{};
  for (char32_t c = 0; c < table.size(); ++c) {
    table[c] = ascii::is_digit(c) ? digit : ascii::is_letter(c) ? letter : other;
  }
  table['@'] = at_sign;
  table[':'] = colon;
  table['.'] = point;
  table['-'] = dash;
  for (const char c : std::string_view("+() /")) table[c] = phone_mark;
  return table;
}();

template <typename... Kinds>
constexpr Likeness like(Kind kind, Kinds... also) {
  return {kind, static_cast<uint16_t>(
                    ((1 << static_cast<int>(kind)) | ... | (1 << static_cast<int>(also))))};
}

Likeness also(Likeness likeness, Kind kind) {
  likeness.fitting |= like(kind).fitting;
  return likeness;
}

Likeness of_digits(std::string_view digits) {
  const size_t count = digits.size();
  const bool code = digits[0] == '0' && count > 1;
  Likeness result = code ? like(Kind::text) : like(Kind::integer, Kind::decimal);
  if (count == 1 && digits[0] <= '1') return also(result, Kind::boolean);
  if ((count == 5 || count == 9) && !digits.starts_with("00000")) {
    return code && count == 5 ? like(Kind::zip) : also(result, Kind::zip);
  }
  if (count == 10 || count == 11) return also(result, Kind::phone);
  if (count == 8 && temporal_kind(digits) == Temporal::date) return also(result, Kind::date);
  if (count == 14 && temporal_kind(digits) != Temporal::none) return also(result, Kind::timestamp);
  return result;
}

// By its shape alone: a country code, an area code in brackets or after a 0, or 3-3-4 digits.
bool is_phone(std::string_view value) {
  std::array<uint8_t, 8> groups{};
  size_t count = 0;
  size_t digits = 0;
  size_t at = 0;
  for (; at < value.size() && !ascii::is_letter(value[at]); ++at) {
    const uint8_t found = classes[static_cast<unsigned char>(value[at])];
    if ((found & (digit | point | dash | phone_mark)) == 0) return false;
    if (found != digit) continue;
    if ((at == 0 || !ascii::is_digit(value[at - 1])) && ++count > groups.size()) return false;
    ++groups[count - 1];
    if (++digits > 15) return false;
  }
  if (std::string_view rest = value.substr(at); !rest.empty()) {
    if (!take_prefix(rest, "x") && !take_prefix(rest, "ext") && !take_prefix(rest, "Ext")) {
      return false;
    }
    if (rest.find_first_not_of(". 0123456789") != std::string_view::npos) return false;
  }
  if (digits < 7 || !ascii::is_digit(value.back())) return false;
  if (value.starts_with("+0")) return false;
  if (value[0] == '+') return digits >= 8 && (count != 2 || value.find('.') == value.npos);
  if (value[0] == '(') return digits >= 8 && value.find(')') != std::string_view::npos;
  if (value[0] == '0')
    return digits >= 9 && digits <= 13 && groups[0] > 1 && count > 1 &&
           !(count >= 3 && groups[1] == 2 && groups[2] == 4);
  const size_t first = count == 4 && value[0] == '1' && groups[0] == 1 ? 1 : 0;
  return ascii::is_digit(value[0]) && count == first + 3 && groups[first] == 3 &&
         groups[first + 1] == 3 && groups[first + 2] == 4;
}

Likeness of_number(const Number& number) {
  if (number.in_words || (number.leading_zero && !number.fractional)) return like(Kind::text);
  return number.is_integer() ? like(Kind::integer, Kind::decimal) : like(Kind::decimal);
}

Likeness of_temporal(std::string_view value) {
  switch (temporal_kind(value)) {
    case Temporal::date: return like(Kind::date, Kind::timestamp);
    case Temporal::time: return like(Kind::time);
    case Temporal::timestamp: return like(Kind::timestamp);
    default: return like(Kind::text);
  }
}

bool is_url(std::string_view value, uint8_t seen) {
  if ((seen & colon) != 0 && check_url(value) == Reason::none) return true;
  return value.starts_with("www.") &&
         check_domain(value.substr(0, value.find_first_of("/?"))) == Reason::none;
}

// Addresses and codes have digits too. Most have a word that no date or number has, and finding
// that is much cheaper than trying to read them.
bool has_other_word(std::string_view value) {
  const auto joins_word = [](char c) { return c == '$' || (c & 0x80) != 0; };
  for (size_t at = 0; at < value.size(); ++at) {
    const size_t start = at;
    std::array<char, Plain::max_bytes> letters;
    for (; at < value.size() && ascii::is_letter(value[at]); ++at) {
      letters[at - start] = ascii::to_lower(value[at]);
    }
    if (at == start || (start > 0 && joins_word(value[start - 1])) ||
        (at < value.size() && joins_word(value[at]))) {
      continue;
    }
    const std::string_view word(letters.data(), at - start);
    if (CalendarWords::english().find(word) == nullptr && !may_be_in_number(word) &&
        CalendarWords::major_languages().find(word) == nullptr) {
      return true;
    }
  }
  return false;
}

// Has digits among other things.
Likeness of_mixture(std::string_view value, uint8_t seen, size_t digits) {
  const size_t size = value.size();
  if (size == 10 && digits == 9 && value[5] == '-' && check_us_zip(value) == Reason::none) {
    return like(Kind::zip);
  }
  if (size >= 32 && size <= 38 && (seen & dash) != 0 && check_uuid(value) == Reason::none) {
    return like(Kind::uuid);
  }
  if (digits >= 7 && (seen & colon) == 0 && is_phone(value)) {
    return value[0] == '+' && digits + 1 == size ? like(Kind::phone, Kind::integer, Kind::decimal)
                                                 : like(Kind::phone);
  }
  if ((seen & (letter | colon)) == letter && has_other_word(value)) return like(Kind::text);
  // A dash or slash inside is a date's; no currency takes more than a few letters.
  const bool parted = std::adjacent_find(value.begin(), value.end() - 1, [](char a, char b) {
                        return b == '/' || (b == '-' && ascii::is_digit(a));
                      }) != value.end() - 1;
  if ((seen & colon) == 0 && !parted && size - digits <= 12) {
    if (const auto number = read_number(value)) return of_number(*number);
  }
  return digits >= 3 || size <= 12 ? of_temporal(value) : like(Kind::text);
}

}  // namespace

Likeness classify(std::string_view value) {
  value = trimmed(value);
  if (value.empty()) return like(Kind::text);
  if (value.size() > Plain::max_bytes) return like(is_url(value, colon) ? Kind::url : Kind::text);
  uint8_t seen = 0;
  size_t digits = 0;
  for (const char c : value) {
    const uint8_t found = classes[static_cast<unsigned char>(c)];
    seen |= found;
    digits += found & digit;
  }
  if (seen == digit) return of_digits(value);
  if ((seen & letter) != 0 && (seen & (point | colon)) != 0 && is_url(value, seen)) {
    return like(Kind::url);
  }
  if ((seen & at_sign) != 0 && check_email(value) == Reason::none) return like(Kind::email);
  if (digits > 0) return of_mixture(value, seen, digits);
  const bool one_word = (seen & ~(letter | other)) == 0;
  if (one_word && value.size() <= ((seen & other) != 0 ? 12 : 10) && read_boolean(value)) {
    return like(Kind::boolean);
  }
  // Digits of other scripts take two or three bytes each.
  if ((seen & letter) == 0 && (seen & other) != 0) {
    if (const auto number = read_number(value)) return of_number(*number);
    return of_temporal(value);
  }
  return like(Kind::text);
}

}  // namespace rinse::parse
