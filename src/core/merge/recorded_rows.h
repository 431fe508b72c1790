#pragma once

#include "core/base/function_ref.h"
#include "core/base/spill.h"
#include "core/merge/entities.h"

namespace rinse::merge {

// What the last run recorded of the rows of a table, to be held against the rows that it has now.
// A row that finds its own digest is unchanged, so neither side is sorted or joined by its key.
class RecordedRows {
 public:
  void add(int64_t digest, EntityId entity, Cell key = "");
  uint64_t size() const { return rows_.size(); }

  // Says whether a row with this digest is new or changed. A digest stands for one row only.
  class Sieve {
   public:
    bool is_unknown(int64_t digest);

   private:
    friend RecordedRows;
    Sieve(uint64_t rows, uint32_t pass, uint32_t passes);
    bool is_in_pass(uint64_t digest) const {
      return passes_ == 1 || (digest >> 2) % passes_ == pass_;
    }
    // That of the digest, or else an empty one.
    uint64_t& slot_of(uint64_t digest);

    Vector<uint64_t> slots_;
    uint32_t pass_;
    uint32_t passes_;
    uint64_t unseen_ = 0;
  };

  // `scan` must put every present row through the sieve. That takes 16 bytes for a row, so if
  // memory is short it is called several times, and each sieve judges a share of the digests.
  // `missing` is shown the recorded rows that have changed or gone.
  void compare(FunctionRef<void(Sieve&)> scan, FunctionRef<void(EntityId, Cell key)> missing) const;

 private:
  Spool<spill::Entry> rows_;
};

}  // namespace rinse::merge
