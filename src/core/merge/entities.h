#pragma once

#include <array>
#include <span>

#include "core/base/choice.h"
#include "core/base/memory.h"
#include "core/base/spill.h"
#include "core/match/table.h"

// Clusters, and the numbers that follow them from one run to the next.
namespace rinse::merge {

using match::Row;
using EntityId = int64_t;
constexpr EntityId no_entity = 0;
constexpr uint32_t no_cluster = 0;

// The rows of each cluster, in the order of their keys.
class Members {
 public:
  // `numbers` gives each row's cluster. Here they count from 0, in the same order.
  Members(std::span<const uint32_t> numbers, const Column& keys);

  size_t clusters() const { return starts_.size() - 1; }
  std::span<const Row> of(size_t cluster) const {
    return std::span(rows_).subspan(starts_[cluster], starts_[cluster + 1] - starts_[cluster]);
  }

 private:
  Vector<uint32_t> starts_;
  Vector<Row> rows_;
};

struct Event {
  enum class Kind : uint8_t {
    // The entity has ended, and most of its rows are in the other.
    fused,
    // The entity is new, and most of its known rows were in the other.
    split,
    // The entity has ended with the last of its rows.
    removed,
  };

  Kind kind;
  EntityId entity;
  EntityId other = no_entity;
};

// Passes the entities of one run on to the clusters of the next. An id goes to the cluster that has
// most of its rows, and a cluster takes the id that most of its rows had, or else the oldest.
//
// Memory grows with the events, not with the rows: a cluster whose former entities have rows in no
// other is settled by itself, as a sort brings it by.
class Succession {
 public:
  // New ids start here, so none is ever used again.
  explicit Succession(EntityId next_id) : next_id_(next_id) {}

  // For each row, also one that is gone and so of no_cluster.
  void add(uint32_t cluster, EntityId former);
  // After those. The clusters are numbered from 1 to this.
  void settle(uint32_t clusters);

  // In the order of the clusters.
  const Spool<EntityId>& ids() const { return ids_; }
  std::span<const Event> events() const { return events_; }
  // The entities that have only new rows.
  uint64_t created() const { return created_; }
  EntityId next_id() const { return next_id_; }

 private:
  // The rows that a cluster has of a former entity.
  struct Overlap {
    EntityId entity;
    uint32_t cluster;
    uint32_t rows;
    // The entity has rows in another cluster too.
    bool is_split;
  };
  struct ByEntity : Overlap {
    uint64_t number() const { return entity; }
    bool operator<(const ByEntity& other) const {
      return std::tie(entity, cluster) < std::tie(other.entity, other.cluster);
    }
  };
  struct ByCluster : Overlap {
    uint64_t number() const { return cluster; }
    bool operator<(const ByCluster& other) const { return cluster < other.cluster; }
  };

  void find_overlaps(Sorter<ByCluster>& overlaps);
  void hand_on(Vector<Overlap>& overlaps, Sorter<ByCluster>& heirs);

  EntityId next_id_;
  Sorter<ByEntity> rows_;
  Spool<EntityId> ids_;
  Vector<Event> events_;
  uint64_t created_ = 0;
};

}  // namespace rinse::merge

template <>
struct rinse::Choices<rinse::merge::Event::Kind> {
  static constexpr std::string_view argument = "event";
  static constexpr std::array<std::string_view, 3> names = {"fused", "split", "removed"};
};
