#include "core/discover/value_set.h"

#include "core/base/sort.h"

namespace rinse::discover {

ValueSet::ValueSet(Vector<Value> values) {
  interruptible_sort(values, [](const Value& a, const Value& b) { return a.hash < b.hash; });
  size_t size = 0;
  for (const Value value : values) {
    rows_ += value.rows;
    if (size > 0 && values[size - 1].hash == value.hash) {
      values[size - 1].rows += value.rows;
    } else {
      values[size++] = value;
    }
  }
  values.resize(size);
  values_ = PagedList(std::move(values));
}

Vector<uint64_t> ValueSet::missing_from(const ValueSet& other) const {
  Vector<uint64_t> missing;
  InterruptTicker ticker;
  for (uint64_t ours = 0, theirs = 0; ours < size(); ++ours, ticker.tick()) {
    const uint64_t hash = values_[ours].hash;
    for (; theirs < other.size() && other.values_[theirs].hash < hash; ticker.tick()) ++theirs;
    if (theirs == other.size() || other.values_[theirs].hash != hash) missing.push_back(hash);
  }
  return missing;
}

ValueSet::Overlap ValueSet::found_in(const ValueSet& other, size_t limit) const {
  Overlap overlap;
  InterruptTicker ticker;
  const PagedList<Value>& theirs = other.values();
  uint64_t next = 0;
  for (; overlap.values < std::min(limit, size()); ++overlap.values, ticker.tick(8)) {
    const Value value = values_[overlap.values];
    // Galloping costs as little as a merge on sets of one size, and as a search on unequal ones.
    uint64_t reach = 1;
    while (next + reach < theirs.size() && theirs[next + reach - 1].hash < value.hash) reach *= 2;
    next = theirs.partition_point(next + reach / 2, std::min(next + reach, theirs.size()),
                                  [&](const Value& one) { return one.hash < value.hash; });
    overlap.rows += value.rows;
    if (next == theirs.size() || theirs[next].hash != value.hash) continue;
    ++overlap.values_found;
    overlap.rows_found += value.rows;
  }
  return overlap;
}

}  // namespace rinse::discover
