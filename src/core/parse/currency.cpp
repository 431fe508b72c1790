#include "core/parse/currency.h"

#include <unicode/locid.h>
#include <unicode/ucurr.h>

#include <array>
#include <string>

#include "core/parse/lexicon.h"

namespace rinse::parse {
namespace {

// Empty where ICU knows the country's language or currency too little.
std::string symbol_of(const char* country) {
  UErrorCode status = U_ZERO_ERROR;
  icu::Locale locale("", country);
  locale.addLikelySubtags(status);
  std::array<UChar, 4> code = {};
  ucurr_forLocale(locale.getName(), code.data(), code.size(), &status);
  int32_t length = 0;
  const UChar* name =
      ucurr_getName(code.data(), locale.getName(), UCURR_SYMBOL_NAME, nullptr, &length, &status);
  std::string symbol;
  // With this warning the answer is in the server's own language.
  if (U_SUCCESS(status) != 0 && status != U_USING_DEFAULT_WARNING) {
    icu::UnicodeString(name, length).toUTF8String(symbol);
  }
  if (symbol.ends_with('.')) symbol.pop_back();
  return symbol;
}

}  // namespace

std::string_view local_currency_symbol(std::string_view word) {
  static const auto symbols = [] {
    Lexicon<std::string> lexicon;
    for (const char* const* country = icu::Locale::getISOCountries(); *country != nullptr;
         ++country) {
      if (const std::string symbol = symbol_of(*country); !symbol.empty()) lexicon[symbol] = symbol;
    }
    return lexicon;
  }();
  const std::string* symbol = symbols.find(word);
  return symbol == nullptr ? std::string_view() : *symbol;
}

}  // namespace rinse::parse
