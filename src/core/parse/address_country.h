#pragma once

#include <string_view>

#include "core/parse/place_phrase.h"

// Which country an address is in. Each clue, such as a street word, the form of a postal code or
// the place of the house number, adds its weight to every country that it fits.
namespace rinse::parse {

struct CountryGuess {
  // The countries that the clues cannot tell from the best, and the best itself.
  CountrySet likely;
  // Null for a country that the gazetteer lacks.
  const Country* best = nullptr;
  // Empty unless one country stands out.
  std::string_view code;
  // The words at the end that name the country, if any do.
  int name_start = 0;
};

// The words bear the parts that they have if the address is in the United States. `given` is the
// code of the country that the caller expects, or empty.
CountryGuess guess_country(const PlacePhrase& phrase, std::string_view given);

}  // namespace rinse::parse
