#include "core/merge/recorded_rows.h"

#include "core/base/host.h"

namespace rinse::merge {
namespace {

// The two lowest bits of a slot, in place of the digest's own.
constexpr uint64_t is_recorded = 1;
constexpr uint64_t is_seen = 2;
constexpr uint64_t slots_for_a_row = 2;

}  // namespace

void RecordedRows::add(int64_t digest, EntityId entity, Cell key) {
  rows_.add({static_cast<uint64_t>(digest),
             key,
             {reinterpret_cast<const char*>(&entity), sizeof entity}});
}

RecordedRows::Sieve::Sieve(uint64_t rows, uint32_t pass, uint32_t passes)
    : slots_(slots_for_a_row * rows + 1), pass_(pass), passes_(passes) {}

uint64_t& RecordedRows::Sieve::slot_of(uint64_t digest) {
  size_t at = (digest >> 32) * slots_.size() >> 32;
  while (slots_[at] != 0 && slots_[at] >> 2 != digest >> 2)
    at = at + 1 == slots_.size() ? 0 : at + 1;
  return slots_[at];
}

bool RecordedRows::Sieve::is_unknown(int64_t digest) {
  if (!is_in_pass(digest)) return false;
  uint64_t& slot = slot_of(digest);
  if (slot == 0 || (slot & is_seen) != 0) return true;
  slot |= is_seen;
  --unseen_;
  return false;
}

void RecordedRows::compare(FunctionRef<void(Sieve&)> scan,
                           FunctionRef<void(EntityId, Cell)> missing) const {
  const size_t room =
      std::clamp<size_t>(memory::available() / 2, spill::block_bytes, size_t{1} << 34);
  const auto passes = static_cast<uint32_t>(1 + size() * slots_for_a_row * sizeof(uint64_t) / room);
  InterruptTicker ticker;
  for (uint32_t pass = 0; pass < passes; ++pass) {
    Sieve sieve(size() / passes + 1, pass, passes);
    for (auto row = rows_.read(); row; ++row, ticker.tick()) {
      if (!sieve.is_in_pass(row->prefix)) continue;
      // Only digests that someone has edited can be so uneven. Their rows then count as changed.
      if (++sieve.unseen_ < sieve.slots_.size())
        sieve.slot_of(row->prefix) = (row->prefix & ~is_seen) | is_recorded;
    }
    scan(sieve);
    if (sieve.unseen_ == 0) continue;
    for (auto row = rows_.read(); row; ++row, ticker.tick()) {
      if (!sieve.is_in_pass(row->prefix) || (sieve.slot_of(row->prefix) & is_seen) != 0) continue;
      std::string_view payload = row->payload;
      missing(spill::take<EntityId>(payload), row->key);
    }
  }
}

}  // namespace rinse::merge
