#include "core/parse/postal_code.h"

#include "core/parse/codes.h"
#include "core/parse/gazetteer.h"
#include "core/parse/plain.h"

namespace rinse::parse {
namespace {

// Less the countries that leave out some letters, if the code has one of those.
PostalMatch match(std::string_view value) {
  const Gazetteer& gazetteer = Gazetteer::get();
  PostalMatch found = gazetteer.match_postal_code(Plain(value).text());
  for (const auto& [code, check] :
       {std::pair("GB", &check_uk_postcode), std::pair("CA", &check_ca_postcode),
        std::pair("US", &check_us_zip)}) {
    const CountrySet country = gazetteer.only(code);
    found.countries &= ~country;
    if (check(trimmed(value)) == Reason::none) found.countries |= country;
  }
  return found;
}

}  // namespace

Reason check_postal_code(std::string_view value, std::string_view country) {
  const Gazetteer& gazetteer = Gazetteer::get();
  const CountrySet among = country.empty() ? ~CountrySet() : gazetteer.only(country);
  if (among.none()) return Reason::unknown_country;
  if (value.find_first_not_of("0 -") == std::string_view::npos) return Reason::stand_in;
  return (match(value).countries & among).any() ? Reason::none : Reason::bad_layout;
}

bool is_telling_postal_code(std::string_view value) {
  // "12 500" is more often an amount.
  if (value.size() == 6 && value[2] == ' ' && ascii::is_digit(value[0])) return false;
  // "A-1070" and "D123456" are more often the numbers of articles or customers.
  if (value.empty() || (!ascii::is_digit(value[0]) && value.find(' ') == std::string_view::npos)) {
    return check_ca_postcode(value) == Reason::none;
  }
  const PostalMatch found = match(value);
  return found.is_telling && found.countries.any();
}

}  // namespace rinse::parse
