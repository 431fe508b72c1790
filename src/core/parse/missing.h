#pragma once

#include <cstdint>
#include <string_view>

#include "core/parse/reading.h"

namespace rinse::parse {

enum class Missing : uint8_t {
  no,
  // A real value in some columns: NA is Namibia, Nil a name, "none" an answer, 9999 a number. Only
  // a caller that sees the column can tell.
  doubtful,
  // Blanks, N/A, --, ?, NULL, unknown, #REF!, 9999-999999, 0000-00-00.
  sure,
};

Missing missing(std::string_view value);

inline bool is_missing(std::string_view value) { return missing(value) == Missing::sure; }

// As "Nil" is among amounts, and "ND", for "not detected", among readings.
bool is_word_for_zero(std::string_view value);

// For a value that a reader has refused: blank or stand_in if it is one, else `reason`.
Reason unless_missing(std::string_view value, Reason reason);

}  // namespace rinse::parse
