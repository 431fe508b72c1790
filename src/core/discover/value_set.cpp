#include "core/discover/value_set.h"

#include "core/base/sort.h"

namespace rinse::discover {

ValueSet::ValueSet(Vector<Value> values) : values_(std::move(values)) {
  interruptible_sort(values_, [](const Value& a, const Value& b) { return a.hash < b.hash; });
  size_t size = 0;
  for (const Value value : values_) {
    rows_ += value.rows;
    if (size > 0 && values_[size - 1].hash == value.hash) {
      values_[size - 1].rows += value.rows;
    } else {
      values_[size++] = value;
    }
  }
  values_.resize(size);
}

ValueSet::Overlap ValueSet::found_in(const ValueSet& other, size_t limit) const {
  Overlap overlap;
  InterruptTicker ticker;
  std::span<const Value> rest = other.values();
  for (const Value& value : values().first(std::min(limit, size()))) {
    ticker.tick();
    // Galloping costs as little as a merge on sets of one size, and as a search on unequal ones.
    size_t reach = 1;
    while (reach < rest.size() && rest[reach - 1].hash < value.hash) reach *= 2;
    const std::span<const Value> near = rest.first(std::min(reach, rest.size()));
    const auto is_before = [&](const Value& one) { return one.hash < value.hash; };
    rest = rest.subspan(std::partition_point(near.begin(), near.end(), is_before) - near.begin());

    ++overlap.values;
    overlap.rows += value.rows;
    if (rest.empty() || rest.front().hash != value.hash) continue;
    ++overlap.values_found;
    overlap.rows_found += value.rows;
  }
  return overlap;
}

}  // namespace rinse::discover
