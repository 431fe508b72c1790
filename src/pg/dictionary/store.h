#pragma once

#include <string_view>

#include "core/base/error.h"

namespace rinse::pg {

// Also for another role's private one.
Error no_such_dictionary(std::string_view name);

}  // namespace rinse::pg
