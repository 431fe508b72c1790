#include "core/merge/entities.h"

#include <functional>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/base/sort.h"

namespace rinse::merge {
namespace {

// Some numbers, each with a place for a value.
template <typename Key>
class Slots {
 public:
  template <typename Range, typename Projection>
  Slots(const Range& range, Projection key_of) {
    for (const auto& item : range) keys_.push_back(std::invoke(key_of, item));
    interruptible_sort(keys_);
    values_.resize(keys_.size());
  }

  EntityId& operator[](Key key) {
    return values_[std::ranges::lower_bound(keys_, key) - keys_.begin()];
  }

 private:
  Vector<Key> keys_;
  Vector<EntityId> values_;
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

void Succession::add(uint32_t cluster, EntityId former) {
  if (former == no_entity) return;
  rows_.add({{former, cluster, 1, false}});
  next_id_ = std::max(next_id_, former + 1);
}

void Succession::find_overlaps(Sorter<ByCluster>& overlaps) {
  InterruptTicker ticker;
  Vector<Overlap> own;
  for (auto row = rows_.read(); row; own.clear()) {
    const EntityId entity = row->entity;
    for (; row && row->entity == entity; ++row) {
      ticker.tick();
      if (row->cluster == no_cluster) continue;
      if (own.empty() || own.back().cluster != row->cluster)
        own.push_back({entity, row->cluster, 0, false});
      ++own.back().rows;
    }
    if (own.empty()) events_.push_back({Event::Kind::removed, entity});
    for (const Overlap& one : own) overlaps.add({{entity, one.cluster, one.rows, own.size() > 1}});
  }
}

// These are all the overlaps of their clusters and of their entities. The largest come first.
void Succession::hand_on(Vector<Overlap>& overlaps, Sorter<ByCluster>& heirs) {
  if (overlaps.size() == 1) return heirs.add({overlaps[0]});
  interruptible_sort(overlaps, [](const Overlap& a, const Overlap& b) {
    return std::tie(b.rows, a.entity, a.cluster) < std::tie(a.rows, b.entity, b.cluster);
  });
  Slots<uint32_t> ids(overlaps, &Overlap::cluster);
  Slots<EntityId> fates(overlaps, &Overlap::entity);
  InterruptTicker ticker;
  const auto settles = [&](EntityId entity) { return std::exchange(fates[entity], 1) == 0; };
  const auto give = [&](uint32_t cluster, EntityId id) {
    ids[cluster] = id;
    heirs.add({{id, cluster, 0, false}});
  };
  for (const Overlap& overlap : overlaps) {
    ticker.tick();
    if (ids[overlap.cluster] == no_entity && settles(overlap.entity))
      give(overlap.cluster, overlap.entity);
  }
  for (const Overlap& overlap : overlaps) {
    ticker.tick();
    if (ids[overlap.cluster] == no_entity) {
      events_.push_back({Event::Kind::split, next_id_, overlap.entity});
      give(overlap.cluster, next_id_++);
    }
    if (settles(overlap.entity))
      events_.push_back({Event::Kind::fused, overlap.entity, ids[overlap.cluster]});
  }
}

void Succession::settle(uint32_t clusters) {
  Sorter<ByCluster> overlaps;
  find_overlaps(overlaps);
  Sorter<ByCluster> heirs;
  Vector<Overlap> contested;
  Vector<Overlap> own;
  InterruptTicker ticker;
  for (auto overlap = overlaps.read(); overlap; own.clear()) {
    ticker.tick();
    for (const uint32_t cluster = overlap->cluster; overlap && overlap->cluster == cluster;
         ++overlap)
      own.push_back(*overlap);
    if (std::ranges::any_of(own, &Overlap::is_split)) {
      contested.insert(contested.end(), own.begin(), own.end());
    } else {
      hand_on(own, heirs);
    }
  }
  hand_on(contested, heirs);

  auto heir = heirs.read();
  for (uint32_t done = 0; done < clusters; ++done) {
    ticker.tick();
    if (heir && heir->cluster == done + 1) {
      ids_.add(heir->entity);
      ++heir;
    } else {
      ids_.add(next_id_++);
      ++created_;
    }
  }
}

}  // namespace rinse::merge
