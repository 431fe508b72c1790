#include "core/format/format_counts.h"

namespace rinse::format {

void FormatCounts::add(std::span<const Cell> cells) {
  std::string format;
  for (const Cell cell : cells) {
    if (is_null(cell)) continue;
    ++total_;
    of(cell, style_, format);
    const Code code = formats_.add(format);
    if (code == examples_.size()) {
      examples_.emplace_back(cell.begin(), cell.end());
    } else if (cell < example(code)) {
      examples_[code].assign(cell.begin(), cell.end());
    }
  }
}

}  // namespace rinse::format
