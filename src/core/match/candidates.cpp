#include "core/match/candidates.h"

#include <algorithm>
#include <numeric>

#include "core/base/parallel.h"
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

// Pairs the records that are equal on a combination of values too rare to be shared by chance. A
// block that chance could fill is split by each further field in turn, so the keys suit each value:
// a rare surname is enough, where Smith needs a date of birth.
class Splitter {
 public:
  Splitter(const Records& records, std::span<const size_t> fields, Vector<Pair>& pairs,
           Vector<bool>& crowded)
      : records_(records),
        fields_(fields),
        pairs_(pairs),
        crowded_(crowded),
        tolerated_(std::clamp(chance_pairs_per_key / records.size(), 0.05, 8.0)) {}

  // `by_chance` is how many records the values shared so far would gather if they were unrelated.
  void split(Block block, size_t place, size_t depth, double by_chance) {
    const size_t field_index = fields_[place];
    const Field& field = records_.fields()[field_index];
    Vector<uint64_t>& entries = entries_[depth];
    entries.clear();
    for (const Record record : block) {
      const Code code = records_.code(record, field_index);
      if (code != null_code && field.count(code) > 1)
        entries.push_back(uint64_t{code} << 32 | record);
    }
    ticker_.tick(block.size());
    interruptible_sort(entries);

    Vector<Record>& part = parts_[depth];
    for (size_t first = 0, end = 0; first < entries.size(); first = end) {
      const auto code = static_cast<Code>(entries[first] >> 32);
      while (end < entries.size() && entries[end] >> 32 == code) ++end;
      if (end - first < 2) continue;
      part.assign(entries.begin() + first, entries.begin() + end);
      if (!records_.may_pair(part.front(), part.back())) continue;
      settle(part, place, depth, by_chance * (field.count(code) - 2) / records_.size());
    }
  }

 private:
  static constexpr size_t max_depth = 4;
  static constexpr size_t largest_block = 24;
  static constexpr size_t window = 4;
  static constexpr double chance_pairs_per_key = 30'000;

  void settle(Vector<Record>& block, size_t place, size_t depth, double by_chance) {
    const bool telling = by_chance <= tolerated_;
    if (telling && block.size() <= largest_block) {
      pair_within(records_, block, block.size(), pairs_);
    } else if (telling) {
      for (const Record record : block) crowded_[record] = true;
      sort_by(records_, fields_, block);
      pair_within(records_, block, window, pairs_);
    } else if (depth + 1 < max_depth) {
      for (size_t next = place + 1; next < fields_.size(); ++next)
        split(block, next, depth + 1, by_chance);
    }
  }

  const Records& records_;
  std::span<const size_t> fields_;
  Vector<Pair>& pairs_;
  Vector<bool>& crowded_;
  double tolerated_;
  std::array<Vector<uint64_t>, max_depth> entries_;
  std::array<Vector<Record>, max_depth> parts_;
  InterruptTicker ticker_;
};

Vector<Record> all_records(const Records& records) {
  Vector<Record> all(records.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// Merges `more` into the sorted pairs, so that repeats never pile up.
void absorb(Vector<Pair>& pairs, Vector<Pair>& more) {
  const auto before = [](Pair x, Pair y) {
    return (uint64_t{x.a} << 32 | x.b) < (uint64_t{y.a} << 32 | y.b);
  };
  interruptible_sort(more, before);
  more.erase(std::unique(more.begin(), more.end()), more.end());
  Vector<Pair> merged;
  merged.reserve(pairs.size() + more.size());
  std::set_union(pairs.begin(), pairs.end(), more.begin(), more.end(), std::back_inserter(merged),
                 before);
  pairs = std::move(merged);
  more = {};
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
  const Vector<Record> all = all_records(records);
  Vector<Pair> more;
  if (records.possible_pairs() <= most_to_compare_in_full) {
    pair_within(records, all, all.size(), more);
    return absorb(pairs, more);
  }

  const std::vector<size_t> fields = telling_fields(records);
  const size_t team = parallel::threads();
  std::vector<Vector<bool>> crowded_for(team, crowded);
  std::vector<Vector<Pair>> found(team);
  for (size_t first = 0; first < fields.size(); first += team) {
    report_progress("finding candidates", first, fields.size());
    parallel::for_each(std::min(team, fields.size() - first), [&](size_t task, size_t /*thread*/) {
      Splitter(records, fields, found[task], crowded_for[task])
          .split(all, first + task, 0, records.size());
    });
    for (Vector<Pair>& some : found) absorb(pairs, some);
  }
  for (const Vector<bool>& marks : crowded_for) {
    for (Record record = 0; record < records.size(); ++record)
      crowded[record] = crowded[record] || marks[record];
  }
  add_nearest_neighbors(records, more);
  absorb(pairs, more);
}

// A user's key. Within a block that is too large, the other fields decide who is a neighbour.
void add_blocks(const Records& records, const std::vector<size_t>& key, Vector<Pair>& pairs,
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

  for (size_t first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && records.equal_on({order[first], order[end]}, key)) ++end;
    const Block block = Block(order).subspan(first, end - first);
    const bool too_large = block.size() > largest_block;
    pair_within(records, block, too_large ? window : block.size(), pairs);
    for (const Record record : too_large ? block : Block()) crowded[record] = true;
  }
}

}  // namespace

Candidates find_candidates(const Records& records, const Blocking& blocking) {
  Candidates candidates;
  Vector<bool> crowded(records.size());
  if (blocking.learned) add_learned(records, candidates.pairs, crowded);

  Vector<Pair> more;
  for (const auto* keys : {&blocking.exact_keys, &blocking.blocking_keys}) {
    for (const Blocking::Key& key : *keys) {
      add_blocks(records, records.fields_of(key), more, crowded);
      absorb(candidates.pairs, more);
    }
  }
  for (const Blocking::Pass& pass : blocking.sorted_neighborhood) {
    Vector<Record> order = all_records(records);
    const std::vector<size_t> key = records.fields_of(pass.key);
    std::erase_if(order, [&](Record record) { return records.code(record, key[0]) == null_code; });
    sort_by(records, key, order);
    pair_within(records, order, pass.window, more);
    absorb(candidates.pairs, more);
  }
  candidates.crowded_records = std::count(crowded.begin(), crowded.end(), true);
  return candidates;
}

}  // namespace rinse::match
