#include "core/join/partitions.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/host.h"
#include "core/column/hash.h"

namespace rinse::join {
namespace {

constexpr int bucket_bits = 7;

void pack(std::string_view value, Packed& packed) {
  packed.insert(packed.end(), value.begin(), value.end());
  packed.push_back('\0');
}

}  // namespace

Vector<std::string_view> unpack(const Packed& packed) {
  Vector<std::string_view> values;
  values.reserve(std::ranges::count(packed, '\0'));
  InterruptTicker ticker;
  for (size_t at = 0; at < packed.size(); at += values.back().size() + 1, ticker.tick()) {
    values.emplace_back(&packed[at]);
  }
  return values;
}

Partitions::Partitions(Spill& spill, Footprint footprint)
    : spill_(spill), footprint_(footprint), budget_(memory::available() / 2) {}

void Partitions::add(std::span<const Cell> cells) {
  const Code known = pending_.size();
  std::vector<Code> codes(cells.size());
  pending_.add(cells, codes);
  for (Code code = known; code < pending_.size(); ++code) {
    pending_footprint_ += footprint_.of(pending_.value(code));
  }
  if (pending_footprint_ > budget_) spill_pending();
}

void Partitions::spill_pending() {
  Vector<Packed> by_bucket(size_t{1} << bucket_bits);
  InterruptTicker ticker;
  for (Code code = 0; code < pending_.size(); ++code, ticker.tick()) {
    // The high bits, since a Dictionary goes by the low ones.
    pack(pending_.value(code), by_bucket[hash(pending_.value(code)) >> (64 - bucket_bits)]);
  }
  pending_ = Dictionary();
  pending_footprint_ = 0;
  buckets_.resize(by_bucket.size());
  for (size_t i = 0; i < by_bucket.size(); ++i, check_interrupts()) {
    if (!by_bucket[i].empty()) buckets_[i].push_back(write(by_bucket[i]));
  }
}

void Partitions::merge_buckets() {
  Packed partition;
  size_t footprint = 0;
  InterruptTicker ticker;
  for (const Vector<Extent>& bucket : std::exchange(buckets_, {})) {
    Dictionary distinct;
    for (const Extent extent : bucket) {
      const Packed packed = read(extent);
      for (const std::string_view value : unpack(packed)) {
        ticker.tick();
        if (distinct.count(distinct.add(value)) > 1) continue;
        if (footprint + footprint_.of(value) > budget_ && !partition.empty()) {
          partitions_.push_back(write(std::exchange(partition, {})));
          footprint = 0;
        }
        pack(value, partition);
        footprint += footprint_.of(value);
      }
    }
  }
  partitions_.push_back(write(partition));
}

void Partitions::finish() {
  if (!buckets_.empty()) {
    spill_pending();
    return merge_buckets();
  }
  InterruptTicker ticker;
  for (Code code = 0; code < pending_.size(); ++code, ticker.tick()) {
    pack(pending_.value(code), only_partition_);
  }
  only_partition_.shrink_to_fit();
  pending_ = Dictionary();
}

Packed Partitions::read(Extent extent) const {
  Packed packed(extent.size);
  spill_.read(extent.offset, packed);
  return packed;
}

Packed Partitions::load(size_t partition) const {
  return partitions_.empty() ? only_partition_ : read(partitions_[partition]);
}

}  // namespace rinse::join
