#include "core/column/dictionary.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "core/base/error.h"
#include "core/base/sort.h"
#include "core/column/hash.h"

// The table is written out here because no library's map can prefetch a batch of lookups, and
// cache misses are most of what reading a large column costs.
namespace rinse {
namespace {

[[gnu::flatten]] inline uint32_t short_hash(std::string_view value) {
  return static_cast<uint32_t>(hash(value));
}

template <typename Word>
bool same_ends(const char* a, const char* b, size_t size) {
  const auto word = [](const char* at) {
    Word bits = 0;
    std::memcpy(&bits, at, sizeof bits);
    return bits;
  };
  const size_t last = size - sizeof(Word);
  return word(a) == word(b) && word(a + last) == word(b + last);
}

// memcmp reads 32 bytes at once, and so waits for a cache line that a short value is not in.
inline bool same(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  if (a.size() > 16 || a.size() < 2) return a == b;
  if (a.size() >= 8) return same_ends<uint64_t>(a.data(), b.data(), a.size());
  if (a.size() >= 4) return same_ends<uint32_t>(a.data(), b.data(), a.size());
  return same_ends<uint16_t>(a.data(), b.data(), a.size());
}

}  // namespace

inline size_t Dictionary::slot_of(std::string_view value, uint32_t hash) const {
  const size_t mask = slots_.size() - 1;
  for (size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot slot = slots_[at];
    if (slot.code == null_code || (slot.hash == hash && same(entries_[slot.code].value, value))) {
      return at;
    }
  }
}

inline Code Dictionary::insert(std::string_view value, uint32_t hash, uint64_t count) {
  Slot& slot = slots_[slot_of(value, hash)];
  if (slot.code == null_code) {
    entries_.push_back({arena_.copy(value), count});
    slot = {hash, size() - 1};
  } else {
    entries_[slot.code].count += count;
  }
  return slot.code;
}

void Dictionary::make_room(size_t more) {
  const size_t needed = 2 * (entries_.size() + more);
  if (needed <= slots_.size()) return;
  if (needed > size_t{1} << 32) {
    throw Error(sqlstate::program_limit_exceeded, "a column has over 2147483648 distinct values",
                "Work on a sample or a part of the table.");
  }
  Vector<Slot> grown(std::bit_ceil(needed));
  const size_t mask = grown.size() - 1;
  InterruptTicker ticker;
  // Whether a slot is taken cannot be predicted, so the taken ones are gathered without a branch.
  std::array<Slot, 64> taken;
  for (size_t start = 0; start < slots_.size(); start += taken.size()) {
    size_t count = 0;
    for (size_t i = start; i < std::min(start + taken.size(), slots_.size()); ++i) {
      taken[count] = slots_[i];
      count += slots_[i].code != null_code ? 1 : 0;
    }
    for (const Slot slot : std::span(taken).first(count)) {
      size_t at = slot.hash & mask;
      while (grown[at].code != null_code) at = (at + 1) & mask;
      grown[at] = slot;
    }
    ticker.tick(taken.size());
  }
  slots_.swap(grown);
}

Code Dictionary::add(std::string_view value, uint64_t count) {
  make_room(1);
  return insert(value, short_hash(value), count);
}

// A lookup reads a slot, then its entry, then the entry's bytes. Each step is taken some cells
// ahead of the next, so that the cache misses overlap with each other and with the work.
void Dictionary::add(std::span<const Cell> cells, std::span<Code> codes) {
  constexpr size_t lead = 12;
  constexpr size_t most_cached_slots = 4096;
  constexpr size_t longest_run = 1024;
  std::array<uint32_t, longest_run> hashes;
  std::array<uint32_t, longest_run> places;
  for (size_t count = 0; !cells.empty();
       cells = cells.subspan(count), codes = codes.subspan(count)) {
    count = std::min(cells.size(), std::clamp<size_t>(size() / 2, 128, longest_run));
    make_room(count);
    if (slots_.size() <= most_cached_slots) {
      for (size_t i = 0; i < count; ++i) {
        codes[i] = is_null(cells[i]) ? null_code : insert(cells[i], short_hash(cells[i]), 1);
      }
      continue;
    }
    Slot* const slots = slots_.data();
    const size_t mask = slots_.size() - 1;
    // An index that would be negative is huge.
    for (size_t step = 0; step < count + 3 * lead; ++step) {
      if (step < count) {
        hashes[step] = short_hash(cells[step]);
        memory::prefetch(&slots[hashes[step] & mask]);
      }
      if (const size_t i = step - lead; i < count) {
        size_t at = hashes[i] & mask;
        while ((slots[at].hash != hashes[i]) & (slots[at].code != null_code)) at = (at + 1) & mask;
        places[i] = at;
        if (slots[at].code != null_code) memory::prefetch(&entries_[slots[at].code]);
      }
      if (const size_t i = step - 2 * lead; i < count && slots[places[i]].code != null_code) {
        memory::prefetch(entries_[slots[places[i]].code].value.data());
      }
      const size_t i = step - 3 * lead;
      if (i >= count) continue;
      const Code code = slots[places[i]].code;
      if (is_null(cells[i])) {
        codes[i] = null_code;
      } else if (code == null_code) {
        entries_.push_back({arena_.copy(cells[i]), 1});
        codes[i] = size() - 1;
        slots[places[i]] = {hashes[i], size() - 1};
      } else if (same(entries_[code].value, cells[i])) {
        ++entries_[code].count;
        codes[i] = code;
      } else {
        codes[i] = insert(cells[i], hashes[i], 1);
      }
    }
  }
}

std::optional<Code> Dictionary::find(std::string_view value) const {
  if (slots_.empty()) return std::nullopt;
  const Code code = slots_[slot_of(value, short_hash(value))].code;
  return code == null_code ? std::nullopt : std::optional(code);
}

size_t Dictionary::bytes() const {
  return arena_.bytes() + entries_.capacity() * sizeof(Entry) + slots_.capacity() * sizeof(Slot);
}

Vector<Code> Dictionary::codes_by_count() const {
  Vector<Code> codes(size());
  std::iota(codes.begin(), codes.end(), 0);
  interruptible_sort(codes, [&](Code a, Code b) {
    return count(a) != count(b) ? count(a) > count(b) : value(a) < value(b);
  });
  return codes;
}

}  // namespace rinse
