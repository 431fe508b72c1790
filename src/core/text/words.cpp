#include "core/text/words.h"

#include <algorithm>

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::text {
namespace {

bool is_format(char32_t c) { return c >= 0x80 && unicode::in_categories(c, U_GC_CF_MASK); }

bool joins(char32_t before, char32_t c, char32_t after) {
  if (c == '.' || c == ',') return unicode::is_digit(before) && unicode::is_digit(after);
  return (c == '\'' || c == U'’' || is_format(c)) && unicode::is_word_part(after);
}

}  // namespace

std::optional<Token> next_token(std::string_view text, size_t at) {
  InterruptTicker ticker;
  size_t start = at;
  char32_t c = ' ';
  for (; c == '.' || unicode::is_space(c) || is_format(c); ticker.tick()) {
    if (at == text.size()) return std::nullopt;
    start = at;
    c = utf8::next(text, at);
  }
  if (!unicode::is_word_part(c)) return Token{start, at, false};
  for (size_t next = at; next < text.size(); at = next, ticker.tick()) {
    const char32_t before = c;
    c = utf8::next(text, next);
    if (unicode::is_word_part(c)) continue;
    size_t beyond = next;
    if (next == text.size() || !joins(before, c, utf8::next(text, beyond))) break;
  }
  return Token{start, at, true};
}

std::string lower_case(std::string_view text) {
  std::string lower;
  if (ascii::only(text)) {
    lower = text;
    for (char& c : lower) c = ascii::to_lower(c);
    return lower;
  }
  InterruptTicker ticker;
  for (size_t at = 0; at < text.size(); ticker.tick()) {
    utf8::append(lower, unicode::to_lower(utf8::next(text, at)));
  }
  return lower;
}

bool starts_with_capital(std::string_view word) {
  size_t at = 0;
  return !word.empty() && unicode::is_upper(utf8::next(word, at));
}

std::string with_capital(std::string_view word) {
  std::string result;
  size_t at = 0;
  if (!word.empty()) utf8::append(result, unicode::to_upper(utf8::next(word, at)));
  return result.append(word.substr(at));
}

std::string in_case_of(std::string_view model, std::string_view word) {
  if (!starts_with_capital(model)) return std::string(word);
  const auto upper_case = [](std::string_view text) {
    std::u32string letters = utf8::decode(text);
    std::ranges::transform(letters, letters.begin(), unicode::to_upper);
    return utf8::encode(letters);
  };
  return upper_case(model) == model ? upper_case(word) : with_capital(word);
}

}  // namespace rinse::text
