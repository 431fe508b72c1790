#pragma once

#include <cstdint>
#include <string_view>

namespace rinse::pg {

// Shows other sessions, through rinse.progress, how far the present statement has come.
void publish_progress(std::string_view phase, uint64_t done, uint64_t total);

}  // namespace rinse::pg
