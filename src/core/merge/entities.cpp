#include "core/merge/entities.h"

#include <numeric>
#include <tuple>
#include <utility>

#include "core/base/sort.h"

namespace rinse::merge {
namespace {

// The rows that a cluster has of a former entity.
struct Overlap {
  EntityId entity;
  uint32_t cluster;
  uint32_t rows;
};

// The largest first.
Vector<Overlap> overlaps_of(const Members& members, std::span<const EntityId> former) {
  Vector<Overlap> overlaps;
  Vector<EntityId> ids;
  InterruptTicker ticker;
  for (uint32_t cluster = 0; cluster < members.clusters(); ++cluster) {
    ticker.tick();
    ids.clear();
    for (const Row row : members.of(cluster)) {
      if (former[row] != no_entity) ids.push_back(former[row]);
    }
    interruptible_sort(ids);
    for (size_t i = 0; i < ids.size(); ++i) {
      if (i == 0 || ids[i] != ids[i - 1]) overlaps.push_back({ids[i], cluster, 0});
      ++overlaps.back().rows;
    }
  }
  interruptible_sort(overlaps, [](const Overlap& a, const Overlap& b) {
    return std::tie(b.rows, a.entity, a.cluster) < std::tie(a.rows, b.entity, b.cluster);
  });
  return overlaps;
}

// The former entities, each of which meets one fate.
class Fates {
 public:
  Fates(std::span<const Overlap> overlaps, std::span<const EntityId> of_lost_rows)
      : ids_(of_lost_rows.begin(), of_lost_rows.end()) {
    for (const Overlap& overlap : overlaps) ids_.push_back(overlap.entity);
    interruptible_sort(ids_);
    ids_.erase(std::unique(ids_.begin(), ids_.end()), ids_.end());
    settled_.resize(ids_.size());
  }

  const Vector<EntityId>& ids() const { return ids_; }

  // True the first time.
  bool settle(EntityId id) {
    ticker_.tick();
    const auto place = std::lower_bound(ids_.begin(), ids_.end(), id) - ids_.begin();
    return std::exchange(settled_[place], 1) == 0;
  }

 private:
  Vector<EntityId> ids_;
  Vector<uint8_t> settled_;
  InterruptTicker ticker_;
};

}  // namespace

Members::Members(std::span<const uint32_t> numbers, const Column& keys) : rows_(numbers.size()) {
  std::iota(rows_.begin(), rows_.end(), 0);
  interruptible_sort(rows_, [&](Row a, Row b) {
    return numbers[a] != numbers[b] ? numbers[a] < numbers[b]
                                    : match::key_before(keys.cell(a), keys.cell(b));
  });
  for (uint32_t i = 0; i < rows_.size(); ++i) {
    if (i == 0 || numbers[rows_[i]] != numbers[rows_[i - 1]]) starts_.push_back(i);
  }
  starts_.push_back(rows_.size());
}

Identities identify(const Members& members, std::span<const EntityId> former,
                    std::span<const EntityId> of_lost_rows, EntityId next_id) {
  const Vector<Overlap> overlaps = overlaps_of(members, former);
  Fates fates(overlaps, of_lost_rows);
  Identities result{Vector<EntityId>(members.clusters(), no_entity), {}, 0, next_id};
  if (!fates.ids().empty()) result.next_id = std::max(next_id, fates.ids().back() + 1);

  for (const Overlap& overlap : overlaps) {
    EntityId& id = result.ids[overlap.cluster];
    if (id == no_entity && fates.settle(overlap.entity)) id = overlap.entity;
  }
  for (const Overlap& overlap : overlaps) {
    EntityId& id = result.ids[overlap.cluster];
    if (id == no_entity) {
      id = result.next_id++;
      result.events.push_back({Event::Kind::split, id, overlap.entity});
    }
    if (fates.settle(overlap.entity)) {
      result.events.push_back({Event::Kind::fused, overlap.entity, id});
    }
  }
  for (EntityId& id : result.ids) {
    if (id != no_entity) continue;
    id = result.next_id++;
    ++result.created;
  }
  for (const EntityId id : fates.ids()) {
    if (fates.settle(id)) result.events.push_back({Event::Kind::removed, id});
  }
  return result;
}

}  // namespace rinse::merge
