#include "core/parse/number.h"

#include <fast_float/fast_float.h>

#include <charconv>

#include "core/base/error.h"
#include "core/parse/currency.h"
#include "core/parse/lexicon.h"
#include "core/parse/majority.h"
#include "core/parse/quantity.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::parse {
namespace {

constexpr std::string_view arabic_decimal_mark = "\u066B";
constexpr std::string_view decimal_digits = "0123456789";
constexpr size_t nowhere = std::string_view::npos;

bool append_digit(Number& number, char digit) {
  if (digit == '0' && number.digit_count == 0) return true;
  if (number.digit_count == Number::max_digits) return false;
  number.digit_bytes[number.digit_count++] = digit;
  return true;
}

// Most values are "-1234.5" or "1,234.5", and need none of what follows.
bool read_bare(std::string_view text, Number& number) {
  const bool negative = take_prefix(text, "-");
  if (text.empty() || text.size() > Number::max_digits) return false;
  size_t point = nowhere;
  size_t comma = nowhere;
  uint8_t count = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (ascii::is_digit(c)) {
      number.digit_bytes[count] = c;
      count += c != '0' || count > 0 ? 1 : 0;
    } else if (c == '.' && point == nowhere && at + 1 < text.size()) {
      point = at;
    } else if (c == ',' && point == nowhere && text[0] > '0' &&
               (comma == nowhere ? at <= 3 : at == comma + 4)) {
      comma = at;
    } else {
      return false;
    }
  }
  if (comma != nowhere && std::min(point, text.size()) != comma + 4) return false;
  number.digit_count = count;
  number.negative = negative && count > 0;
  number.grouped = comma != nowhere;
  number.fractional = point != nowhere;
  number.exponent = static_cast<int16_t>(number.fractional ? point + 1 - text.size() : 0);
  number.leading_zero = text[0] == '0' && text.size() > 1 && text[1] != '.';
  return true;
}

bool is_currency_word(std::string_view word) {
  static const auto words = [] {
    Lexicon<bool> lexicon;
    for_each_piece(
#include "core/parse/words/currencies.txt.inc"
        , " \n", [&](std::string_view listed) { lexicon[listed] = true; });
    return lexicon;
  }();
  return words.find(word) != nullptr;
}

// A word, a symbol, or a symbol after a country's letters: "US$", "R$".
bool is_currency(std::string_view word) {
  take_suffix(word, ".");
  size_t letters = 0;
  size_t symbols = 0;
  for (size_t at = 0; at < word.size();) {
    const char32_t c = utf8::next(word, at);
    if (c == U'¢') return false;  // "50¢" is not 50 of what the other rows count
    ++(unicode::in_categories(c, U_GC_SC_MASK) ? symbols : letters);
  }
  return symbols == 1 ? letters <= 3 : is_currency_word(word);
}

// What stands before and after the digits.
class Affixes {
 public:
  // `value` is as it was written, and `body` its digits.
  Affixes(std::string_view value, std::string_view body, Number& number)
      : value_(value), body_(body), number_(number) {}

  bool read(std::string_view text, bool before) {
    while (!text.empty()) {
      const bool is_spaced = take_prefix(text, " ");
      if (text.empty()) break;
      if (take_prefix(text, "-")) {
        // Ledgers put a minus right after the digits. A dash there is a range or a blank.
        if (!before && (is_spaced || (value_.find('-') == nowhere && value_.find("−") == nowhere)))
          return false;
        add_sign(true);
      } else if (take_prefix(text, "+")) {
        if (!before) return false;  // "65+" is a range
        add_sign(false);
      } else if (take_prefix(text, before ? "(" : ")")) {
        ++(before ? opened_ : closed_);
      } else if (take_prefix(text, "%")) {
        add_percent(2);
      } else if (take_prefix(text, "‰")) {
        add_percent(3);
      } else if (!take_word(text, before)) {
        return false;
      }
    }
    return true;
  }

  Reason finish() {
    if (opened_ != closed_ || opened_ > 1 || units_ > 1) return Reason::not_a_number;
    if (credit_or_debit_) return Reason::credit_or_debit;
    if (opened_ == 1) add_sign(true);
    return signs_ > 1 ? Reason::two_signs : Reason::none;
  }

 private:
  void add_sign(bool negative) {
    ++signs_;
    number_.negative = negative;
  }

  void add_percent(int places) {
    ++units_;
    number_.percent = true;
    number_.exponent = static_cast<int16_t>(number_.exponent - places);
  }

