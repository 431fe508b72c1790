#pragma once

#include <string_view>

#include "core/parse/reading.h"

namespace rinse::parse {

// The layout and check digits of a VAT number of the European Union or Northern Ireland. `country`
// is a code of two capitals, or empty, for numbers that are written without theirs.
Reason check_vat(std::string_view value, std::string_view country);

}  // namespace rinse::parse
