#include "core/parse/locale.h"

#include <unicode/dcfmtsym.h>
#include <unicode/dtptngen.h>

#include <memory>

#include "core/base/error.h"

namespace rinse::parse {
namespace {

// ICU would answer for an unknown language with the data of the server's own locale.
std::string id_of(std::string_view name) {
  const std::string bare(name.substr(0, std::min<size_t>(name.find_first_of(".@"), 40)));
  const icu::Locale locale = icu::Locale::createCanonical(bare.c_str());
  const std::string_view language = locale.getLanguage();
  int32_t count = 0;
  const icu::Locale* known = icu::Locale::getAvailableLocales(count);
  if (std::none_of(known, known + count,
                   [&](auto& other) { return language == other.getLanguage(); })) {
    throw Error(sqlstate::invalid_parameter_value, "unknown locale " + in_quotes(name),
                "Give a language, with its region if that matters, such as de or en-GB.");
  }
  return locale.getBaseName();
}

DateOrder date_order_of(const std::string& id) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::DateTimePatternGenerator> patterns(
      icu::DateTimePatternGenerator::createInstance((id + "@calendar=gregorian").c_str(), status));
  if (U_FAILURE(status) != 0) throw std::bad_alloc();
  const icu::UnicodeString pattern = patterns->getBestPattern(u"yMd", status);
  if (pattern.indexOf(u'y') < pattern.indexOf(u'd')) return DateOrder::ymd;
  return pattern.indexOf(u'd') < pattern.indexOf(u'M') ? DateOrder::dmy : DateOrder::mdy;
}

NumberOptions numbers_of(const std::string& id) {
  using Symbols = icu::DecimalFormatSymbols;
  UErrorCode status = U_ZERO_ERROR;
  const Symbols symbols((id + "@numbers=latn").c_str(), status);
  if (U_FAILURE(status) != 0) throw std::bad_alloc();
  const bool comma = symbols.getSymbol(Symbols::kDecimalSeparatorSymbol)[0] == u',';
  NumberOptions options(comma ? DecimalMark::comma : DecimalMark::point);
  // Where digits are grouped by spaces or apostrophes, people use both marks.
  const char16_t group = symbols.getSymbol(Symbols::kGroupingSeparatorSymbol)[0];
  options.either_mark = group != u',' && group != u'.';
  return options;
}

}  // namespace

Locale::Locale(std::string_view name)
    : id_(id_of(name)), words_(id_), date_order_(date_order_of(id_)), numbers_(numbers_of(id_)) {}

}  // namespace rinse::parse
