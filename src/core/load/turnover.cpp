#include "core/load/turnover.h"

#include <algorithm>

namespace rinse::load {

double usual_deleted_share(std::vector<double> earlier, uint64_t rows) {
  constexpr size_t loads_to_learn_from = 5;
  constexpr double at_first = 0.25;
  // In a small table, a few rows are a large share by chance.
  constexpr double few_rows = 10;
  const double by_chance = std::min(0.5, few_rows / static_cast<double>(rows));
  if (earlier.size() < loads_to_learn_from) return std::max(by_chance, at_first);
  // The upper quartile, so that one large deletion which was asked for teaches nothing.
  std::ranges::sort(earlier);
  const double high = earlier[(earlier.size() - 1) * 3 / 4];
  return std::max(by_chance, std::clamp(2 * high, 0.1, (1 + std::min(high, 0.9)) / 2));
}

}  // namespace rinse::load
