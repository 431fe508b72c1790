#pragma once

#include <string_view>

#include "core/parse/reading.h"

namespace rinse::parse {

// Whether the value has the form of a country's postal codes; with no `country`, of any country's.
// `country` is a code of two capitals, and Reason::unknown_country says that its form is not known.
Reason check_postal_code(std::string_view value, std::string_view country);

// Whether it has a form that postal codes have and numbers do not, as "1012 LG" and "00-950" do.
bool is_telling_postal_code(std::string_view value);

}  // namespace rinse::parse
