#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "core/column/column.h"

// A harness defines fuzz(). Any bytes may come, as they may from a SQL_ASCII database. An exception
// that leaves fuzz() is a finding.
void fuzz(std::string_view input);

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "Broken promise: %s\n", promise);
  std::abort();
}

// There is always one, and any may be empty.
inline std::vector<std::string> fields_of(std::string_view text, char separator) {
  std::vector<std::string> fields(1);
  for (const char c : text) {
    if (c == separator) {
      fields.emplace_back();
    } else {
      fields.back() += c;
    }
  }
  return fields;
}

inline rinse::Column column_of(std::string name, const std::vector<rinse::Cell>& cells) {
  rinse::Column column{std::move(name), {}, {}};
  column.append(cells);
  return column;
}

// NOLINTNEXTLINE(misc-definitions-in-headers): each harness is a program of its own
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