  // Without a currency, "5m" is metres or minutes.
  int power_of(std::string_view word) const {
    if (word == "k" || word == "thousand") return 3;
    if (word == "万" || word == "萬") return 4;
    if (word == "lakh") return 5;
    if (word == "million" || word == "mn" || word == "mio" || word == "mio.") return 6;
    if (number_.currency && (word == "m" || word == "mm")) return 6;
    if (word == "crore") return 7;
    if (word == "亿" || word == "億") return 8;
    if (word == "trillion" || (number_.currency && word == "tn")) return 12;
    return word == "billion" || word == "bn" || (number_.currency && word == "b") ? 9 : 0;
  }

  // The "US" of "US $5" and "5 $ US".
  bool names_dollar(std::string_view word) const {
    if (word.size() != 2 || value_.find('$') == nowhere) return false;
    const std::array<char, 3> code = {word[0], word[1], 'd'};
    return is_currency_word({code.data(), code.size()});
  }

  // "Ft" is a currency, and "ft" a length. Capitals alone, as in "R273.00", also start codes, so
  // they need an amount with cents or thousands.
  bool is_local_symbol(std::string_view word, bool before) const {
    take_suffix(word, ".");
    const std::string_view symbol = word.size() <= 8 ? local_currency_symbol(word) : "";
    const size_t at = symbol.empty() ? nowhere : value_.find(symbol);
    if (at == nowhere || number_.currency) return false;
    const size_t mark = body_.find_last_of("., '");
    const size_t decimals = mark == nowhere ? 0 : body_.size() - mark - 1;
    const bool is_money = decimals == 2 || (decimals == 3 && body_[mark] != '.');
    if (std::ranges::any_of(symbol, ascii::is_lower) && symbol.size() > 1) {
      return is_money || value_.find(' ') != nowhere;
    }
    return is_money && (before || (symbol.size() > 1 && find_unit(word) == nullptr));
  }

  // As "amd64" and "php8" are, though AMD and PHP are currencies.
  bool is_name_with_number(std::string_view word) const {
    return word.size() == 3 && std::ranges::all_of(word, ascii::is_lower) &&
           value_.starts_with(word) && std::ranges::all_of(value_.substr(3), ascii::is_digit);
  }

  bool take_word(std::string_view& text, bool before) {
    const std::string_view word = text.substr(0, text.find_first_of(" -+()%"));
    text.remove_prefix(word.size());
    if (!before && (word == "percent" || word == "pct")) {
      add_percent(2);
      return true;
    }
    if (const int power = before ? 0 : power_of(word); power != 0 && !number_.in_words) {
      number_.in_words = true;
      number_.exponent = static_cast<int16_t>(number_.exponent + power);
      return true;
    }
    if (word == "cr" || word == "cr." || word == "dr" || word == "dr.") {
      credit_or_debit_ = true;
      return true;
    }
    if (before && is_name_with_number(word)) return false;
    if (!is_currency(word) && !names_dollar(word)) {
      if (!is_local_symbol(word, before)) return false;
      number_.in_words = true;
    }
    if (!number_.currency) ++units_;  // "$5 USD" names one currency twice
    number_.currency = true;
    return true;
  }

  std::string_view value_;
  std::string_view body_;
  Number& number_;
  int signs_ = 0;
  int units_ = 0;
  int opened_ = 0;
  int closed_ = 0;
  bool credit_or_debit_ = false;
};

// In threes, in the Indian way (12,34,567) or in the Chinese way (1,2345,6789).
bool is_well_grouped(std::string_view whole) {
  const size_t first = whole.find_first_not_of(decimal_digits);
  if (first == nowhere) return true;
  if (first == 0 || whole[0] == '0') return false;
  const char separator = whole[first];
  const size_t last = whole.size() - whole.rfind(separator) - 1;
  size_t middle = 0;
  for (size_t at = first + 1; at <= whole.size() - last - 1;) {
    const size_t end = whole.find_first_not_of(decimal_digits, at);
    if (whole[end] != separator || end == at || (middle != 0 && end - at != middle)) return false;
    middle = end - at;
    at = end + 1;
  }
  if (whole.find_first_not_of(decimal_digits, whole.size() - last) != nowhere) return false;
  if (last == 4) return separator == ',' && middle == 4 && first <= 4;
  if (last == 3 && middle == 2) return separator == ',' && first <= 2;
  return last == 3 && first <= 3 && (middle == 0 || middle == 3);
}

bool set_digits(std::string_view whole, std::string_view fraction, Number& number) {
  bool fits = true;
  for (const char c : whole) fits &= !ascii::is_digit(c) || append_digit(number, c);
  for (const char c : fraction) {
    if (c == ' ') continue;
    fits &= append_digit(number, c);
    --number.exponent;
  }
  return fits;
}

