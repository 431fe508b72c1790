#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/records.h"

namespace rinse::client {

// Where the table lies in a file.
struct Layout {
  char delimiter = no_delimiter;
  // The header has a space after each delimiter, so such a space is no part of a value.
  bool spaced = false;
  // As written; blank for a file with no header.
  std::vector<std::string> header;
  // 0 for none.
  uint64_t header_line = 0;
  // Of the header, or else of the data.
  uint64_t first_line = 1;
  // The file starts with a comment, so it may have more among its rows.
  bool has_comments = false;
  // What the user should be told was assumed, if anything.
  std::string guess;
};

// Works it out from the first lines, as far as the user has not said. A header line of 0 means
// none.
Layout find_layout(std::span<const std::string> lines, std::optional<char> delimiter,
                   std::optional<uint64_t> header_line);

// Names that PostgreSQL takes as they are: none blank, repeated, overlong or among `taken`.
std::vector<std::string> column_names(std::span<const std::string> header,
                                      std::vector<std::string> taken);

}  // namespace rinse::client
