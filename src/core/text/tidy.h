#pragma once

#include <string>
#include <string_view>

namespace rinse::text {

// Trims, turns each run of white space into one space, and removes invisible characters.
std::string tidy(std::string_view value);

// Whether the value is ASCII and tidy as it stands, as most values are.
bool is_tidy_ascii(std::string_view value);

}  // namespace rinse::text
