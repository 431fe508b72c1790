#pragma once

#include <string>
#include <string_view>
#include <vector>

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
std::vector<std::string> split_names(std::string_view value);

// Capitals as names have them. A word with capitals inside it, such as DeVito, is left alone.
std::string proper_case(std::string_view value);

}  // namespace rinse::parse
