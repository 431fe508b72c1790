#include "core/match/candidates.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/parallel.h"
#include "core/base/radix_sort.h"
#include "core/base/sort.h"

namespace rinse::match {
namespace {

using Block = std::span<const Record>;

void pair_within(const Records& records, Block block, size_t window, Vector<Pair>& pairs) {
  InterruptTicker ticker;
  for (size_t i = 0; i < block.size(); ++i) {
    const size_t end = std::min(block.size(), i + window);
    ticker.tick(end - i);
    for (size_t j = i + 1; j < end; ++j) {
      if (records.may_pair(block[i], block[j])) pairs.push_back(Pair::of(block[i], block[j]));
    }
  }
}

// Sorts records by the values of some fields, missing ones last.
void sort_by(const Records& records, std::span<const size_t> key, Vector<Record>& block) {
  interruptible_sort(block, [&](Record a, Record b) {
    for (const size_t i : key) {
      const Code x = records.code(a, i);
      const Code y = records.code(b, i);
      if (x == y) continue;
      if (x == null_code || y == null_code) return y == null_code;
      return records.fields()[i].value(x) < records.fields()[i].value(y);
    }
    return a < b;
  });
}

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

// Pairs the records that are equal on a combination of values too rare to be shared by chance. A
// block that chance could fill is split by each further field in turn, so the keys suit each value:
// a rare surname is enough, where Smith needs a date of birth.
class Splitter {
 public:
  Splitter(const Records& records, std::span<const size_t> fields)
      : records_(records),
        fields_(fields),
        tolerated_(std::clamp(chance_pairs_per_key / records.size(), 0.05, 8.0)),
        crowded_(records.size()) {}

  // By the combinations that begin with the field at this place.
  Vector<Pair> find_pairs(size_t place) {
    const size_t index = fields_[place];
    const Field& field = records_.fields()[index];
    Vector<uint64_t> entries;
    entries.reserve(records_.size());
    for (Record record = 0; record < records_.size(); ++record) {
      const Code code = records_.code(record, index);
      if (code != null_code && field.count(code) > 1)
        entries.push_back(uint64_t{code} << 32 | record);
    }
    radix_sort(entries, [](uint64_t entry) { return entry >> 32; });
    for (auto first = entries.begin(), loaded = first; first != entries.end();) {
      const uint32_t count = field.count(*first >> 32);
      for (; loaded != entries.end() && loaded - first < count + 16; ++loaded)
        records_.prefetch(static_cast<Record>(*loaded));
      levels_[0].block.assign(first, first + count);
      settle(place, 0, count - 2);
      first += count;
    }
    return std::exchange(pairs_, {});
  }

  const Vector<bool>& crowded() const { return crowded_; }

 private:
  static constexpr size_t max_depth = 4;
  static constexpr size_t largest_block = 24;
  static constexpr size_t window = 4;
  static constexpr double chance_pairs_per_key = 30'000;
  static constexpr uint32_t none = UINT32_MAX;

  // A block whose records are equal in one field more than those of the level before.
  struct Level {
    Vector<Record> block;
    // Places in the block: the one before with the same value, and those that have such a one.
    Vector<uint32_t> previous;
    Vector<uint32_t> repeats;
    // Records with the same mark have been paired. Duplicates turn up in one field after another.
    Vector<uint32_t> marks;
    uint32_t last_mark = 0;
  };

  // `by_chance` is how many records the values shared so far would gather if they were unrelated.
  // Says whether all the block's pairs were taken.
  bool settle(size_t place, size_t depth, double by_chance) {
    Level& level = levels_[depth];
    Vector<Record>& block = level.block;
    ticker_.tick(block.size());
    if (!records_.may_pair(block.front(), block.back())) return true;
    const bool telling = by_chance <= tolerated_;
    if (telling && block.size() <= largest_block) {
      pair_within(records_, block, block.size(), pairs_);
      return true;
    }
    if (telling) {
      for (const Record record : block) crowded_[record] = true;
      sort_by(records_, fields_, block);
      pair_within(records_, block, window, pairs_);
    } else if (depth + 1 < max_depth) {
      level.marks.resize(block.size());
      std::iota(level.marks.begin(), level.marks.end(), 0);
      level.last_mark = block.size();
      for (size_t next = place + 1; next < fields_.size(); ++next) split(next, depth, by_chance);
    }
    return false;
  }

  void split(size_t place, size_t depth, double by_chance) {
    const size_t index = fields_[place];
    Level& level = levels_[depth];
    Vector<Record>& part = levels_[depth + 1].block;
    for (const uint32_t last : chain_equal_values(level, index)) {
      part.clear();
      bool paired = true;
      for (uint32_t at = last; at != none; at = level.previous[at]) {
        part.push_back(level.block[at]);
        paired &= level.marks[at] == level.marks[last];
      }
      if (paired) continue;
      std::reverse(part.begin(), part.end());
      const uint32_t count = records_.fields()[index].count(records_.code(part[0], index));
      if (!settle(place, depth + 1, by_chance * (count - 2) / records_.size())) continue;
      ++level.last_mark;
      for (uint32_t at = last; at != none; at = level.previous[at])
        level.marks[at] = level.last_mark;
    }
  }

