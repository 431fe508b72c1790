#pragma once

#include <string>
#include <string_view>

namespace rinse::similarity {

// The parts between spaces, in the order of their bytes, with a space between each two. The
// result has the same characters as the text, which the index relies on.
std::string sort_words(std::string_view text);

}  // namespace rinse::similarity
