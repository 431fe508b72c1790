#include "core/join/search.h"

#include <algorithm>

namespace rinse::join {

Search::Search(const Texts& others, std::optional<size_t> top)
    : others_(others), top_(top), seen_(others.size() / 64 + 1) {}

void Search::start(Id probe, double least_merit, Id end, std::optional<Id> itself) {
  probe_ = probe;
  least_merit_ = least_merit;
  end_ = end;
  first_match_ = matches_.size();
  for (const uint32_t word : seen_words_) seen_[word] = 0;
  seen_words_.clear();
  if (itself) visit(*itself);
}

void Search::keep(Match match) {
  matches_.push_back(match);
  if (!top_) return;
  const auto is_better = [&](const Match& a, const Match& b) {
    return a.merit != b.merit ? a.merit > b.merit : others_.value(a.other) < others_.value(b.other);
  };
  const auto heap = std::span(matches_).subspan(first_match_);
  std::ranges::push_heap(heap, is_better);
  if (heap.size() > *top_) {
    std::ranges::pop_heap(heap, is_better);
    matches_.pop_back();
  }
  if (heap.size() >= *top_) least_merit_ = heap.front().merit;
}

}  // namespace rinse::join
