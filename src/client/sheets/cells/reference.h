#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rinse::client::sheets {

enum class Kind : char { exception = 'e', flow_exception = 'f', repair = 'r', pair = 'p' };

// Says what a line of the sheet asks about. No other cell is trusted to.
struct Reference {
  Kind kind = Kind::exception;
  // Checksums of the table's name, and of the line's cells as they were written.
  uint32_t table = 0;
  uint32_t cells = 0;
  // An exception's id and its column; a suggestion's id; or the two keys of a pair. The id of a
  // flow's exception is its row_id, a space and its table.
  std::string id;
  std::string part;
  // The server's; for a repair a checksum of the suggestion, if there is one, and for a flow's
  // exception one of its record.
  std::string version;

  bool has_suggestion() const { return kind == Kind::repair && !version.empty(); }
  bool operator==(const Reference&) const = default;
};

uint32_t checksum(std::string_view text, uint32_t seed = 0);

// One word of letters and digits, which no spreadsheet takes for a number or a date.
std::string text_of(const Reference& reference);
// Nothing if it has been altered in more than the case of its letters.
std::optional<Reference> reference_from(std::string_view text);

}  // namespace rinse::client::sheets
