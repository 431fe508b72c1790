#pragma once

// Tells the delimiter and the quote of a text from its first lines.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/files/splitter.h"

namespace rinse::client {

using Head = std::span<const std::string>;

// Excel writes, and obeys, a first line such as "sep=;".
std::optional<char> declared_delimiter(std::string_view line);

// As far as the user has not said.
Dialect find_dialect(Head lines, const FileOptions& options);

// The records that are not empty.
std::vector<Record> records_of(Head lines, const Dialect& dialect, uint64_t first_line = 1);

}  // namespace rinse::client
