#include "core/discover/dependence.h"

#include <algorithm>
#include <cmath>

#include "core/base/host.h"

namespace rinse::discover {
namespace {

// The chance that two different rows differ, given the counts of their values.
class Variety {
 public:
  void add(uint64_t count) {
    rows_ += count;
    equal_pairs_ += count * (count - 1);
  }
  uint64_t rows() const { return rows_; }
  double chance() const {
    if (rows_ < 2) return 0;
    return 1 - static_cast<double>(equal_pairs_) / static_cast<double>(rows_ * (rows_ - 1));
  }

 private:
  uint64_t rows_ = 0;
  uint64_t equal_pairs_ = 0;
};

}  // namespace

double variety(const Dictionary& values) {
  Variety all;
  for (Code code = 0; code < values.size(); ++code) all.add(values.count(code));
  return all.chance();
}

Dependence dependence(const Column& determinant, const Column& dependent) {
  return dependence(Partition::of(determinant), dependent);
}

Dependence dependence(const Partition& determinant, const Column& dependent) {
  // Summed in fixed point, so that the order of the groups leaves no trace.
  constexpr double unit = 1 << 20;
  int64_t failures = 0;
  Dependence result;
  Splitter splitter(dependent.dictionary.size());
  // Chance is judged in the tested rows: the dependent may be constant in just those.
  Vector<uint32_t> tested(dependent.dictionary.size());
  InterruptTicker ticker;
  for (size_t index = 0; index < determinant.groups(); ++index) {
    Variety group;
    uint32_t majority = 0;
    uint32_t runner_up = 0;
    Code last = null_code;
    splitter.tally(determinant.group(index), dependent.codes, [&](Code code, uint32_t count) {
      group.add(count);
      runner_up = std::max(runner_up, std::min(majority, count));
      majority = std::max(majority, count);
      tested[last = code] += count;
    });
    ticker.tick(determinant.group(index).size());
    if (group.rows() == 1) --tested[last];
    if (group.rows() < 2) continue;
    result.tests += group.rows() - 1;
    result.exceptions += group.rows() - majority;
    if (runner_up >= 3 && 5 * runner_up >= majority) result.runners_up += runner_up;
    failures += std::llround(unit * group.chance() * static_cast<double>(group.rows() - 1));
  }

  Variety overall;
  for (const uint32_t count : tested) overall.add(count);
  result.expected_failures = overall.chance() * static_cast<double>(result.tests);
  if (result.expected_failures > 0) {
    result.strength =
        std::max(0.0, 1 - static_cast<double>(failures) / unit / result.expected_failures);
  }
  return result;
}

}  // namespace rinse::discover
