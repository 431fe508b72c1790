#pragma once

#include <algorithm>
#include <functional>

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

}  // namespace rinse
