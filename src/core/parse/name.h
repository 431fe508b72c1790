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

// The order of the parts and the titles that are usual in a language, such as "es" or "hu".
struct NameCustoms;
const NameCustoms& name_customs(std::string_view language);

Name parse_name(std::string_view value);
Name parse_name(std::string_view value, const NameCustoms& customs);

// For comparing names across scripts: "Oleg Petrov" for "Олег Петров", and "minghua li" for
// "李明华". A name in Latin letters stays as it is.
std::string name_in_latin_letters(std::string_view value);

// The people in a list, each as written. "John and Mary Smith" gives both the family name.
void split_names(std::string_view value, FunctionRef<void(std::string_view name)> visit);

// Capitals as names have them. A word with capitals inside it, such as DeVito, is left alone.
std::string proper_case(std::string_view value);

}  // namespace rinse::parse
