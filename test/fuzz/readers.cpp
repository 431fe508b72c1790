// No value makes a reader raise, and what one prints it reads back.
#include <array>

#include "core/format/format.h"
#include "core/parse/check.h"
#include "core/parse/kind.h"
#include "core/parse/locale.h"
#include "core/parse/missing.h"
#include "core/text/fold.h"
#include "core/text/mojibake.h"
#include "core/text/tidy.h"
#include "core/text/utf8.h"
#include "harness.h"

using namespace rinse;
using parse::Check;

namespace {

void read_back(std::string_view value, const parse::CheckOptions& options) {
  if (const auto date = parse::read_date(value, options.dates)) {
    const auto again = parse::read_date(date->to_string());
    require(again && *again == *date, "a date reads back");
  }
  if (const auto time = parse::read_time(value, options.dates)) {
    const auto again = parse::read_time(time->to_string());
    require(again && again->microseconds == time->microseconds, "a time reads back");
  }
  if (const auto number = parse::read_number(value, options.numbers)) {
    const std::string printed = number->to_string();
    const auto again = parse::read_number(printed);
    require(again ? again->to_string() == printed : printed.size() > parse::Number::max_digits,
            "a number reads back");
  }
}

}  // namespace

void fuzz(std::string_view input) {
  static const parse::Locale thai("th");
  static const std::array<parse::CheckOptions, 3> settings = {{
      {},
      {{parse::DateOrder::ymd, 9900, parse::Serial::unix_ms}, parse::DecimalMark::comma, "US"},
      {{parse::DateOrder::dmy, 100, parse::Serial::excel, &thai.words()}, thai.numbers(), "DE"},
  }};
  for (const parse::CheckOptions& options : settings) {
    read_back(input, options);
    for (const Check kind : {Check::timestamp, Check::integer, Check::quantity}) {
      parse::why_not(input, kind, options);
    }
  }
  for (size_t kind = 0; kind < Choices<Check>::names.size(); ++kind) {
    if (Check(kind) < Check::name || Check(kind) > Check::citation) {
      parse::why_not(input, Check(kind), settings[1]);
    }
  }
  parse::missing(input);
  parse::classify(input);
  format::of(input, format::Style::compact);
  text::fix_encoding(input);
  text::fold(input);
  const std::string tidy = text::tidy(input);
  require(text::tidy(tidy) == tidy || !utf8::is_valid(input), "tidy text stays as it is");
}
