#pragma once

#include <string>
#include <string_view>

namespace rinse::format {

// Replaces the contents of `format` with a class for each word: "12 Elm St, #4" is
// "number word street_type, unit".
void write_tokens(std::string_view value, std::string& format);

}  // namespace rinse::format
