#pragma once

#include "core/parse/reading.h"

namespace rinse::parse {

// Yes, no, true, false, on, off, 1, 0, their initials, ticks, and their like in other languages.
Reading<bool> read_boolean(std::string_view value);

}  // namespace rinse::parse
