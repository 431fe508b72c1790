#include "core/match/normalize.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/ascii.h"
#include "core/match/words.h"
#include "core/parse/address_words.h"
#include "core/parse/gazetteer.h"
#include "core/parse/missing.h"
#include "core/parse/name.h"
#include "core/parse/quantity.h"
#include "core/text/fold.h"
#include "core/text/latin.h"

namespace rinse::match {
namespace {

// What is left of a number without its country and trunk prefixes, nearly everywhere.
constexpr size_t phone_digits = 9;

void to_code(std::string_view value, std::string& code) {
  if (std::ranges::all_of(value, [](char c) { return c >= ' ' && c <= '~'; })) {
    code.resize(value.size());
    char* end = code.data();
    for (const char c : value) {
      *end = ascii::to_lower(c);
      end += ascii::is_alphanumeric(c) ? 1 : 0;
    }
    code.resize(end - code.data());
  } else {
    to_words(value, code);
    std::erase(code, ' ');
  }
}

// The seconds in 4:20 or 1:04:20.
std::optional<double> read_duration(std::string_view value) {
  double seconds = 0;
  for (const char* at = value.begin(); value.find(':') != std::string_view::npos; ++at) {
    unsigned part = 0;
    const auto [end, error] = std::from_chars(at, value.end(), part);
    if (error != std::errc() || (end != value.end() && *end != ':')) break;
    seconds = seconds * 60 + part;
    if (end == value.end()) return seconds;
    at = end;
  }
  return std::nullopt;
}

}  // namespace

char separator_for(Method method) {
  return has_alternatives(method) || method == Method::list || method == Method::point ? ';' : ' ';
}

void join_value(std::string& joined, char separator, std::string_view value) {
  if (!parse::is_missing(value)) joined.append(joined.empty() ? 0 : 1, separator).append(value);
}

std::optional<Point> read_point(std::string_view value) {
  std::string text(value);
  if (text.find('.') == std::string::npos) std::ranges::replace(text, ',', '.');
  std::vector<double> numbers;
  for (size_t at = 0; (at = text.find_first_of("-0123456789", at)) != std::string::npos;) {
    const auto [end, error] =
        std::from_chars(&text[at], text.data() + text.size(), numbers.emplace_back());
    if (error != std::errc() || numbers.size() > 2 || !(std::abs(numbers.back()) <= 180))
      return std::nullopt;
    at = end - text.data();
  }
  // Zero and zero is what a failed look-up leaves.
  if (numbers.size() < 2 || (numbers[0] == 0 && numbers[1] == 0)) return std::nullopt;
  return Point{numbers[0], numbers[1]};
}

std::string_view Normalizer::operator()(std::string_view value) {
  if (parse::is_missing(value) || std::ranges::count(conventions_.missing, value) > 0) return {};
  if (in_full_name_) {
    read_name(value);
    return result_;
  }
  switch (method_) {
    case Method::automatic:
    case Method::parts:
    case Method::exact:
    case Method::edits:
    case Method::jaro_winkler: text::fold(value, result_); break;
    case Method::name: to_words(parse::name_in_latin_letters(value), result_); break;
    case Method::given_name: to_words(text::in_latin_letters(value), result_); break;
    case Method::text: to_words(value, result_); break;
    case Method::address:
      to_words(value, result_);
      abbreviate_address();
      break;
    case Method::numbers_within:
    case Method::codes_within:
      to_words(value, result_);
      keep_codes();
      break;
    case Method::code: to_code(value, result_); break;
    case Method::phone:
    case Method::email:
    case Method::list: read_items(value); break;
    case Method::date: read_date(value); break;
    case Method::number: read_number(value); break;
    case Method::point: {
      const std::optional<Point> point = read_point(value);
      result_ = point ? fmt::format("{:.5f} {:.5f}", point->north, point->east) : "";
    }
  }
  return result_;
}

void Normalizer::keep_codes() {
  std::string codes;
  for_each_word(result_, [&](std::string_view word) {
    if (method_ == Method::codes_within ? is_model_code(word)
                                        : is_number(word) && !is_model_code(word))
      codes.append(codes.empty() ? "" : " ").append(word);
  });
  result_ = codes;
}

// Each as one word, in the order of their bytes.
void Normalizer::read_items(std::string_view value) {
  result_.clear();
  for_each_item(value, [&](std::string_view item) {
    to_code(parse::is_missing(item) ? "" : item, scratch_);
    if (method_ == Method::phone) {
      std::erase_if(scratch_, [](char c) { return !ascii::is_digit(c); });
      if (scratch_.size() > phone_digits) scratch_.erase(0, scratch_.size() - phone_digits);
    }
    if (!result_.empty() && !scratch_.empty()) result_ += ' ';
    result_ += scratch_;
  });
  if (result_.find(' ') == std::string::npos) return;
  scratch_.swap(result_);
  std::vector<std::string_view> items;
  for_each_word(scratch_, [&](std::string_view item) { items.push_back(item); });
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
  result_.clear();
  for (const std::string_view item : items) result_.append(result_.empty() ? "" : " ").append(item);
}

// YYYYMMDD, then any time of day. A date that cannot be read may still be a slip away from one.
void Normalizer::read_date(std::string_view value) {
  parse::DateOptions options{.order = conventions_.date_order};
  options.first_year = conventions_.first_year.value_or(options.first_year);
  if (const auto read = parse::read_timestamp(value, options)) {
    const parse::Timestamp& at = *read;
    result_ = fmt::format("{:08}", at.date.year * 10000 + at.date.month * 100 + at.date.day);
    if (at.time.microseconds != 0) result_ += at.time.to_string();
  } else {
    to_code(value, result_);
  }
}

// The amount, then any dimension in whose base unit that is. What is no number begins with a space.
void Normalizer::read_number(std::string_view value) {
  const auto amount = [](std::string_view digits) {
    double number = 0;
    std::from_chars(digits.begin(), digits.end(), number);
    return number;
  };
  if (const auto number = parse::read_number(value, conventions_.decimal_mark)) {
    result_ = fmt::format("{}", number->to_double());
  } else if (const std::optional<double> seconds = read_duration(value)) {
    result_ = fmt::format("{} time", *seconds);
  } else if (const auto quantity = parse::read_quantity(value, conventions_.decimal_mark)) {
    const double size = quantity->amount.to_double();
    const parse::Unit* unit = parse::find_unit(quantity->unit);
    result_ = unit == nullptr
                  ? fmt::format("{} {}", size, text::fold(quantity->unit))
                  : fmt::format("{:.9g} {}", (size + amount(unit->zero)) * amount(unit->size),
                                unit->dimension);
  } else {
    to_code(value, result_);
    if (!result_.empty()) result_.insert(0, " ");
  }
}

// A value that is not a person's name, such as a firm's, counts as a family name.
void Normalizer::read_name(std::string_view value) {
  const parse::Name name = parse::parse_name(value);
  const bool parsed = name.fault.empty() && !name.family.empty();
  if (method_ != Method::given_name) {
    return to_words(parse::name_in_latin_letters(parsed ? name.family : value), result_);
  }
  to_words(parsed ? text::in_latin_letters(name.given) : "", result_);
  if (result_.empty() || name.suffix.empty()) return;
  std::string suffixes;
  to_words(name.suffix, suffixes);
  for_each_word(suffixes, [&](std::string_view word) {
    if (generation_of(word) > 0) result_.append(" ").append(word);
  });
}

// Word by word, so that it also serves for addresses that are foreign, partial or misspelt.
void Normalizer::abbreviate_address() {
  namespace words = parse::address_word;
  scratch_.swap(result_);
  result_.clear();
  for_each_word(scratch_, [&](std::string_view word) {
    const std::string shortened = parse::short_street_word(word);
    word = shortened;
    const parse::WordKey key = parse::key_of(word);
    for (const auto standard : {words::standard_street_type, words::standard_direction,
                                words::standard_unit, words::standard_ordinal}) {
      if (const std::string_view form = standard(key); !form.empty()) word = form;
    }
    if (!result_.empty()) result_ += ' ';
    result_ += word;
  });
  for (char& c : result_) c = ascii::to_lower(c);
}

}  // namespace rinse::match
