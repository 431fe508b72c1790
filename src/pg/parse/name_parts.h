#pragma once

#include <string>
#include <string_view>

#include "core/parse/check.h"
#include "pg/runtime/value.h"

// What the entry points of the name, address and citation parsers share.
namespace rinse::pg {

// NULL when the value has no such part.
inline Value part(const std::string& text) { return text.empty() ? Value() : Value(text); }

// The error of `strict => true`.
[[noreturn]] void refuse_to_parse(std::string_view value, parse::Check kind,
                                  std::string_view reason);

}  // namespace rinse::pg
