#include "core/similarity/limit.h"

#include <fmt/core.h>

#include "core/base/error.h"

namespace rinse::similarity {

void check_size(std::string_view text) {
  if (text.size() <= max_text_bytes) return;
  throw Error(sqlstate::program_limit_exceeded,
              fmt::format("{} has {} bytes, and this measure takes at most {}", in_quotes(text),
                          text.size(), max_text_bytes),
              "Compare a part of it, such as left(value, 10000).");
}

}  // namespace rinse::similarity
