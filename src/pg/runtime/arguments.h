#pragma once

#include <cstdint>
#include <string>

#include "pg/runtime/function.h"

// Arguments that have a range or a syntax. An error names the argument as SQL declares it.
namespace rinse::pg {

[[noreturn]] void refuse_count(Args args, int index, int32_t least, int32_t most);

// An integer from `least`, which is not negative, to `most`.
inline size_t count_argument(Args args, int index, int32_t least, int32_t most = INT32_MAX) {
  const int32_t count = args.int4(index);
  if (count < least || count > most) [[unlikely]]
    refuse_count(args, index, least, most);
  return count;
}

// A float8 from 0 to 1.
double share_argument(Args args, int index);

// The name of something that is stored as a constraint; `what` is its kind, for the error.
std::string_view constraint_name_argument(Args args, int index, std::string_view what);

}  // namespace rinse::pg
