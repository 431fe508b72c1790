#include "client/review/actions.h"

#include <fmt/core.h>

#include "client/failure.h"
#include "client/review/embedded.h"

namespace rinse::client::page {
namespace {

using commands::Json;

constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyz_";

std::string_view text_of(std::string_view action) {
  const std::string_view all = *embedded("actions.sql");
  const std::string heading = fmt::format("\n-- action: {}\n", action);
  const size_t at = all.find(heading);
  if (action.find_first_not_of(name_letters) != std::string_view::npos ||
      at == std::string_view::npos) {
    throw Failure("there is no such action", "", "42883");
  }
  const std::string_view rest = all.substr(at + heading.size());
  return rest.substr(0, rest.find(";\n"));
}

std::string scalar_text(const Json& value) {
  if (value.is_structured()) throw Failure("an argument is nested too deeply", "", "22023");
  const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  if (text.find('\0') != std::string::npos) {
    throw Failure("text cannot hold the character U+0000", "", "22021");
  }
  return text;
}

std::string array_literal(const Json& elements) {
  std::string literal;
  for (const Json& element : elements) {
    if (!literal.empty()) literal += ',';
    if (element.is_null()) {
      literal += "NULL";
      continue;
    }
    literal += '"';
    for (const char c : scalar_text(element)) {
      if (c == '"' || c == '\\') literal += '\\';
      literal += c;
    }
    literal += '"';
  }
  return '{' + literal + '}';
}

std::optional<std::string> parameter_of(const Json& arguments, const std::string& name) {
  const auto value = arguments.find(name);
  if (value == arguments.end() || value->is_null()) return std::nullopt;
  return value->is_array() ? array_literal(*value) : scalar_text(*value);
}

}  // namespace

Statement statement_of(std::string_view action, const std::string& table, const Json& arguments) {
  std::string_view rest = text_of(action);
  std::string sql;
  NullableParameters parameters;
  // Each mention is a parameter of its own, so that the server finds its type from its place.
  for (size_t at = rest.find('$'); at != std::string_view::npos; at = rest.find('$')) {
    const size_t end = std::min(rest.find_first_not_of(name_letters, at + 1), rest.size());
    const std::string name(rest.substr(at + 1, end - at - 1));
    parameters.push_back(name == "table" ? table : parameter_of(arguments, name));
    sql += fmt::format("{}${}", rest.substr(0, at), parameters.size());
    rest.remove_prefix(end);
  }
  return {
      fmt::format("SELECT coalesce(json_agg(action.*), '[]') FROM ({}{}\n) AS action", sql, rest),
      std::move(parameters)};
}

}  // namespace rinse::client::page
