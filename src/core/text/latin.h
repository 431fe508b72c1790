#pragma once

#include <string>
#include <string_view>

namespace rinse::text {

// Whether the value has a letter that is not Latin.
bool has_other_script(std::string_view value);

// The value in ASCII letters, by ICU's transliterators, and for Cyrillic and Greek much as
// passports have it. Han characters are read as Mandarin, with no space between them. A value of
// more than 1,000 bytes is no name, and stays as it is.
std::string in_latin_letters(std::string_view value);

}  // namespace rinse::text
