#pragma once

#include <string>
#include <string_view>

#include "core/parse/check.h"
#include "pg/parse/reading.h"
#include "pg/runtime/value.h"

// What the entry points of the name, address and citation parsers share.
namespace rinse::pg {

// The error of `strict => true`.
[[noreturn]] void refuse_to_parse(std::string_view value, parse::Check kind,
                                  std::string_view reason);

}  // namespace rinse::pg
