#include "core/match/cluster.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <numeric>

#include "core/base/radix_sort.h"
#include "core/base/sort.h"

namespace rinse::match {
namespace {

using Counts = tsl::robin_map<uint32_t, uint64_t, std::hash<uint32_t>, std::equal_to<>,
                              memory::Allocator<std::pair<uint32_t, uint64_t>>>;

// Leaves each pair once, with its best score, the best pair first.
void put_in_order(const Column& keys, Vector<Edge>& edges) {
  const auto before = [&](Row a, Row b) { return key_before(keys.cell(a), keys.cell(b)); };
  std::erase_if(edges, [](const Edge& edge) { return edge.row == edge.other_row; });
  for (Edge& edge : edges) {
    if (before(edge.other_row, edge.row)) std::swap(edge.row, edge.other_row);
  }
  interruptible_sort(edges, [](const Edge& a, const Edge& b) {
    return std::tie(a.row, a.other_row, b.score) < std::tie(b.row, b.other_row, a.score);
  });
  const auto same_pair = [](const Edge& a, const Edge& b) {
    return a.row == b.row && a.other_row == b.other_row;
  };
  edges.erase(std::unique(edges.begin(), edges.end(), same_pair), edges.end());
  interruptible_sort(edges, [&](const Edge& a, const Edge& b) {
    if (a.score != b.score) return a.score > b.score;
    return a.row != b.row ? before(a.row, b.row) : before(a.other_row, b.other_row);
  });
}

void join_connected(std::span<const Edge> edges, Groups& groups, Foes& foes) {
  InterruptTicker ticker;
  for (const Edge& edge : edges) {
    ticker.tick();
    const uint32_t a = groups.find(edge.row);
    const uint32_t b = groups.find(edge.other_row);
    if (a == b || foes.part(groups, a, b)) continue;
    const uint32_t kept = groups.join(a, b);
    foes.follow_join(kept, a + b - kept);
  }
}

void join_cohesive(std::span<const Edge> edges, size_t rows, Groups& groups, Foes& foes) {
  InterruptTicker ticker;
  // For each cluster, the number of edges to each other one.
  Vector<Counts> between(rows);
  for (const Edge& edge : edges) {
    ticker.tick();
    const uint32_t a = groups.find(edge.row);
    const uint32_t b = groups.find(edge.other_row);
    if (a != b) between[a][b] = ++between[b][a];
  }
  for (const Edge& edge : edges) {
    ticker.tick();
    const uint32_t a = groups.find(edge.row);
    const uint32_t b = groups.find(edge.other_row);
    if (a == b || 2 * between[a][b] < uint64_t{groups.size(a)} * groups.size(b) ||
        foes.part(groups, a, b))
      continue;
    const uint32_t kept = groups.join(a, b);
    const uint32_t gone = a + b - kept;
    foes.follow_join(kept, gone);
    for (const auto& [neighbor, count] : between[gone]) {
      ticker.tick();
      between[neighbor].erase(gone);
      if (neighbor != kept) between[neighbor][kept] = between[kept][neighbor] += count;
    }
    between[gone] = Counts();
  }
}

void join_by_source(std::span<const Edge> edges, std::span<const Code> sources, Groups& groups,
                    Foes& foes) {
  InterruptTicker ticker;
  Vector<Counts> held(sources.size());
  for (Row row = 0; row < sources.size(); ++row) {
    ticker.tick();
    if (sources[row] != null_code) held[groups.find(row)][sources[row]] = 1;
  }
  for (const Edge& edge : edges) {
    uint32_t a = groups.find(edge.row);
    uint32_t b = groups.find(edge.other_row);
    if (groups.size(a) < groups.size(b)) std::swap(a, b);
    ticker.tick(1 + held[b].size());
    const auto clashes = [&](const auto& source) { return held[a].contains(source.first); };
    if (a == b || std::any_of(held[b].begin(), held[b].end(), clashes) || foes.part(groups, a, b))
      continue;
    const uint32_t kept = groups.join(a, b);
    const uint32_t gone = a + b - kept;
    foes.follow_join(kept, gone);
    held[kept].insert(held[gone].begin(), held[gone].end());
    held[gone] = Counts();
  }
}

}  // namespace

Groups::Groups(size_t members) : parents_(members), sizes_(members, 1) {
  std::iota(parents_.begin(), parents_.end(), 0);
  next_ = parents_;
}

uint32_t Groups::find(uint32_t member) {
  while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
  return member;
}

uint32_t Groups::join(uint32_t group, uint32_t other) {
  if (group == other) return group;
  if (sizes_[group] < sizes_[other]) std::swap(group, other);
  parents_[other] = group;
  sizes_[group] += sizes_[other];
  std::swap(next_[group], next_[other]);
  return group;
}

void Foes::add(Groups& groups, uint32_t member, uint32_t other) {
  barred_[groups.find(member)].push_back(other);
  barred_[groups.find(other)].push_back(member);
}

bool Foes::part(Groups& groups, uint32_t group, uint32_t other) const {
  auto fewer = barred_.find(group);
  auto more = barred_.find(other);
  if (fewer == barred_.end() || more == barred_.end()) return false;
  if (fewer->second.size() > more->second.size()) std::swap(fewer, more);
  return std::ranges::any_of(fewer->second,
                             [&](uint32_t foe) { return groups.find(foe) == more->first; });
}

void Foes::follow_join(uint32_t kept, uint32_t gone) {
  if (auto moved = barred_.extract(gone)) {
    Vector<uint32_t>& barred = barred_[kept];
    barred.insert(barred.end(), moved.mapped().begin(), moved.mapped().end());
  }
}

Vector<uint32_t> cluster_edges(const Column& keys, Vector<Edge> edges, Algorithm algorithm,
                               std::span<const Code> sources, std::span<const Verdict> verdicts) {
  Groups groups(keys.rows());
  Foes foes;
  for (const auto& [row, other_row, same] : verdicts) {
    if (same) groups.join(groups.find(row), groups.find(other_row));
  }
  for (const auto& [row, other_row, same] : verdicts) {
    if (!same) foes.add(groups, row, other_row);
  }
  if (algorithm != Algorithm::transitive_closure || !verdicts.empty()) put_in_order(keys, edges);
  switch (algorithm) {
    case Algorithm::transitive_closure: join_connected(edges, groups, foes); break;
    case Algorithm::cohesive: join_cohesive(edges, keys.rows(), groups, foes); break;
    case Algorithm::by_source: join_by_source(edges, sources, groups, foes);
  }
  Vector<uint32_t> clusters(keys.rows());
  for (Row row = 0; row < clusters.size(); ++row) clusters[row] = groups.find(row);
  number_clusters(keys, clusters);
  return clusters;
}

void number_clusters(const Column& keys, std::span<uint32_t> clusters) {
  struct Entry {
    uint64_t start;
    Row row;
  };
  Vector<Entry> order(clusters.size());
  for (Row row = 0; row < order.size(); ++row) order[row] = {start_of_key(keys.cell(row)), row};
  radix_sort(
      order, [](const Entry& entry) { return entry.start; },
      [&](const Entry& a, const Entry& b) {
        return key_before(keys.cell(a.row), keys.cell(b.row));
      });
  Vector<uint32_t> numbers(clusters.size());
  uint32_t last = 0;
  for (const Entry& entry : order) {
    uint32_t& number = numbers[clusters[entry.row]];
    if (number == 0) number = ++last;
    clusters[entry.row] = number;
  }
}

}  // namespace rinse::match
