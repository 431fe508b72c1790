#pragma once

#include <array>
#include <span>

#include "core/base/choice.h"
#include "core/base/memory.h"
#include "core/match/table.h"

// Clusters, and the numbers that follow them from one run to the next.
namespace rinse::merge {

using match::Row;
using EntityId = int64_t;
constexpr EntityId no_entity = 0;

// The rows of each cluster, in the order of their keys.
class Members {
 public:
  // `numbers` gives each row's cluster, from 1 and without gaps. Here they count from 0.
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

struct Identities {
  // By cluster.
  Vector<EntityId> ids;
  Vector<Event> events;
  // The entities that have only new rows.
  uint64_t created = 0;
  EntityId next_id;
};

// An id goes to the cluster that has most of its rows, and a cluster takes the id that most of its
// rows had, or else the oldest. `former` is by row; `of_lost_rows` has the ids of the rows that are
// gone. New ids start at `next_id`, so none is ever used again.
Identities identify(const Members& members, std::span<const EntityId> former,
                    std::span<const EntityId> of_lost_rows, EntityId next_id);

}  // namespace rinse::merge

template <>
struct rinse::Choices<rinse::merge::Event::Kind> {
  static constexpr std::string_view argument = "event";
  static constexpr std::array<std::string_view, 3> names = {"fused", "split", "removed"};
};
