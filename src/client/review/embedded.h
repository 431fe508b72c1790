#pragma once

#include <optional>
#include <string_view>

namespace rinse::client::page {

// A file that is compiled into the program, by its path from this folder.
std::optional<std::string_view> embedded(std::string_view path);

}  // namespace rinse::client::page
