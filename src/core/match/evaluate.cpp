#include "core/match/evaluate.h"

#include <algorithm>

#include "core/base/spill.h"

namespace rinse::match {
namespace {

using Labelled = std::pair<Pair, bool>;

// These two mark the labelled pairs that were found, and count all that were.
double find_in_links(const Findings& findings, std::span<const Labelled> labels,
                     Vector<bool>& is_found) {
  double all = 0;
  findings.for_each_match([&](const Match& link) {
    ++all;
    const Pair pair{link.row, link.other_row};
    size_t at =
        std::ranges::lower_bound(labels, pair, std::less<>(), &Labelled::first) - labels.begin();
    for (; at < labels.size() && labels[at].first == pair; ++at) is_found[at] = true;
  });
  return all;
}

double find_in_clusters(const Findings& findings, std::span<const Labelled> labels,
                        Vector<bool>& is_found) {
  Vector<Row> rows;
  for (const auto& [pair, same] : labels) rows.insert(rows.end(), {pair.a, pair.b});
  interruptible_sort(rows);
  Vector<uint32_t> clusters(rows.size() + 1);
  const auto place_of = [&](Row row) {
    const auto found = std::ranges::lower_bound(rows, row);
    return (found != rows.end() && *found == row ? found : rows.end()) - rows.begin();
  };
  Sorter<Pair> members;
  findings.for_each_member([&](const Member& member) {
    clusters[place_of(member.row)] = member.cluster;
    members.add({member.cluster, member.row});
  });
  for (size_t i = 0; i < labels.size(); ++i)
    is_found[i] = clusters[place_of(labels[i].first.a)] == clusters[place_of(labels[i].first.b)];

  double all = 0;
  for (auto member = members.read(); member;) {
    const uint32_t cluster = member->a;
    for (double earlier = 0; member && member->a == cluster; ++member) all += earlier++;
  }
  return all;
}

}  // namespace

Accuracy evaluate(const Findings& findings, bool two_tables, std::span<const Verdict> labels,
                  bool are_all_matches) {
  Vector<Labelled> distinct;
  for (const auto& [row, other, same] : labels) {
    if (two_tables || row != other)
      distinct.emplace_back(two_tables ? Pair{row, other} : Pair::of(row, other), same);
  }
  interruptible_sort(distinct, [](const auto& a, const auto& b) {
    return std::pair(a.first.number(), a.second) < std::pair(b.first.number(), b.second);
  });
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());

  Vector<bool> is_found(distinct.size());
  const double all_found =
      (two_tables ? find_in_links : find_in_clusters)(findings, distinct, is_found);
  Accuracy accuracy;
  for (size_t i = 0; i < distinct.size(); ++i) {
    const bool same = distinct[i].second;
    accuracy.found += is_found[i] ? 1 : 0;
    accuracy.true_pairs += same ? 1 : 0;
    accuracy.right += is_found[i] && same ? 1 : 0;
  }
  if (are_all_matches) accuracy.found = all_found;
  return accuracy;
}

}  // namespace rinse::match
