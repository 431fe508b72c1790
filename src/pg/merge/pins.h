#pragma once

#include <optional>
#include <string>

#include "core/merge/clustered_rows.h"
#include "pg/merge/target.h"
#include "pg/runtime/value.h"

// Golden values that the owner has set, in <target>_pins. A pin names its column as the last merge
// did, and remembers the merged value that it covers.
namespace rinse::pg {

// A target's pins on their way through a merge.
class Pins {
 public:
  // Follows renamed columns. Raises an error for a value that its column can no longer hold.
  // The events must outlive it.
  Pins(const Source& golden, const Source& source, std::span<const merge::Event> events);

  // If so, observe() must be shown all batches, with their ids.
  bool may_follow_splits() const { return !pins_.empty() && !split_off_.empty(); }
  void observe(const merge::ClusterBatch& batch, std::span<const merge::EntityId> ids);
  // Hands each pin to the heir of its entity.
  void follow();
  // Puts the entity's pinned values in place of the merged ones, by column. They last as long as
  // this object. Returns what PinnedCells::digest() will, once they are saved.
  uint64_t cover(merge::EntityId entity, std::span<Cell> cells);
  // A pin that has lost its entity, or met a later one, goes to <target>_own_values. `scope` is as
  // in a Resolution.
  void save(const std::optional<Vector<merge::EntityId>>& scope);

 private:
  struct Pin {
    merge::EntityId stored_entity;
    std::string stored_name;
    std::optional<std::string> value;
    std::optional<std::string> covered;
    // Its place in the order of pinning.
    size_t turn;
    // no_entity for one that ends.
    merge::EntityId entity;
    std::string name;
    // Of the source. A pin waits while that lacks its column.
    std::optional<size_t> column = {};
    // Where the rows that have its value have gone, as far as they have been observed.
    merge::EntityId heir = merge::no_entity;
    bool has_record = false;
  };

  std::span<Pin> pins_of(merge::EntityId entity);
  void require_fit() const;
  void end_those_without_record(const std::optional<Vector<merge::EntityId>>& scope);

  const Source& golden_;
  const Source& source_;
  std::span<const merge::Event> events_;
  // The entities that splits have made, sorted.
  Vector<merge::EntityId> split_off_;
  std::optional<Source> table_;
  // By entity.
  Vector<Pin> pins_;
};

// Which cells of a target are pinned. It shows no value, so the caller needs no right on the pins.
class PinnedCells {
 public:
  explicit PinnedCells(const Source& golden, std::optional<merge::EntityId> only = {});
  bool has(merge::EntityId entity, std::string_view column) const;
  // Of the entity's pins; 0 if it has none.
  uint64_t digest(merge::EntityId entity) const;

 private:
  struct Pin {
    merge::EntityId entity;
    std::string column;
    uint64_t digest;
  };

  std::span<const Pin> pins_of(merge::EntityId entity) const;

  // By entity.
  Vector<Pin> pins_;
};

// The table of pins, if any.
std::optional<Source> find_pins(const Source& golden);
// Notes which columns the pins of this name are about, so that they follow renames. The source may
// be null.
void anchor_pins(const Source& golden, const Source* source, const std::string& name);

}  // namespace rinse::pg
