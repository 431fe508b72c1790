#pragma once

#include <span>
#include <string>

#include "core/column/dictionary.h"
#include "core/format/format.h"

namespace rinse::format {

// The formats of a column, each with a count and an example.
class FormatCounts {
 public:
  // It also counts the first `values_each` distinct values of each format.
  explicit FormatCounts(Style style, uint32_t values_each = 0)
      : style_(style), values_each_(values_each) {}

  // Skips NULLs.
  void add(std::span<const Cell> cells);

  const Dictionary& formats() const { return formats_; }
  uint64_t total() const { return total_; }
  // The first of the format's values in byte order, so that the order of rows does not matter.
  std::string_view example(Code format) const {
    const Vector<char>& text = examples_[format];
    return text.empty() ? "" : std::string_view(text.data(), text.size());
  }
  const Dictionary& values() const { return values_; }
  Code format_of(Code value) const { return format_of_[value]; }

 private:
  void count_value(Cell cell, Code format);

  Style style_;
  uint32_t values_each_;
  Dictionary formats_;
  Vector<Vector<char>> examples_;
  uint64_t total_ = 0;
  Dictionary values_;
  Vector<Code> format_of_;
  // By format.
  Vector<uint32_t> values_in_;
};

}  // namespace rinse::format
