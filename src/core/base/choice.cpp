#include "core/base/choice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/ascii.h"
#include "core/base/error.h"

namespace rinse {

size_t find_choice_leniently(std::string_view name, std::string_view argument,
                             std::span<const std::string_view> names) {
  for (size_t i = 0; i < names.size(); ++i) {
    if (ascii::equal_ignoring_case(names[i], name)) return i;
  }
  throw Error(sqlstate::invalid_parameter_value,
              fmt::format("unknown {} {}", argument, in_quotes(name)),
              fmt::format("Use one of: {}.", fmt::join(names, ", ")));
}

}  // namespace rinse
