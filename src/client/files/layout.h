#pragma once

#include <string>
#include <vector>

#include "client/files/file_options.h"
#include "client/files/record.h"
#include "client/message.h"

namespace rinse::client {

// How many of the first lines or rows the layout is told from.
constexpr size_t sample_rows = 200;

// Where the table lies in a text or a sheet.
struct Layout {
  // As written, with the rows of a header joined; blank for a file with no header.
  std::vector<std::string> header;
  // Of the header, or else of the data.
  uint64_t first_line = 1;
  size_t header_rows = 0;
  // The header has a space after each delimiter, so such a space is no part of a value.
  bool spaced = false;
  // The file starts with a comment, so it may have more among its rows.
  bool has_comments = false;
  // The header's number of fields, or more if rows end with a delimiter as a rule.
  size_t usual_size = 0;
  // Rows leave out their last fields as a rule.
  bool is_ragged = false;
  // What was assumed, and what is left out for it.
  std::vector<Message> messages;
};

// Works it out from the first records, as far as the user has not said.
Layout find_layout(Rows rows, const FileOptions& options);

}  // namespace rinse::client
