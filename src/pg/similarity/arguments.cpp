#include "pg/similarity/arguments.h"

#include <fmt/core.h>

namespace rinse::pg {

void refuse_below(Args args, int index, int32_t least) {
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
              fmt::format("argument {} must be at least {}, not {}", args.name(index), least,
                          args.int4(index)),
              "Give a larger number, or leave the argument out.");
}

double share_from(Args args, int index) {
  const double share = args.float8(index);
  if (share >= 0 && share <= 1) return share;
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
              fmt::format("argument {} must be between 0 and 1, not {}", args.name(index), share),
              "Give a share, such as 0.9, not a percentage.");
}

}  // namespace rinse::pg
