#include "core/align/parts.h"
#include "core/parse/address.h"
#include "core/parse/address_zips.h"
#include "core/parse/find_values.h"
#include "core/parse/standardize.h"
#include "harness.h"

using namespace rinse;
using parse::Standard;

void fuzz(std::string_view input) {
  static const parse::ZipCities zips = [] {
    parse::ZipCities table;
    table.add("97301", "Salem");
    return table;
  }();
  parse::Address address = parse::parse_address(input);
  parse::address_problem(address);
  zips.complete(address);
  for (const std::string_view country : {"", "DE", "GB", "HU", "RU", "BR", "JP"}) {
    const parse::Address found = parse::standardized(parse::parse_address(input, country));
    require(found.fault.empty() || (found.street + found.other).empty(),
            "a refused address has no parts");
    require(found.country.empty() || found.country.size() == 2, "a country is a code");
  }
  for (const Standard kind : {Standard::us_address, Standard::us_street, Standard::us_state,
                              Standard::us_zip, Standard::country}) {
    parse::standardize(input, kind);
  }
  using align::Part;
  align::split(input, {Part::house_number, Part::street, Part::city, Part::postal_code});
  align::split(input, {Part::city, Part::region, Part::country});
  const char* end = input.data();
  parse::find_values(input, "US", [&](const parse::FoundValue& found) {
    require(found.value.data() >= end, "found values do not overlap");
    end = found.value.data() + found.value.size();
  });
}
