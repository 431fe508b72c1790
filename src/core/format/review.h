#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/column/cell.h"
#include "core/format/format.h"

namespace rinse::format {

// `unseen` is for a format that has turned up since the column was reviewed.
enum class Status { conforms, violates, unseen };

// Users know `unseen` as "new".
std::string_view shown_name_of(Status status);

// What a column's owner has decided about its formats and values.
struct Review {
  // Of the formats of one style.
  struct Marks {
    std::map<std::string, Status, std::less<>> formats;
    bool reviewed = false;
  };

  Status status(std::string_view format, Style style) const;

  // The value's format in a style in which it is marked as violating, if there is one.
  std::optional<std::string> violation(std::string_view value) const;
  bool violates(std::string_view value) const { return violation(value).has_value(); }

  // Nothing when the value stays as it is; a NULL cell when it becomes NULL.
  std::optional<Cell> replacement(std::string_view value) const;

  std::map<Style, Marks> marks;
  std::map<std::string, std::optional<std::string>, std::less<>> replacements;
};

}  // namespace rinse::format

template <>
struct rinse::Choices<rinse::format::Status> {
  static constexpr std::string_view argument = "status";
  static constexpr std::array<std::string_view, 2> names = {"conforms", "violates"};
};
