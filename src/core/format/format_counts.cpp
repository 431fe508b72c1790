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
    if (values_each_ > 0) count_value(cell, code);
  }
}

void FormatCounts::count_value(Cell cell, Code format) {
  values_in_.resize(formats_.size());
  if (values_in_[format] == values_each_ && !values_.find(cell)) return;
  if (values_.add(cell) < format_of_.size()) return;
  format_of_.push_back(format);
  ++values_in_[format];
}

}  // namespace rinse::format
