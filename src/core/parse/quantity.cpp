#include "core/parse/quantity.h"

#include <cmath>

#include "core/parse/lexicon.h"
#include "core/text/tidy.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::parse {
namespace {

std::string spelling_of(std::string_view name) {
  std::string key(Plain(name).text());
  std::erase_if(key, [](char c) { return c == ' ' || c == '.'; });
  return key;
}

Lexicon<Unit> listed_units() {
  Lexicon<Unit> units;
  std::string_view previous;
  Unit unit;
  for_each_labelled(
#include "core/parse/words/units.txt.inc"
      , [&](std::string_view label, std::string_view name) {
        if (label != previous) {
          std::vector<std::string_view> fields;
          for_each_piece(label, " ", [&](std::string_view field) { fields.push_back(field); });
          unit = {name, fields[0], fields[1], fields.size() > 2 ? fields[2] : "0"};
          previous = label;
        }
        units[spelling_of(name)] = unit;
      });
  return units;
}

bool is_figure(char32_t c) {
  return unicode::is_digit(c) || (c >= U'¼' && c <= U'¾') || (c >= U'⅛' && c <= U'⅞');
}

// Where the first figure from `at` on starts, or the end.
size_t next_figure(std::string_view text, size_t at) {
  for (size_t after = at; at < text.size() && !is_figure(utf8::next(text, after));) at = after;
  return at;
}

// Where the number that starts the text ends: after the last figure before a word or a symbol.
size_t end_of_number(std::string_view text) {
  size_t end = next_figure(text, 0);
  for (size_t at = end; at < text.size();) {
    const char32_t c = utf8::next(text, at);
    const size_t digits = std::min(text.find_first_not_of("0123456789", at), text.size()) - at;
    const bool groups = (c == '\'' || c == U'’') && digits == 3;
    const bool exponent = (c | 0x20) == 'e' && at == end + 1 && next_figure(text, at) <= at + 1 &&
                          next_figure(text, at) < text.size();
    if (is_figure(c)) {
      end = at;
    } else if (!groups && !exponent &&
               std::u32string_view(U" .,/-+⁄").find(c) == std::string::npos) {
      break;
    }
  }
  return end;
}

// One word such as "kWh", "m/s²" or "%".
bool may_be_unit(std::string_view name) {
  size_t at = 0;
  const char32_t first = utf8::next(name, at);
  return name.size() <= 24 && name.find_first_of(" ()-+,") == std::string_view::npos &&
         (unicode::is_letter(first) || first == '%' || first > 0x7F) &&
         !unicode::in_categories(first, U_GC_NO_MASK) && next_figure(name, 0) + 1 >= name.size();
}

// What follows a number, without the hyphen of "12-inch" or the comma of "5 ft, 11 in".
std::string_view unit_name(std::string_view text) {
  text = trimmed(text);
  take_prefix(text, "-");
  take_suffix(text, " and");
  take_suffix(text, ",");
  take_suffix(text, "-");
  return trimmed(text);
}

// Adds `amount` of a smaller unit, of which `ratio` make one of the total's.
bool carry(Number& total, double ratio, const Number& amount) {
  Number unscaled = amount;
  unscaled.exponent = 0;
  const double whole = std::abs(total.to_double()) * std::round(ratio);
  const double sum = whole * std::pow(10, amount.scale()) + unscaled.to_double();
  if (!total.is_integer() || amount.negative || amount.exponent > 0 || ratio < 2 || sum > 1e15 ||
      std::abs(ratio / std::round(ratio) - 1) > 1e-12) {
    return false;
  }
  total = *read_number(std::to_string(std::llround(sum)));
  total.exponent = amount.exponent;
  return true;
}

// The unit of the second number in 5'11 and 1h30 goes without saying, and "m" after "h" is a
// minute.
const Unit* following_unit(const Unit& larger, std::string_view name) {
  if (larger.symbol == "ft" && name.empty()) return find_unit("in");
  if (larger.dimension == "time" && name == "m") return find_unit("min");
  return find_unit(larger.symbol == "h" && name.empty() ? "min" : name);
}

Reading<Quantity> read_compound(Number total, std::string_view rest, NumberOptions options) {
  const bool negative = total.negative;
  size_t next = next_figure(rest, 0);
  const Unit* unit = find_unit(unit_name(rest.substr(0, next)));
  while (unit != nullptr && next < rest.size()) {
    rest.remove_prefix(next);
    const size_t end = end_of_number(rest);
    const auto amount = read_number(rest.substr(0, end), options);
    if (!amount) return amount.reason;
    rest.remove_prefix(end);
    next = next_figure(rest, 0);
    const Unit* smaller = following_unit(*unit, unit_name(rest.substr(0, next)));
    if (smaller == nullptr) return Reason::unknown_unit;
    const double ratio =
        read_number(unit->size)->to_double() / read_number(smaller->size)->to_double();
    if (smaller->dimension != unit->dimension || !carry(total, ratio, *amount)) {
      return Reason::mixed_units;
    }
    unit = smaller;
  }
  if (unit == nullptr) return Reason::unknown_unit;
  total.negative = negative;
  return Quantity{total, std::string(unit->symbol)};
}

// Newton metres, nautical miles, molars and siemens differ from a listed unit only in their case.
bool is_other_by_case(std::string_view name) {
  take_suffix(name, ".");
  if (name == "Nm" || name == "NM" || name == "N m" || name == "N.m") return true;
  return (take_suffix(name, "M") || take_suffix(name, "S")) &&
         (name == "m" || name == "n" || name == "u" || name == "\u00B5" || name == "\u03BC");
}

}  // namespace

