#pragma once

#include <string>
#include <string_view>

// What is left in a text that was escaped for one program and never unescaped.
namespace rinse::text {

// HTML's numbered entities and its usual named ones, also when escaped twice: "R&amp;D".
std::string decode_entities(std::string_view value);

// Quotes that are all doubled, as in CSV and SQL, or all after a backslash; and a spreadsheet's
// _x000D_.
std::string undo_escapes(std::string_view value);

}  // namespace rinse::text
