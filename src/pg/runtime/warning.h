#pragma once

#include <string_view>

namespace rinse::pg {

// Sends a WARNING, which even a quiet job shows. The texts are UTF-8.
void warn(std::string_view message, std::string_view detail, std::string_view hint);

}  // namespace rinse::pg
