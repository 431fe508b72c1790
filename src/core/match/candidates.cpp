#include "core/match/candidates.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/base/parallel.h"
#include "core/base/radix_sort.h"

namespace rinse::match {
namespace {

struct Entry {
  uint64_t key;
  Record record;
};

// Merges `more` into the sorted pairs, so that repeats never pile up.
void absorb(Vector<Pair>& pairs, Vector<Pair> more) {
  if (more.empty()) return;
  if (!std::is_sorted(more.begin(), more.end()))
    radix_sort(more, [](Pair pair) { return pair.number(); });
  more.erase(std::unique(more.begin(), more.end()), more.end());
  Vector<Pair> merged;
  merged.reserve(pairs.size() + more.size());
  std::set_union(pairs.begin(), pairs.end(), more.begin(), more.end(), std::back_inserter(merged));
  pairs = std::move(merged);
}

// Most keys are one record's alone. Two bits for each hash drop nearly all of those unsorted.
void drop_lone_keys(Vector<Entry>& entries) {
  const int bits = static_cast<int>(std::bit_width(entries.size() + 4)) + 3;
  Vector<std::array<uint32_t, 2>> seen((size_t{1} << bits) / 32);
  const auto place = [&](const Entry& entry) {
    const uint64_t slot = entry.key >> (64 - bits);
    return std::pair(&seen[slot / 32], uint32_t{1} << slot % 32);
  };
  for (const Entry& entry : entries) {
    const auto [times, bit] = place(entry);
    (*times)[1] |= (*times)[0] & bit;
    (*times)[0] |= bit;
  }
  size_t kept = 0;
  for (const Entry entry : entries) {
    const auto [times, bit] = place(entry);
    entries[kept] = entry;
    kept += ((*times)[1] & bit) != 0 ? 1 : 0;
  }
  entries.resize(kept);
}

// One thread's share of the work.
class Pairing {
 public:
  Pairing(const Records& records, const Keys& keys)
      : records_(records), keys_(keys), blocks_(records.size()) {}

  void add_pass(size_t pass) {
    Vector<Entry> entries;
    entries.reserve(records_.size());
    std::vector<uint64_t> own;
    for (Record record = 0; record < records_.size(); ++record) {
      ticker_.tick(4);
      own.clear();
      keys_.add(pass, record, own);
      for (const uint64_t key : own) entries.push_back({key, record});
      blocks_[record].all += own.size();
    }
    drop_lone_keys(entries);
    radix_sort(
        entries, [](const Entry& entry) { return entry.key >> 42; },
        [](const Entry& a, const Entry& b) {
          return std::tie(a.key, a.record) < std::tie(b.key, b.record);
        });
    for (size_t at = 0; at < entries.size();) {
      const uint64_t key = entries[at].key;
      block_.clear();
      for (; at < entries.size() && entries[at].key == key; ++at) {
        if (block_.empty() || block_.back() != entries[at].record)
          block_.push_back(entries[at].record);
      }
      if (block_.size() > 1) add_block(key);
    }
  }

  void add_neighborhood(const Blocking::Pass& pass) {
    const std::vector<size_t> key = records_.fields_of(pass.key);
    block_.clear();
    for (Record record = 0; record < records_.size(); ++record) {
      if (records_.code(record, key[0]) != null_code) block_.push_back(record);
    }
    sort_block([&](Record record) { return neighborhood_order(records_, key, record); });
    pair_neighbours(pass.window);
  }

  Vector<Pair> take_pairs() {
    absorb(sorted_, std::exchange(pairs_, {}));
    return std::move(sorted_);
  }

  // How many blocks each record is in.
  struct Blocks {
    uint16_t all = 0;
    uint16_t crowded = 0;
  };
  const Vector<Blocks>& blocks() const { return blocks_; }

 private:
  void add_block(uint64_t key) {
    const auto firsts =
        static_cast<size_t>(std::ranges::lower_bound(block_, records_.split()) - block_.begin());
    if (Keys::is_crowded(key, keys_.largest_block(), records_.two_tables(), firsts,
                         block_.size())) {
      for (const Record record : block_) ++blocks_[record].crowded;
      sort_block([&](Record record) { return keys_.order_in(key, record); });
      return pair_neighbours(Keys::window(key));
    }
    for (size_t i = 0; i < firsts; ++i) {
      for (size_t j = records_.two_tables() ? firsts : i + 1; j < block_.size(); ++j)
        add({block_[i], block_[j]});
    }
  }

  void sort_block(FunctionRef<std::string(Record)> order_of) {
    Arena texts;
    Vector<std::pair<std::string_view, Record>> order;
    for (const Record record : block_) {
      ticker_.tick(16);
      order.emplace_back(texts.copy(order_of(record)), record);
    }
    interruptible_sort(order);
    std::ranges::transform(order, block_.begin(), [](const auto& entry) { return entry.second; });
  }

  void pair_neighbours(size_t window) {
    for (size_t i = 0; i < block_.size(); ++i) {
      for (size_t j = i + 1; j < std::min(block_.size(), i + window); ++j) {
        if (records_.may_pair(block_[i], block_[j])) add(Pair::of(block_[i], block_[j]));
      }
    }
  }

  void add(Pair pair) {
    ticker_.tick();
    pairs_.push_back(pair);
    if (pairs_.size() > std::max<size_t>(sorted_.size(), 1 << 20))
      absorb(sorted_, std::exchange(pairs_, {}));
  }

  const Records& records_;
  const Keys& keys_;
  Vector<Record> block_;
  Vector<Pair> pairs_;
  Vector<Pair> sorted_;
  Vector<Blocks> blocks_;
  InterruptTicker ticker_;
};

}  // namespace

Candidates find_candidates(const Records& records, const Model& model) {
  const Keys keys(records, model);
  std::vector<Pairing> pairings(parallel::threads(), Pairing(records, keys));
  parallel::for_each(keys.passes(), [&](size_t pass, size_t thread) {
    report_progress("finding candidates", pass, keys.passes());
    pairings[thread].add_pass(pass);
  });
  for (const Blocking::Pass& pass : model.blocking.sorted_neighborhood)
    pairings[0].add_neighborhood(pass);

  Candidates candidates;
  for (Pairing& pairing : pairings) absorb(candidates.pairs, pairing.take_pairs());
  for (Record record = 0; record < records.size(); ++record) {
    int all = 0;
    int crowded = 0;
    for (const Pairing& pairing : pairings) {
      all += pairing.blocks()[record].all;
      crowded += pairing.blocks()[record].crowded;
    }
    candidates.crowded_records += all > 0 && crowded == all ? 1 : 0;
  }
  return candidates;
}

}  // namespace rinse::match
