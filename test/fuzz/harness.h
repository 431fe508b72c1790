#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

// A harness defines fuzz(). Any bytes may come, as they may from a SQL_ASCII database. An exception
// that leaves fuzz() is a finding.
void fuzz(std::string_view input);

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "Broken promise: %s\n", promise);
  std::abort();
}

// NOLINTNEXTLINE(misc-definitions-in-headers): each harness is a program of its own
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
