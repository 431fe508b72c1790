#pragma once

#include <span>

#include "core/match/records.h"

namespace rinse::match {

// Compared pairs that together stand for all the pairs there are: candidates, where the matches
// are, and a draw from the rest.
struct Sample {
  enum class Label : uint8_t { unknown, same, different };

  Sample(const Records& records, std::span<const Pair> candidates,
         std::span<const Comparison> comparisons, std::span<const Verdict> verdicts);

  size_t size() const { return pairs.size(); }
  std::span<const Pair> candidates() const { return std::span(pairs).first(first_drawn); }
  std::span<const Agreement> agreements(size_t index) const {
    return std::span(cells).subspan(index * width, width);
  }

  size_t width;
  // The pairs from here on are the draw.
  size_t first_drawn = 0;
  Vector<Pair> pairs;
  // How many pairs each one stands for.
  Vector<float> weights;
  Vector<Label> labels;
  Vector<Agreement> cells;
};

// Finds the comparisons whose values candidates hold crosswise, and sets their `swaps_with`.
void find_swaps(const Records& records, std::span<const Pair> candidates,
                std::span<Comparison> comparisons);

}  // namespace rinse::match
