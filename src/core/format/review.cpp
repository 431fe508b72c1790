#include "core/format/review.h"

namespace rinse::format {

std::string_view shown_name_of(Status status) {
  return status == Status::unseen ? "new" : name_of(status);
}

Status Review::status(std::string_view format, Style style) const {
  const auto of_style = marks.find(style);
  if (of_style == marks.end()) return Status::conforms;
  const auto& [formats, reviewed] = of_style->second;
  if (const auto mark = formats.find(format); mark != formats.end()) return mark->second;
  return reviewed ? Status::unseen : Status::conforms;
}

std::optional<std::string> Review::violation(std::string_view value) const {
  for (const auto& [style, of_style] : marks) {
    std::string format = of(value, style);
    if (status(format, style) == Status::violates) return format;
  }
  return std::nullopt;
}

std::optional<Cell> Review::replacement(std::string_view value) const {
  const auto found = replacements.find(value);
  if (found == replacements.end()) return std::nullopt;
  return found->second ? Cell(*found->second) : Cell();
}

}  // namespace rinse::format
