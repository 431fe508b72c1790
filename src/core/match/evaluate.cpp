#include "core/match/evaluate.h"

#include <algorithm>

#include "core/base/sort.h"

namespace rinse::match {

Accuracy evaluate(const Matcher& matcher, bool two_tables, std::span<const Verdict> labels,
                  bool are_all_matches) {
  Vector<std::pair<Pair, bool>> distinct;
  for (const auto& [row, other, same] : labels) {
    if (two_tables || row != other)
      distinct.emplace_back(two_tables ? Pair{row, other} : Pair::of(row, other), same);
  }
  interruptible_sort(distinct, [](const auto& a, const auto& b) {
    return std::pair(a.first.number(), a.second) < std::pair(b.first.number(), b.second);
  });
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());

  double all_found = 0;
  Vector<Pair> links;
  Vector<uint32_t> clusters;
  if (two_tables) {
    matcher.for_each_match([&](const ScoredPair& link) {
      links.push_back({link.row, link.other_row});
    });
    interruptible_sort(links);
    all_found = static_cast<double>(links.size());
  } else {
    clusters = matcher.clusters().numbers;
    Vector<uint32_t> sizes(clusters.size() + 1);
    for (const uint32_t cluster : clusters) all_found += sizes[cluster]++;
  }

  Accuracy accuracy;
  InterruptTicker ticker;
  for (const auto& [pair, same] : distinct) {
    ticker.tick();
    const bool found = two_tables ? std::binary_search(links.begin(), links.end(), pair)
                                  : clusters[pair.a] == clusters[pair.b];
    accuracy.found += found ? 1 : 0;
    accuracy.true_pairs += same ? 1 : 0;
    accuracy.right += found && same ? 1 : 0;
  }
  if (are_all_matches) accuracy.found = all_found;
  return accuracy;
}

}  // namespace rinse::match
