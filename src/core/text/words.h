#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rinse::text {

// A word, which may have an apostrophe or a number's point inside, or else one symbol.
struct Token {
  size_t start;
  size_t end;
  bool is_word;

  std::string_view in(std::string_view text) const { return text.substr(start, end - start); }
};

// The first token from `at` on. White space, invisible characters and dots are none.
std::optional<Token> next_token(std::string_view text, size_t at);

std::string lower_case(std::string_view text);

bool starts_with_capital(std::string_view word);
std::string with_capital(std::string_view word);

// `word` in capitals if `model` is, or with a first capital if that has one.
std::string in_case_of(std::string_view model, std::string_view word);

}  // namespace rinse::text
