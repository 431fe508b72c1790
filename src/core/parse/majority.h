#pragma once

#include <cstdint>

namespace rinse::parse {

// Whether a column has one convention with a few slips, rather than a mixture of two.
constexpr bool is_clear_majority(uint64_t votes, uint64_t against) {
  return votes > 0 && votes / 9 >= against;
}

}  // namespace rinse::parse
