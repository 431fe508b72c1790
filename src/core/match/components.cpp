// Connected components of a graph that need not fit in memory. Those of the first half of the edges
// are found, and each is contracted to one node in the second half, whose components are found
// next.
#include "core/match/components.h"

#include "core/match/cluster.h"

namespace rinse::match {
namespace {

// Pairs of a node and the root of its component, by node. Roots are left out.
using Roots = Spool<Pair>;

// For nodes that are asked about in their order.
class RootFinder {
 public:
  explicit RootFinder(const Roots& roots) : next_(roots.read()) {}
  Record operator()(Record node) {
    while (next_ && next_->a < node) ++next_;
    return next_ && next_->a == node ? next_->b : node;
  }

 private:
  Roots::Reader next_;
};

// Turns each pair (a, b) into (b, the root of a).
Sorter<Pair> turned_to_roots(Sorter<Pair> pairs, const Roots& roots, size_t room) {
  Sorter<Pair> turned(room);
  RootFinder root_of(roots);
  for (auto pair = pairs.read(); pair; ++pair) turned.add({pair->b, root_of(pair->a)});
  return turned;
}

Roots roots_in_memory(Spool<Pair>::Reader& edge, uint64_t count) {
  Vector<Pair> edges;
  Vector<Record> nodes;
  edges.reserve(count);
  nodes.reserve(2 * count);
  for (; edges.size() < count; ++edge) {
    edges.push_back(*edge);
    nodes.insert(nodes.end(), {edge->a, edge->b});
  }
  radix_sort(nodes, [](Record node) { return node; });
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  Groups groups(nodes.size());
  const auto group_of = [&](Record node) {
    return groups.find(std::ranges::lower_bound(nodes, node) - nodes.begin());
  };
  InterruptTicker ticker;
  for (const Pair pair : edges) {
    ticker.tick(8);
    groups.join(group_of(pair.a), group_of(pair.b));
  }
  Roots roots;
  for (uint32_t i = 0; i < nodes.size(); ++i) {
    if (groups.find(i) != i) roots.add({nodes[i], nodes[groups.find(i)]});
  }
  return roots;
}

// Of the next so many edges.
Roots find_roots(Spool<Pair>::Reader& edge, uint64_t count, size_t room) {
  constexpr size_t bytes_for_an_edge = 40;
  if (count <= std::max<size_t>(3 * room / bytes_for_an_edge, 1))
    return roots_in_memory(edge, count);
  const Roots first = find_roots(edge, count / 2, room);

  Spool<Pair> contracted;
  {
    Sorter<Pair> rest(room);
    for (uint64_t i = count / 2; i < count; ++i, ++edge) rest.add(*edge);
    for (int end = 0; end < 2; ++end) rest = turned_to_roots(std::move(rest), first, room);
    for (auto pair = rest.read(); pair; ++pair) {
      if (pair->a != pair->b) contracted.add(*pair);
    }
  }
  auto next = contracted.read();
  const Roots second = find_roots(next, contracted.size(), room);

  Sorter<Pair> all(room);
  for (auto pair = first.read(); pair; ++pair) all.add({pair->b, pair->a});
  all = turned_to_roots(std::move(all), second, room);
  for (auto pair = second.read(); pair; ++pair) all.add(*pair);
  Roots roots;
  for (auto pair = all.read(); pair; ++pair) roots.add(*pair);
  return roots;
}

}  // namespace

Spool<Link> by_component(const Spool<Link>& links, size_t room) {
  Spool<Pair> edges;
  for (auto link = links.read(); link; ++link) edges.add(link->pair);
  auto edge = edges.read();
  const Roots roots = find_roots(edge, edges.size(), room);

  Sorter<Link> by_pair(room);
  for (auto link = links.read(); link; ++link) by_pair.add({link->pair, link->log_odds});
  Sorter<Link> by_unit(room);
  RootFinder root_of(roots);
  for (auto link = by_pair.read(); link; ++link)
    by_unit.add({link->pair, link->log_odds, root_of(link->pair.a)});
  Spool<Link> sorted;
  for (auto link = by_unit.read(); link; ++link) sorted.add(*link);
  return sorted;
}

}  // namespace rinse::match
