#pragma once

#include <string_view>

namespace rinse::pg {

// Sends a NOTICE. The texts are UTF-8.
void notice(std::string_view message, std::string_view hint = {});

}  // namespace rinse::pg