  // Gives the last place of each repeated value. Most values stand alone in a block, and this
  // passes over them without a branch, at a fraction of a sort's cost.
  std::span<const uint32_t> chain_equal_values(Level& level, size_t index) {
    const auto size = static_cast<uint32_t>(level.block.size());
    ticker_.tick(size);
    level.previous.resize(size);
    level.repeats.resize(size);
    const size_t slots = records_.fields()[index].size() + 1;
    if (last_seen_.size() < slots) last_seen_.resize(slots);
    const auto slot_at = [&](uint32_t at) {
      return Code{records_.code(level.block[at], index) + 1};
    };
    const uint64_t start = std::exchange(clock_, clock_ + size);
    size_t repeats = 0;
    for (uint32_t at = 0; at < size; ++at) {
      const Code slot = slot_at(at);
      const uint64_t previous = std::exchange(last_seen_[slot], start + at) - start;
      level.previous[at] = std::min<uint64_t>(previous, none);
      level.repeats[repeats] = at;
      repeats += static_cast<size_t>(previous < size) & static_cast<size_t>(slot != 0);
    }
    size_t lasts = 0;
    for (const uint32_t at : std::span(level.repeats).first(repeats)) {
      level.repeats[lasts] = at;
      lasts += last_seen_[slot_at(at)] == start + at ? 1 : 0;
    }
    return std::span(level.repeats).first(lasts);
  }

  const Records& records_;
  std::span<const size_t> fields_;
  double tolerated_;
  Vector<Pair> pairs_;
  Vector<bool> crowded_;
  std::array<Level, max_depth> levels_;
  // The clock counts the values that have been looked at. Slot 0 is for NULL, the rest for codes.
  Vector<uint64_t> last_seen_;
  uint64_t clock_ = 1;
  InterruptTicker ticker_;
};

Vector<Record> all_records(const Records& records) {
  Vector<Record> all(records.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// The fields that tell records apart best, the best first.
std::vector<size_t> telling_fields(const Records& records) {
  constexpr size_t most = 12;
  const std::vector<Field>& fields = records.fields();
  std::vector<size_t> order;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].size() > 1 && !looks_within(fields[i].method())) order.push_back(i);
  }
  std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) {
    return fields[a].collision_rate() < fields[b].collision_rate();
  });
  order.resize(std::min(order.size(), most));
  return order;
}

void add_learned(const Records& records, Vector<Pair>& pairs, Vector<bool>& crowded) {
  constexpr double most_to_compare_in_full = 20'000;
  if (records.possible_pairs() <= most_to_compare_in_full)
    return pair_within(records, all_records(records), records.size(), pairs);

  const std::vector<size_t> fields = telling_fields(records);
  std::vector<Splitter> splitters(parallel::threads(), Splitter(records, fields));
  std::vector<Vector<Pair>> found(parallel::threads());
  parallel::for_each(fields.size(), [&](size_t place, size_t thread) {
    report_progress("finding candidates", place, fields.size());
    absorb(found[thread], splitters[thread].find_pairs(place));
  });
  for (Vector<Pair>& some : found) absorb(pairs, std::move(some));
  for (const Splitter& splitter : splitters) {
    for (Record record = 0; record < records.size(); ++record) {
      if (splitter.crowded()[record]) crowded[record] = true;
    }
  }
  absorb(pairs, nearest_neighbors(records));
}

// A user's key. Within a block that is too large, the other fields decide who is a neighbour.
Vector<Pair> pairs_in_blocks(const Records& records, const std::vector<size_t>& key,
                             Vector<bool>& crowded) {
  constexpr size_t largest_block = 1000;
  constexpr size_t window = 20;
  Vector<Record> order = all_records(records);
  std::erase_if(order, [&](Record record) {
    return std::any_of(key.begin(), key.end(),
                       [&](size_t i) { return records.code(record, i) == null_code; });
  });
  std::vector<size_t> longer_key = key;
  for (const size_t i : telling_fields(records)) longer_key.push_back(i);
  sort_by(records, longer_key, order);

  Vector<Pair> pairs;
  for (size_t first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && records.equal_on({order[first], order[end]}, key)) ++end;
    const Block block = Block(order).subspan(first, end - first);
    const bool too_large = block.size() > largest_block;
    pair_within(records, block, too_large ? window : block.size(), pairs);
    for (const Record record : too_large ? block : Block()) crowded[record] = true;
  }
  return pairs;
}

}  // namespace

Candidates find_candidates(const Records& records, const Blocking& blocking) {
  Candidates candidates;
  Vector<bool> crowded(records.size());
  if (blocking.learned) add_learned(records, candidates.pairs, crowded);

  for (const auto* keys : {&blocking.exact_keys, &blocking.blocking_keys}) {
    for (const Blocking::Key& key : *keys)
      absorb(candidates.pairs, pairs_in_blocks(records, records.fields_of(key), crowded));
  }
  for (const Blocking::Pass& pass : blocking.sorted_neighborhood) {
    Vector<Record> order = all_records(records);
    const std::vector<size_t> key = records.fields_of(pass.key);
    std::erase_if(order, [&](Record record) { return records.code(record, key[0]) == null_code; });
    sort_by(records, key, order);
    Vector<Pair> near;
    pair_within(records, order, pass.window, near);
    absorb(candidates.pairs, std::move(near));
  }
  candidates.crowded_records = std::count(crowded.begin(), crowded.end(), true);
  return candidates;
}

}  // namespace rinse::match
