#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>

#include "core/base/host.h"
#include "core/base/memory.h"
#include "core/base/sort.h"

namespace rinse {

// A stable sort by a key of up to 64 bits, which can be cancelled. It makes a pass for every 11
// bits in which keys differ, and needs room for a copy of the items.
template <typename Item, typename KeyOf>
void radix_sort(Vector<Item>& items, const KeyOf& key_of) {
  constexpr uint64_t digit_mask = (1 << 11) - 1;
  uint64_t unsorted_bits = 0;
  for (const Item& item : items) unsorted_bits |= key_of(item) ^ key_of(items[0]);

  Vector<Item> sorted(items.size());
  InterruptTicker ticker;
  while (unsorted_bits != 0) {
    const int shift = std::countr_zero(unsorted_bits);
    const auto digit = [&](const Item& item) { return key_of(item) >> shift & digit_mask; };
    std::array<size_t, digit_mask + 1> places{};
    for (const Item& item : items) ++places[digit(item)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), size_t{0});
    for (const Item& item : items) {
      ticker.tick();
      sorted[places[digit(item)]++] = item;
    }
    items.swap(sorted);
    unsorted_bits &= ~(digit_mask << shift);
  }
}

// The same, with `less` for items whose keys are equal.
template <typename Item, typename KeyOf, typename Less>
void radix_sort(Vector<Item>& items, const KeyOf& key_of, const Less& less) {
  radix_sort(items, key_of);
  for (size_t first = 0, end = 0; first < items.size(); first = end) {
    while (end < items.size() && key_of(items[end]) == key_of(items[first])) ++end;
    std::span tied = std::span(items).subspan(first, end - first);
    if (tied.size() > 1) interruptible_sort(tied, less);
  }
}

}  // namespace rinse
