#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rinse::client {

// The columns that an import adds to a file's own.
constexpr const char* key_column = "row_id";
constexpr const char* file_column = "rinse_file";
constexpr const char* extra_column = "rinse_extra";

// Names that PostgreSQL takes as they are: none blank, repeated, overlong, ours or among `taken`.
std::vector<std::string> column_names(std::span<const std::string> header,
                                      std::span<const std::string> taken = {});

}  // namespace rinse::client
