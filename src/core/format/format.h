#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/choice.h"

namespace rinse::format {

enum class Style { exact, compact, tokens };

// Writes the exact format to `out`, which has room for value.size() bytes, and returns its size.
// Capitals become A, other letters a and digits 9; a mark is part of the letter before it.
size_t write_exact(std::string_view value, char* out);

// Replaces the contents of `format`, so that a loop can reuse its buffer.
void of(std::string_view value, Style style, std::string& format);
std::string of(std::string_view value, Style style = Style::exact);

// Pours the value's letters and digits into the places of an exact format, if they fit.
std::optional<std::string> reformat(std::string_view value, std::string_view format);

}  // namespace rinse::format

template <>
struct rinse::Choices<rinse::format::Style> {
  static constexpr std::string_view argument = "style";
  static constexpr auto names = std::to_array<std::string_view>({"exact", "compact", "tokens"});
};
