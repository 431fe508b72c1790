#pragma once

#include <span>
#include <string>

#include "core/column/dictionary.h"
#include "core/format/format.h"

namespace rinse::format {

// The formats of a column, each with a count and an example. It keeps no other values.
class FormatCounts {
 public:
  explicit FormatCounts(Style style) : style_(style) {}

  // Skips NULLs.
  void add(std::span<const Cell> cells);

  const Dictionary& formats() const { return formats_; }
  uint64_t total() const { return total_; }
  // The first of the format's values in byte order, so that the order of rows does not matter.
  std::string_view example(Code format) const {
    return {examples_[format].data(), examples_[format].size()};
  }

 private:
  Style style_;
  Dictionary formats_;
  Vector<Vector<char>> examples_;
  uint64_t total_ = 0;
};

}  // namespace rinse::format