// Digits after the mark may be spaced in threes, as SI has it.
bool is_fraction(std::string_view digits) {
  const bool spaced = digits.find(' ') != nowhere;
  for (size_t at = 0; at < digits.size(); ++at) {
    if (spaced && at % 4 == 3 ? digits[at] != ' ' : !ascii::is_digit(digits[at])) return false;
  }
  return true;
}

struct Split {
  std::string_view whole;
  std::string_view fraction;
  bool marked = false;

  Split(std::string_view body, std::string_view mark) : whole(body.substr(0, body.find(mark))) {
    marked = whole.size() < body.size();
    if (marked) fraction = body.substr(whole.size() + mark.size());
  }
  bool is_sound() const { return is_fraction(fraction) && is_well_grouped(whole); }
};

Reason read_decimal(std::string_view body, NumberOptions options, Number& number) {
  if (body.find_first_not_of("0123456789.,' _\u066B") != nowhere) return Reason::not_a_number;
  const bool comma = options.mark == DecimalMark::comma;
  const bool arabic = body.find(arabic_decimal_mark) != nowhere;
  Split split(body, arabic ? arabic_decimal_mark : comma ? "," : ".");
  if (!split.is_sound()) {
    split = Split(body, comma ? "." : ",");
    if (!split.is_sound()) return Reason::bad_grouping;
    if (options.mark != DecimalMark::unknown && !options.either_mark) {
      return Reason::wrong_decimal_mark;
    }
  }
  number.fractional |= split.marked;
  number.grouped = split.whole.find_first_not_of(decimal_digits) != nowhere;
  number.leading_zero = split.whole.size() > 1 && split.whole[0] == '0';
  return set_digits(split.whole, split.fraction, number) ? Reason::none
                                                         : Reason::number_out_of_range;
}

template <typename Integer>
bool read_whole(std::string_view text, Integer& value) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end();
}

// "1 1/2" or "3/4". Only halves, quarters and so on: "3/10" is as likely a date or a score.
Reason read_fraction(std::string_view body, Number& number) {
  const size_t slash = body.find('/');
  const size_t gap = body.find_last_of(" -", slash);
  const std::string_view whole = gap == nowhere ? "" : body.substr(0, gap);
  uint32_t above = 0;
  uint32_t below = 0;
  if (whole.find_first_not_of(decimal_digits) != nowhere || body[slash + 1] == '0' ||
      body[gap + 1] == '0' || !read_whole(body.substr(gap + 1, slash - gap - 1), above) ||
      !read_whole(body.substr(slash + 1), below) || above >= below || below > 64) {
    return Reason::not_a_number;
  }
  if (below % 3 == 0 && above % 3 != 0) return Reason::endless_fraction;
  if ((below & (below - 1)) != 0) return Reason::not_a_number;
  std::array<char, 6> places{};
  size_t count = 0;
  for (; above != 0; above = above * 10 % below) {
    places[count++] = static_cast<char>('0' + above * 10 / below);
  }
  number.fractional = number.in_words = true;
  return set_digits(whole, {places.data(), count}, number) ? Reason::none
                                                           : Reason::number_out_of_range;
}

Reason read_body(std::string_view body, NumberOptions options, Number& number) {
  if (body.find('/') != nowhere) return read_fraction(body, number);
  for (const std::string_view times_ten : {"e", "×10^", " × 10^", "x10^", " x 10^", "*10^"}) {
    const size_t at = body.find(times_ten);
    if (at == nowhere) continue;
    std::string_view power = body.substr(at + times_ten.size());
    if (!power.starts_with("+-")) take_prefix(power, "+");
    int exponent = 0;
    if (!read_whole(power, exponent)) return Reason::not_a_number;
    if (exponent > Number::max_exponent || exponent < -Number::max_exponent) {
      return Reason::number_out_of_range;
    }
    number.exponent = static_cast<int16_t>(number.exponent + exponent);
    number.fractional = true;
    body = body.substr(0, at);
    // A mantissa is never grouped, so its comma is decimal.
    if (options.mark == DecimalMark::unknown && body.find('.') == nowhere) {
      options.mark = DecimalMark::comma;
    }
    break;
  }
  return read_decimal(body, options, number);
}

// Whether the mark before the first digit is the number's (".5", "$.50") or a word's ("Rs.50").
bool starts_with_mark(std::string_view before) {
  if (!take_suffix(before, ".") && !take_suffix(before, ",")) return false;
  const std::string_view word = before.substr(before.find_last_of(" -+(") + 1);
  return !is_currency_word(word);
}

