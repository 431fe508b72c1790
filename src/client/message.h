#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rinse::client {

// Rows or lines of one kind: how many, and where the first ones are.
struct LineCount {
  static constexpr size_t max_listed = 20;

  uint64_t count = 0;
  std::vector<uint64_t> first_lines;

  void add(uint64_t line) {
    if (++count <= max_listed) first_lines.push_back(line);
  }
};

// Something that was odd in a file, or assumed about it.
struct Message {
  // For programs, such as too_long.
  std::string kind;
  std::string text;
  std::string file;
  LineCount lines;
};

}  // namespace rinse::client
