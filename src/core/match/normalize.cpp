#include "core/match/normalize.h"

#include <fmt/core.h>

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/match/words.h"
#include "core/parse/address_words.h"
#include "core/parse/missing.h"
#include "core/parse/name.h"
#include "core/text/fold.h"
#include "core/text/utf8.h"

namespace rinse::match {
namespace {

// What tells one document from another comes early, and a comparison should cost little.
constexpr size_t max_characters = 2000;
// What is left of a number without its country and trunk prefixes, nearly everywhere.
constexpr size_t phone_digits = 9;

template <typename Evidence>
Evidence gather(const Dictionary& values) {
  Evidence evidence;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code) {
    ticker.tick();
    evidence.add(values.value(code), values.count(code));
  }
  return evidence;
}

}  // namespace

Normalizer::Normalizer(Method method, const Dictionary& values) : method_(method) {
  if (method == Method::date) date_order_ = gather<parse::DateOrderEvidence>(values).order();
  if (method == Method::number) decimal_mark_ = gather<parse::DecimalMarkEvidence>(values).mark();
}

std::string_view Normalizer::operator()(std::string_view value) {
  if (parse::is_missing(value)) return {};
  if (value.size() > max_characters && method_ != Method::exact) {
    value = utf8::prefix(value, max_characters);
  }
  switch (method_) {
    case Method::automatic:
    case Method::exact:
    case Method::edits:
    case Method::jaro_winkler: text::fold(value, result_); break;
    case Method::name:
    case Method::given_name:
    case Method::text: to_words(value, result_); break;
    case Method::given_part:
    case Method::family_part: read_name(value); break;
    case Method::address:
      to_words(value, result_);
      abbreviate_address();
      break;
    case Method::numbers_within:
    case Method::codes_within:
      to_words(value, result_);
      keep_codes();
      break;
    case Method::code:
      to_words(value, result_);
      std::erase(result_, ' ');
      break;
    case Method::phone:
      to_words(value, result_);
      std::erase_if(result_, [](char c) { return !ascii::is_digit(c); });
      if (result_.size() > phone_digits) result_.erase(0, result_.size() - phone_digits);
      break;
    case Method::date: read_date(value); break;
    case Method::number: read_number(value); break;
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

// YYYYMMDD, then any time of day. A date that cannot be read may still be a slip away from one.
void Normalizer::read_date(std::string_view value) {
  if (const auto read = parse::read_timestamp(value, {.order = date_order_})) {
    const parse::Timestamp& at = *read;
    result_ = fmt::format("{:08}", at.date.year * 10000 + at.date.month * 100 + at.date.day);
    if (at.time.microseconds != 0) result_ += at.time.to_string();
  } else {
    to_words(value, result_);
    std::erase(result_, ' ');
  }
}

void Normalizer::read_number(std::string_view value) {
  const auto number = parse::read_number(value, decimal_mark_);
  result_ = number ? fmt::format("{}", (*number).to_double()) : "";
}

// A value that is not a person's name, such as a firm's, counts as a family name.
void Normalizer::read_name(std::string_view value) {
  const parse::Name name = parse::parse_name(value);
  const bool parsed = name.fault.empty() && !name.family.empty();
  if (method_ == Method::family_part) return to_words(parsed ? name.family : value, result_);
  to_words(parsed ? name.given : "", result_);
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
  std::string abbreviated;
  for_each_word(result_, [&](std::string_view word) {
    const parse::WordKey key = parse::key_of(word);
    for (const auto standard : {words::standard_street_type, words::standard_direction,
                                words::standard_unit, words::standard_ordinal}) {
      if (!standard(key).empty()) word = standard(key);
    }
    if (!abbreviated.empty()) abbreviated += ' ';
    for (const char c : word) abbreviated += ascii::to_lower(c);
  });
  result_ = abbreviated;
}

}  // namespace rinse::match
