#include "core/align/parts.h"
#include "core/format/format.h"
#include "core/parse/name.h"
#include "core/parse/standardize.h"
#include "core/text/utf8.h"
#include "harness.h"

using namespace rinse;
using parse::Standard;

void fuzz(std::string_view input) {
  const parse::Name name = parse::parse_name(input);
  require(name.fault.empty() || (name.given + name.family).empty(), "a refused name has no parts");
  for (const std::string_view language : {"es", "pt", "fr", "zh", "ja", "vi", "hu", "ru"}) {
    const parse::Name local = parse::parse_name(input, parse::name_customs(language));
    require(local.fault.empty() != (local.given + local.family).empty(),
            "a name has a part or a fault");
  }
  using enum align::Part;
  align::split(input, {title, given_name, middle_name, particle, family_name, suffix});
  align::split(input, {family_name, second_family_name, given_name});
  parse::name_in_latin_letters(input);
  parse::split_names(input,
                     [](std::string_view one) { require(!one.empty(), "no name is empty"); });
  require(utf8::length(parse::proper_case(input)) == utf8::length(input),
          "proper_case goes character for character");
  for (const Standard kind : {Standard::company, Standard::given_name, Standard::gender}) {
    parse::standardize(input, kind);
  }
  format::of(input, format::Style::tokens);
}
