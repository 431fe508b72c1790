#include "core/discover/column_sets.h"

#include <algorithm>

#include "core/base/host.h"

// The minimal sets are the minimal hitting sets of the needs. They are enumerated by Murakami and
// Uno's MMCS while the needs are still being learnt, as in HPIValid and FDHits: only a set that
// meets every known need is tested, and a failed test teaches new ones.
//
// A set is dropped when one of its columns is not the only one to meet some known need. That is
// safe although needs are missing: the set without that column lies in an earlier branch, and a
// finished branch has learnt a need against each of its sets that falls short.
namespace rinse::discover {
namespace {

// A bit for each need.
using NeedBits = Vector<uint64_t>;

class Search {
 public:
  Search(Property& property, std::span<const uint32_t> candidates, size_t columns, size_t max_size,
         FunctionRef<void(std::span<const uint32_t>)> found)
      : property_(property),
        candidates_(candidates),
        max_size_(std::min(max_size, candidates.size())),
        found_(found),
        open_(columns),
        met_by_(columns),
        levels_(max_size_ + 1) {
    for (const uint32_t column : candidates) open_.add(column);
  }

  void explore() {
    const ColumnSet* need = tightest_unmet_need();
    if (need == nullptr) {
      if (test()) return found_(chosen_);
      need = tightest_unmet_need();
    }
    if (chosen_.size() == max_size_) return;

    std::vector<uint32_t> branches;
    for (const uint32_t column : candidates_) {
      if (need->has(column) && open_.has(column)) branches.push_back(column);
    }
    for (const uint32_t column : branches) open_.remove(column);
    for (const uint32_t column : branches) {
      choose(column);
      if (each_chosen_is_needed()) explore();
      chosen_.pop_back();
      open_.add(column);
    }
  }

 private:
  // The needs that the first few chosen columns meet at all, and more than once.
  struct Level {
    NeedBits met;
    NeedBits met_twice;
  };

  void choose(uint32_t column) {
    chosen_.push_back(column);
    update_level(chosen_.size(), 0);
    ticker_.tick(16 + levels_[0].met.size());
  }

  void update_level(size_t depth, size_t first_word) {
    const size_t words = (needs_.size() + 63) / 64;
    Level& level = levels_[depth];
    level.met.resize(words);
    level.met_twice.resize(words);
    if (depth == 0) return;
    const Level& above = levels_[depth - 1];
    const NeedBits& newly_met = met_by_[chosen_[depth - 1]];
    for (size_t i = first_word; i < words; ++i) {
      level.met[i] = above.met[i] | newly_met[i];
      level.met_twice[i] = above.met_twice[i] | (above.met[i] & newly_met[i]);
    }
  }

  bool each_chosen_is_needed() const {
    const NeedBits& twice = levels_[chosen_.size()].met_twice;
    return std::all_of(chosen_.begin(), chosen_.end() - 1, [&](uint32_t column) {
      for (size_t i = 0; i < twice.size(); ++i) {
        if ((met_by_[column][i] & ~twice[i]) != 0) return true;
      }
      return false;
    });
  }

  // The one that leaves the fewest branches.
  const ColumnSet* tightest_unmet_need() {
    const NeedBits& met = levels_[chosen_.size()].met;
    const ColumnSet* tightest = nullptr;
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < met.size(); ++i) {
      for (uint64_t unmet = ~met[i]; unmet != 0; unmet &= unmet - 1) {
        const size_t index = 64 * i + std::countr_zero(unmet);
        if (index >= needs_.size()) break;
        ticker_.tick();
        const size_t branches = needs_[index].shared_with(open_);
        if (branches >= fewest) continue;
        fewest = branches;
        tightest = &needs_[index];
        if (fewest <= 1 || chosen_.size() == max_size_) return tightest;
      }
    }
    return tightest;
  }

  bool test() {
    std::vector<ColumnSet> learnt;
    if (property_.holds(chosen_, learnt)) return true;
    const size_t first_word = needs_.size() / 64;
    for (ColumnSet& need : learnt) {
      const size_t index = needs_.size();
      for (const uint32_t column : candidates_) {
        met_by_[column].resize(index / 64 + 1);
        if (need.has(column)) met_by_[column].back() |= uint64_t{1} << index % 64;
      }
      needs_.push_back(std::move(need));
    }
    for (size_t depth = 0; depth <= chosen_.size(); ++depth) update_level(depth, first_word);
    return false;
  }

  Property& property_;
  std::span<const uint32_t> candidates_;
  size_t max_size_;
  FunctionRef<void(std::span<const uint32_t>)> found_;

  std::vector<uint32_t> chosen_;
  // The columns that this branch may still choose.
  ColumnSet open_;
  Vector<ColumnSet> needs_;
  std::vector<NeedBits> met_by_;
  std::vector<Level> levels_;
  InterruptTicker ticker_;
};

}  // namespace

void find_minimal_sets(Property& property, std::span<const uint32_t> candidates, size_t columns,
                       size_t max_size, FunctionRef<void(std::span<const uint32_t>)> found) {
  Search(property, candidates, columns, max_size, found).explore();
}

}  // namespace rinse::discover
