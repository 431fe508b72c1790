#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/choice.h"
#include "core/parse/word_list.h"

namespace rinse::parse {

enum class Standard {
  us_address,
  us_street,
  us_state,
  us_zip,
  country,
  company,
  given_name,
  gender
};

// The one way to write the value. A code that is not known has none; a company, a given name or a
// foreign address that no rule changes is only tidied.
std::optional<std::string> standardize(std::string_view value, Standard kind);

// The code for a country as users give it; empty for a blank. Raises an error for anything else.
std::string country_named(std::string_view name);

// The ISO 3166 code for the name of a country, in English or in one of its own languages; empty
// for anything else, codes included.
std::string_view country_of_name(WordKey key);

}  // namespace rinse::parse

template <>
struct rinse::Choices<rinse::parse::Standard> {
  static constexpr std::string_view argument = "kind";
  static constexpr auto names =
      std::to_array<std::string_view>({"us_address", "us_street", "us_state", "us_zip", "country",
                                       "company", "given_name", "gender"});
};
