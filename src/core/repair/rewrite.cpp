#include "core/repair/rewrite.h"

#include <fmt/core.h>

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/parse/plain.h"
#include "core/text/escapes.h"
#include "core/text/mojibake.h"
#include "core/text/tidy.h"

namespace rinse::repair {
namespace {

// Most values have none of the characters that the function would change.
Rewrite where_found(std::string_view characters, std::string (*function)(std::string_view)) {
  return [=](std::string_view value) {
    const bool has_one = std::ranges::any_of(
        characters, [&](char c) { return value.find(c) != std::string_view::npos; });
    return has_one ? std::optional(function(value)) : std::nullopt;
  };
}

// In a web address, "&copy;" may be a parameter. Only the ampersand itself gets escaped there.
std::string without_entities(std::string_view value) {
  const bool is_address =
      value.find("://") != std::string_view::npos && value.find(' ') == std::string_view::npos;
  return is_address && value.find("&amp;") == std::string_view::npos ? std::string(value)
                                                                     : text::decode_entities(value);
}

// An escaped quote that touches no word is being spoken of, as in: write "\'" for it.
std::string unescaped(std::string_view value) {
  const auto is_in_word = [&](size_t at) {
    return at < value.size() && (ascii::is_alphanumeric(value[at]) || (value[at] & 0x80) != 0);
  };
  bool is_mentioned = false;
  for (size_t at = 0; at + 1 < value.size(); ++at) {
    if (value[at] != '\\' || (value[at + 1] != '\'' && value[at + 1] != '"')) continue;
    is_mentioned = !(at > 0 && is_in_word(at - 1)) && !is_in_word(at + 2);
    if (!is_mentioned) break;
  }
  return is_mentioned ? std::string(value) : text::undo_escapes(value);
}

}  // namespace

std::optional<std::string> respaced(std::string_view value) {
  if (text::is_tidy_ascii(value) || parse::trimmed(value).find('\n') != std::string_view::npos) {
    return std::nullopt;
  }
  std::string tidy = text::tidy(value);
  return tidy.empty() || tidy == value ? std::nullopt : std::optional(std::move(tidy));
}

Rewrite rewrite_of(const Correction& correction) {
  const std::vector<Cell> arguments = unpacked(correction.arguments);
  const auto taking = [&](size_t count) -> std::span<const Cell> {
    if (arguments.size() == count) return arguments;
    throw Error(sqlstate::invalid_parameter_value,
                fmt::format("a repair by the method {} takes {} arguments, not {}",
                            name_of(correction.method), count, arguments.size()));
  };
  switch (correction.method) {
    case Method::encoding:
      return [](std::string_view value) {
        return ascii::only(value) ? std::nullopt : std::optional(text::fix_encoding(value));
      };
    case Method::entities: return where_found("&", without_entities);
    case Method::escapes: return where_found("\"'_", unescaped);
    case Method::unit: return unit_rewrite(taking(3));
    case Method::ungroup: return ungrouping_rewrite(taking(1));
    case Method::date: return date_rewrite(taking(4));
    case Method::digits: return digits_rewrite(taking(2));
    default: return respaced;
  }
}

}  // namespace rinse::repair
