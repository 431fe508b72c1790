#pragma once

#include <string>
#include <string_view>

namespace rinse::text {

// Undoes UTF-8 that was read, once or several times, in an encoding of one byte a character:
// "MÃ¶bel" becomes "Möbel". What could be right as it stands is left alone.
std::string fix_encoding(std::string_view value);

}  // namespace rinse::text
