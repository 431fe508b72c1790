#pragma once

#include <cstddef>
#include <string_view>

#include "core/base/function_ref.h"

namespace rinse::parse {

struct FoundValue {
  // email, url, date, phone, address, name or place
  std::string_view kind;
  // As written; it points into the text.
  std::string_view value;
  // In characters, from 1.
  size_t start_at;
};

// Visits the values in a text from left to right. They do not overlap. `region` is that of
// phones without a calling code; a build without libphonenumber finds no phones.
void find_values(std::string_view text, std::string_view region,
                 FunctionRef<void(const FoundValue&)> visit);

}  // namespace rinse::parse
