#pragma once

#include <string_view>

namespace rinse::pg {

// Sends a NOTICE. The texts are UTF-8.
void notice(std::string_view message, std::string_view hint = {});
// The same for a WARNING, which even a quiet job shows.
void warn(std::string_view message, std::string_view detail, std::string_view hint);

}  // namespace rinse::pg
