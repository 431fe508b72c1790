#pragma once

#include <functional>

#include "core/suggest/stages.h"

namespace rinse::suggest {

// How a column of text would become one of the type that it looks like.
struct Conversion {
  Type type = Type::text;
  std::string sql_type = {};
  // The SQL before and after the value.
  std::string opening = {};
  std::string closing = {};
  // What that SQL gives, as text; nothing where it raises an error.
  std::function<std::optional<std::string>(std::string_view)> read = {};
  // Evidence for the choices made.
  std::vector<std::string> remarks = {};
  // What the owner should hear of. Without `read`, it is why the column stays text.
  std::vector<Doubt> doubts = {};
};

// Without `read` when the column should stay text, perhaps with a remark on why.
Conversion conversion_of(const Column& column, const profile::Looks& looks, const Options& options);

}  // namespace rinse::suggest
