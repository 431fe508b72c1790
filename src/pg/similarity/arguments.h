#pragma once

#include "pg/runtime/function.h"

namespace rinse::pg {

[[noreturn]] void refuse_below(Args args, int index, int32_t least);

// An integer argument of at least `least`.
inline size_t count_from(Args args, int index, int32_t least) {
  if (args.int4(index) < least) [[unlikely]]
    refuse_below(args, index, least);
  return args.int4(index);
}

// A float8 argument from 0 to 1.
double share_from(Args args, int index);

}  // namespace rinse::pg
