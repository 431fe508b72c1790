#include "core/base/sql_text.h"

#include "core/base/ascii.h"

namespace rinse {
namespace {

bool (*reserved_words)(const char*) = [](const char* /*word*/) { return true; };

std::string enclosed(std::string_view text, char quote, std::string_view doubled) {
  std::string result(1, quote);
  for (const char c : text) result.append(doubled.find(c) == std::string_view::npos ? 1 : 2, c);
  return result + quote;
}

}  // namespace

std::string quote_name(std::string_view name) {
  std::string word(name);
  const bool plain = !word.empty() && !ascii::is_digit(word[0]) &&
                     word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == word.npos;
  return plain && !reserved_words(word.c_str()) ? word : enclosed(name, '"', "\"");
}

std::string quote_text(std::string_view text) {
  return (text.find('\\') == std::string_view::npos ? "" : "E") + enclosed(text, '\'', "'\\");
}

void set_reserved_words(bool (*is_reserved)(const char*)) { reserved_words = is_reserved; }

}  // namespace rinse
