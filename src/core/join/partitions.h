#pragma once

#include <span>
#include <string_view>

#include "core/column/dictionary.h"

namespace rinse::join {

// A temporary file.
class Spill {
 public:
  // Returns where the bytes went.
  virtual uint64_t append(std::span<const char> bytes) = 0;
  virtual void read(uint64_t offset, std::span<char> bytes) = 0;

 protected:
  ~Spill() = default;
};

// The memory that working on one value will take.
struct Footprint {
  size_t per_value;
  size_t per_byte;

  size_t of(std::string_view value) const { return per_value + per_byte * value.size(); }
};

// Values, each followed by a NUL, which no text holds.
using Packed = Vector<char>;
Vector<std::string_view> unpack(const Packed& packed);

// The distinct values of a column, in partitions that can each be worked on in half of the memory
// that is free. Nothing is spilt while one partition holds them all.
class Partitions {
 public:
  Partitions(Spill& spill, Footprint footprint);

  // NULLs are left out.
  void add(std::span<const Cell> cells);
  // After the last add().
  void finish();

  size_t size() const { return std::max<size_t>(partitions_.size(), 1); }
  Packed load(size_t partition) const;

 private:
  struct Extent {
    uint64_t offset;
    size_t size;
  };

  void spill_pending();
  void merge_buckets();
  Extent write(const Packed& packed) { return {spill_.append(packed), packed.size()}; }
  Packed read(Extent extent) const;

  Spill& spill_;
  Footprint footprint_;
  size_t budget_;
  Dictionary pending_;
  size_t pending_footprint_ = 0;
  // Spilt values by hash, so that the repeats of a value meet again in one bucket.
  Vector<Vector<Extent>> buckets_;
  Vector<Extent> partitions_;
  Packed only_partition_;
};

}  // namespace rinse::join
