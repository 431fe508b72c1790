#pragma once

#include <string_view>

namespace rinse::similarity {

// For the measures whose scratch space is many times the size of a text.
constexpr size_t max_text_bytes = size_t{16} << 20;

// Raises an error for a longer one.
void check_size(std::string_view text);

}  // namespace rinse::similarity