Reason read_written(std::string_view value, std::string_view text, NumberOptions options,
                    Number& number) {
  // Spreadsheets protect a value as ="12" or '12.
  take_prefix(text, "=");
  if (text.size() > 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'')) {
    text = text.substr(1, text.size() - 2);
  }
  take_prefix(text, "'");
  size_t start = text.find_first_of(decimal_digits);
  if (start == nowhere) return Reason::not_a_number;
  const size_t end = text.find_last_of(decimal_digits) + 1;
  if (starts_with_mark(text.substr(0, start))) --start;
  std::string_view after = text.substr(end);
  const std::string_view body = text.substr(start, end - start);
  // "12,-" is a round price, not a debt; "12." is twelve.
  if (take_prefix(after, ",-") || take_prefix(after, ".-") || take_prefix(after, "/-") ||
      take_prefix(after, ". -") || take_prefix(after, ", -")) {
    take_prefix(after, "-");
    if (options.mark == DecimalMark::unknown && text[end] == ',') options.mark = DecimalMark::comma;
  } else if (body.find('.') == nowhere) {
    take_prefix(after, ".");
  }
  Affixes affixes(value, body, number);
  if (!affixes.read(text.substr(0, start), true) || !affixes.read(after, false)) {
    return Reason::not_a_number;
  }
  const Reason reason = affixes.finish();
  return reason != Reason::none ? reason : read_body(body, options, number);
}

}  // namespace

Reading<Number> read_number(std::string_view value, NumberOptions options) {
  Reading<Number> result(Reason::none);
  Number& number = result.value;
  const bool as_in_english =
      options.mark != DecimalMark::comma || value.find_first_of(".,") == nowhere;
  if (as_in_english && read_bare(value, number)) return result;
  const Plain plain(value);
  result.reason =
      plain.too_long() ? Reason::too_long : read_written(value, plain.text(), options, number);
  number.negative &= number.digit_count > 0;
  return result;
}

DecimalMark decimal_mark_named(std::string_view mark) {
  if (mark == "." || mark == ",") return mark == "." ? DecimalMark::point : DecimalMark::comma;
  throw Error(sqlstate::invalid_parameter_value, "invalid decimal_mark " + in_quotes(mark),
              "Choose '.' or ','.");
}

bool may_be_in_number(std::string_view word) {
  return word == "e" || word == "percent" || word == "pct" || is_currency_word(word);
}

double Number::to_double() const {
  std::array<char, max_digits + 16> text;
  text[0] = '0';
  char* end = std::copy_n(digit_bytes.data(), digit_count, text.data() + 1);
  *end++ = 'e';
  end = std::to_chars(end, text.data() + text.size(), exponent).ptr;
  double value = 0;
  fast_float::from_chars(text.data(), end, value);
  return negative ? -value : value;
}

std::optional<int64_t> Number::to_int64() const {
  int64_t value = 0;
  const int whole = digit_count == 0 ? 0 : whole_digits();
  for (int at = 0; at < whole; ++at) {
    const int digit = at < digit_count ? digit_bytes[at] - '0' : 0;
    if (__builtin_mul_overflow(value, 10, &value) ||
        __builtin_add_overflow(value, negative ? -digit : digit, &value)) {
      return std::nullopt;
    }
  }
  if (digits().find_first_not_of('0', whole) != nowhere) return std::nullopt;
  return value;
}

std::string Number::to_string() const {
  std::string text(digits());
  if (exponent > 0 && digit_count > 0) text.append(exponent, '0');
  const size_t places = scale();
  if (text.size() <= places) text.insert(0, places + 1 - text.size(), '0');
  if (places > 0) text.insert(text.size() - places, 1, '.');
  return negative ? '-' + text : text;
}

void DecimalMarkEvidence::add(std::string_view value, uint64_t count) {
  if (value.size() > Plain::max_bytes ||
      (value.find('.') == nowhere && value.find(',') == nowhere)) {
    return;
  }
  const auto with_point = read_number(value, DecimalMark::point);
  if (with_point.reason == Reason::wrong_decimal_mark) {
    comma += count;
  } else if (with_point) {
    // The second reading is slow, and most values end in two decimals, which cannot be a group.
    const bool cents = with_point->scale() == 2 && !with_point->percent;
    if (cents || !read_number(value, DecimalMark::comma)) point += count;
  }
}

DecimalMark DecimalMarkEvidence::mark() const {
  if (is_clear_majority(point, comma)) return DecimalMark::point;
  return is_clear_majority(comma, point) ? DecimalMark::comma : DecimalMark::unknown;
}

}  // namespace rinse::parse