std::string currency_in(std::string_view text) {
  std::string_view best;
  std::string_view country;
  for_each_piece(text, " -+()0123456789,./'", [&](std::string_view word) {
    take_prefix(word, "−");
    if (word.size() == 2 && std::ranges::all_of(word, ascii::is_upper)) country = word;
    const auto one = read_number(std::string(word) + " 1.00");
    if (one && one->currency && (best.empty() || ascii::is_letter(word.back()))) best = word;
  });
  if (best == "$") return std::string(country) + '$';
  std::string currency(best);
  if (currency.size() == 3 && ascii::only(currency)) {
    for (char& c : currency) c = ascii::to_upper(c);
  }
  return currency;
}

const Unit* find_unit(std::string_view name) {
  static const Lexicon<Unit> units = listed_units();
  if (name == "k") return nullptr;  // a thousand, far more often than a kelvin
  if (is_other_by_case(name)) return nullptr;
  const std::string key = spelling_of(name);
  std::string_view singular = key;
  const Unit* unit = units.find(key);
  return unit == nullptr && key.size() > 2 && take_suffix(singular, "s") ? units.find(singular)
                                                                         : unit;
}

Reading<Quantity> read_quantity(std::string_view value, NumberOptions options) {
  if (value.size() > Plain::max_bytes) return Reason::too_long;
  const std::string tidy = text::tidy(value);
  const std::string_view text = tidy;
  const size_t end = end_of_number(text);
  const std::string_view name = unit_name(text.substr(end));
  const Unit* unit = find_unit(name);
  const auto amount = read_number(text.substr(0, end), options);
  if (amount && !amount->currency && unit != nullptr) {
    return Quantity{*amount, std::string(unit->symbol)};
  }
  if (const auto whole = read_number(text, options); whole && !whole->percent) {
    return Quantity{*whole, whole->currency ? currency_in(text) : ""};
  }
  if (!amount) return amount.reason;
  if (amount->currency || name.empty()) return Reason::unknown_unit;
  const auto compound = read_compound(*amount, text.substr(end), options);
  return compound || !may_be_unit(name) ? compound : Quantity{*amount, std::string(name)};
}

}  // namespace rinse::parse
