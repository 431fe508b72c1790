#pragma once

#include <string>
#include <string_view>

#include "core/base/function_ref.h"

namespace rinse::parse {

// Each part is as written, and empty when the name has none.
struct Name {
  std::string title;
  std::string given;
  std::string middle;
  std::string family;
  std::string suffix;
  std::string nickname;
  // Why the value is not one person's name, in which case it has no parts.
  std::string_view fault;
};

Name parse_name(std::string_view value);

// The people in a list, each as written. "John and Mary Smith" gives both the family name.
void split_names(std::string_view value, FunctionRef<void(std::string_view name)> visit);

// Capitals as names have them. A word with capitals inside it, such as DeVito, is left alone.
std::string proper_case(std::string_view value);

}  // namespace rinse::parse
