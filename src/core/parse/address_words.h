#pragma once

#include <cstdint>
#include <string_view>

#include "core/parse/word_list.h"

// What is known of a word, or of a few words together, in a US address.
namespace rinse::parse {

namespace address_word {

enum : uint32_t {
  street_type = 1 << 0,
  street_type_or_name = 1 << 1,
  direction = 1 << 2,
  route = 1 << 3,
  unit = 1 << 4,
  unit_or_name = 1 << 5,
  lone_unit = 1 << 6,
  box = 1 << 7,
  rural_route = 1 << 8,
  number = 1 << 9,
  ordinal = 1 << 10,
  town_start = 1 << 11,
  town_end = 1 << 12,
  city = 1 << 13,
  state = 1 << 14,
  nation = 1 << 15,
  // The last word of a state or a nation that has several.
  ends_long_name = 1 << 16,
  route_owner = 1 << 17,
  route_branch = 1 << 18,
  milepost = 1 << 19,
  cross_street = 1 << 20,

  any_street_type = street_type | street_type_or_name,
};

const WordTraits& traits();

// The Postal Service's forms; empty for a word that has none.
std::string_view standard_street_type(WordKey key);
std::string_view standard_direction(WordKey key);
std::string_view standard_unit(WordKey key);
// "2" for "second".
std::string_view standard_ordinal(WordKey key);

}  // namespace address_word

// "CA" for "California", "Calif." or "ca"; empty for what is not a state.
std::string_view state_code(WordKey key);

// `zip` is the five digits as a number.
bool zip_is_in_state(int zip, std::string_view code);
// Empty when no state has such ZIP codes.
std::string_view state_of_zip(int zip);

}  // namespace rinse::parse
