#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string_view>

#include "core/base/host.h"

namespace rinse {

// std::sort that can be cancelled.
template <typename Range, typename Less = std::less<>>
void interruptible_sort(Range& items, Less less = {}) {
  InterruptTicker ticker;
  std::sort(items.begin(), items.end(), [&](const auto& a, const auto& b) {
    ticker.tick();
    return less(a, b);
  });
}

// A text's first bytes as a number, which settles most comparisons without a cache miss.
inline uint64_t sort_prefix(std::string_view text) {
  uint64_t prefix = 0;
  for (size_t i = 0; i < sizeof prefix; ++i) {
    prefix = prefix << 8 | (i < text.size() ? static_cast<uint8_t>(text[i]) : 0);
  }
  return prefix;
}

}  // namespace rinse
