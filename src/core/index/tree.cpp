#include "core/index/tree.h"

#include <array>
#include <climits>
#include <cmath>
#include <numeric>

#include "core/index/counting.h"

namespace rinse::index {
namespace {

// The bit on which the boxes are most evenly divided; 0 if none divides them.
Signature evenest_bit(std::span<const Box> boxes, const Box& hull) {
  const Signature open = hull.in_all ^ hull.in_any;
  std::array<uint32_t, 64> set_in{};
  for (const Box& box : boxes) {
    for (Signature bits = box.in_all & open; bits != 0; bits &= bits - 1) {
      ++set_in[std::countr_zero(bits)];
    }
  }
  Signature best = 0;
  size_t best_minority = 0;
  for (Signature bits = open; bits != 0; bits &= bits - 1) {
    const size_t count = set_in[std::countr_zero(bits)];
    const size_t minority = std::min(count, boxes.size() - count);
    if (minority > best_minority) {
      best_minority = minority;
      best = bits & -bits;
    }
  }
  return best;
}

// Reorders the boxes into two groups, and returns the size of the first.
size_t divide(std::span<Box> boxes, const Box& hull) {
  const auto group_by = [&](const auto& goes_first) -> size_t {
    return std::partition(boxes.begin(), boxes.end(), goes_first) - boxes.begin();
  };
  const int middle = (hull.shortest + hull.longest) / 2;
  size_t first = group_by([&](const Box& box) { return box.longest <= middle; });
  if (first == 0 || first == boxes.size()) {
    const Signature bit = evenest_bit(boxes, hull);
    first = group_by([&](const Box& box) { return (box.in_all & bit) != 0; });
  }
  return first == 0 ? boxes.size() / 2 : first;
}

// One box around a page is so loose that most searches would have to read the page. A score of
// them, each around a cluster of its values, cost little to test and rule out far more. Leaves
// these at the front, and returns how many there are.
RINSE_COUNTS_BITS size_t cover(std::span<Box> boxes) noexcept {
  struct Cluster {
    std::span<Box> members;
    Box hull;
    size_t urgency;
  };
  const auto cluster_of = [](std::span<Box> members) -> Cluster {
    const Box hull = hull_of(members);
    return {members, hull, (members.size() - 1) * hull.looseness()};
  };
  std::array<Cluster, Key::max_boxes> clusters{cluster_of(boxes)};
  size_t count = 1;
  for (; count < clusters.size(); ++count) {
    Cluster& worst =
        *std::max_element(clusters.begin(), clusters.begin() + count,
                          [](const Cluster& a, const Cluster& b) { return a.urgency < b.urgency; });
    if (worst.urgency == 0) break;
    const size_t first = divide(worst.members, worst.hull);
    clusters[count] = cluster_of(worst.members.subspan(first));
    worst = cluster_of(worst.members.first(first));
  }
  for (size_t i = 0; i < count; ++i) boxes[i] = clusters[i].hull;
  return count;
}

// For an insert, whose box is the last. It changes as little as it can, and nothing if a box holds
// the newcomer already. Returns how many boxes remain.
RINSE_COUNTS_BITS size_t absorb_last(std::span<Box> boxes) noexcept {
  const size_t former = boxes.size() - 1;
  Box* nearest = boxes.data();
  int least_cost = INT_MAX;
  for (Box& box : boxes.first(former)) {
    const int after = box.joined(boxes.back()).looseness();
    const int growth = after - box.looseness();
    if (growth == 0) return former;
    if (after + growth < least_cost) {
      least_cost = after + growth;
      nearest = &box;
    }
  }
  if (former < Key::max_boxes) return boxes.size();
  *nearest = nearest->joined(boxes.back());
  return former;
}

void append_boxes(std::vector<Box>& boxes, Key key) {
  if (key.is_subtree()) {
    boxes.insert(boxes.end(), key.boxes().begin(), key.boxes().end());
  } else {
    boxes.push_back(key.hull());
  }
}

}  // namespace

std::string unite(std::span<const Key> keys) {
  Ranks ranks = keys.front().ranks();
  std::vector<Box> boxes;
  for (const Key key : keys) {
    const Ranks more = key.ranks();
    ranks = {std::min(ranks.least, more.least), std::max(ranks.greatest, more.greatest)};
    append_boxes(boxes, key);
  }
  const bool is_insert = keys.size() == 2 && keys[0].is_subtree() && !keys[1].is_subtree();
  boxes.resize(is_insert ? absorb_last(boxes) : cover(boxes));
  return Key::of_subtree(ranks, boxes);
}

float penalty(Key subtree, Key newcomer) {
  const Ranks ranks = subtree.ranks();
  const uint64_t rank = newcomer.ranks().least;
  const uint64_t nearest = std::clamp(rank, ranks.least, ranks.greatest);
  // Between two subtrees, the one that shares more leading bits with it; then the nearer one.
  const int unshared_bits = static_cast<int>(std::bit_width(rank ^ nearest));
  const uint64_t gap = rank > nearest ? rank - nearest : nearest - rank;
  return static_cast<float>(unshared_bits) + std::ldexp(static_cast<float>(gap), -unshared_bits);
}

Split split(std::span<const Key> keys) {
  std::vector<uint64_t> ranks;
  ranks.reserve(keys.size());
  for (const Key key : keys) ranks.push_back(key.ranks().least);
  std::vector<size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  const auto by_rank = [&](size_t a, size_t b) { return ranks[a] < ranks[b]; };
  if (!std::is_sorted(order.begin(), order.end(), by_rank)) {
    std::stable_sort(order.begin(), order.end(), by_rank);
  }

  // Cut near the middle, where the highest bit changes, so that each side agrees on that bit.
  const auto change_at = [&](size_t at) { return ranks[order[at - 1]] ^ ranks[order[at]]; };
  const size_t margin = std::max<size_t>(keys.size() / 3, 1);
  size_t cut = keys.size() / 2;
  for (size_t at = margin; at <= keys.size() - margin; ++at) {
    if (change_at(at) > change_at(cut)) cut = at;
  }

  std::vector<Key> sorted;
  sorted.reserve(keys.size());
  for (const size_t position : order) sorted.push_back(keys[position]);
  return {std::move(order), cut, unite(std::span(sorted).first(cut)),
          unite(std::span(sorted).subspan(cut))};
}

}  // namespace rinse::index
