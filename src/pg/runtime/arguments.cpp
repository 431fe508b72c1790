#include "pg/runtime/arguments.h"

#include <fmt/core.h>

namespace rinse::pg {

void refuse_count(Args args, int index, int32_t least, int32_t most) {
  const int32_t count = args.int4(index);
  const bool too_small = count < least;
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
              fmt::format("argument {} must be at {} {}, not {}", args.name(index),
                          too_small ? "least" : "most", too_small ? least : most, count),
              too_small ? "Give a larger number." : "Give a smaller number.");
}

double share_argument(Args args, int index) {
  const double share = args.float8(index);
  if (share >= 0 && share <= 1) return share;
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
              fmt::format("argument {} must be between 0 and 1, not {}", args.name(index), share),
              "Give a share, such as 0.9 for 90%.");
}

std::string_view constraint_name_argument(Args args, int index, std::string_view what) {
  const std::string_view name = args.text(index);
  if (!name.empty() && args.bytes(index).size() < NAMEDATALEN) return name;
  throw Error(ERRCODE_INVALID_NAME, fmt::format("{} cannot name a {}", in_quotes(name), what),
              fmt::format("Give a name of 1 to {} bytes.", NAMEDATALEN - 1));
}

}  // namespace rinse::pg
