#pragma once

#include <string_view>

namespace rinse::similarity {

// The share of two texts' words that can be paired off in order, where a word may be shortened
// ("Intl", "Bus."), an initial, part of an acronym or misspelt, each at a small cost. Letter case
// and accents are ignored, and "Smith, J." is also read as "J. Smith".
double abbreviation(std::string_view a, std::string_view b);

// Whether `part` is the first letter of `whole` and some of the others, in their order.
bool is_contraction(std::string_view part, std::string_view whole);

}  // namespace rinse::similarity
