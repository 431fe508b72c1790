#pragma once

#include <optional>
#include <span>

#include "core/join/texts.h"

namespace rinse::join {

struct Match {
  Id probe;
  Id other;
  double merit;
};

// One thread's searches among some texts: the state of the current one, and the matches of all.
// Aligned so that two threads' searches do not share a cache line.
class alignas(64) Search {
 public:
  Search(const Texts& others, std::optional<size_t> top);

  // Only texts before `end` can match, and not `itself`.
  void start(Id probe, double least_merit, Id end, std::optional<Id> itself = {});

  Id probe() const { return probe_; }
  Id end() const { return end_; }
  // It rises once the top places are taken.
  double least_merit() const { return least_merit_; }

  // Whether a candidate is new to this search. Filters may come upon one several times.
  bool visit(Id other) {
    uint64_t& word = seen_[other / 64];
    const uint64_t bit = uint64_t{1} << other % 64;
    if ((word & bit) != 0) return false;
    if (word == 0) seen_words_.push_back(other / 64);
    word |= bit;
    return true;
  }

  void offer(Id other, double merit) {
    if (merit >= least_merit_) keep({probe_, other, merit});
  }

  std::span<const Match> matches() const { return matches_; }
  void forget_matches() { matches_.clear(); }

 private:
  void keep(Match match);

  const Texts& others_;
  std::optional<size_t> top_;
  Id probe_ = 0;
  Id end_ = 0;
  double least_merit_ = 0;
  Vector<uint64_t> seen_;
  Vector<uint32_t> seen_words_;
  Vector<Match> matches_;
  // Where the current search's matches begin. With `top` they are a heap, the worst first.
  size_t first_match_ = 0;
};

// Finds, among the texts that it was built on, all that meet a condition. Threads share one.
class Finder {
 public:
  virtual ~Finder() = default;
  virtual void find(Search& search) const = 0;
};

}  // namespace rinse::join
