#pragma once

#include "core/parse/address.h"
#include "core/parse/address_country.h"

// The parser of addresses outside the United States. It takes out what its form or a label gives
// away: the country, a box, the postal code, units and regions. Of the runs of words that are left,
// one is the street with its number, and one the town. People depart from their country's order, so
// that settles only what the words leave open.
namespace rinse::parse {

Address parse_world_address(const PlacePhrase& phrase, const CountryGuess& guess);

}  // namespace rinse::parse
