#pragma once

#include <fmt/core.h>

#include "pg/runtime/function.h"

namespace rinse::pg {

// A float8 argument between 0 and 1.
inline double share_argument(Args args, int index) {
  const double value = args.float8(index);
  if (value >= 0 && value <= 1) return value;
  throw Error(sqlstate::invalid_parameter_value,
              fmt::format("argument {} must be between 0 and 1, not {}", args.name(index), value),
              "Give a share, such as 0.05 for 5%.");
}

}  // namespace rinse::pg
