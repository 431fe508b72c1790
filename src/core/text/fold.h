#pragma once

#include <string>
#include <string_view>

namespace rinse::text {

// The form in which values are compared: tidy, NFKC case folded, and without the marks of Latin
// and Greek letters. Indexes store it, so a change here is a change of their format.
std::string fold(std::string_view value);

// The same into `folded`, so that a loop can reuse its buffer. It must not overlap the value.
void fold(std::string_view value, std::string& folded);

}  // namespace rinse::text
