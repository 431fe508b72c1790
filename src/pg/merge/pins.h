#pragma once

#include <optional>
#include <string>
#include <utility>

#include "core/merge/entities.h"
#include "pg/merge/target.h"
#include "pg/runtime/value.h"

// Golden values that the owner has set, in <target>_pins. A pin names its column as the last merge
// did, and remembers the merged value that it covers.
namespace rinse::pg {

// A target's pins on their way through a merge.
class Pins {
 public:
  // Follows renamed columns. Raises an error for a value that its column can no longer hold.
  Pins(const Source& golden, const Source& source);

  // Hands each pin to the heir of its entity. `former` has the entity of each row in the last run.
  void follow(const match::Table& table, const merge::Members& members,
              std::span<const merge::EntityId> former, const merge::Identities& identities);
  // Puts the entity's pinned values in place of the merged ones. Both are by column.
  void cover(merge::EntityId entity, FunctionRef<Cell(size_t)> merged, std::span<Value> cells);
  // A pin that has lost its entity, or met a later one, goes to <target>_own_values.
  void save() const;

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
  };

  std::span<Pin> pins_of(merge::EntityId entity);
  void require_fit() const;
  void follow_splits(const match::Table& table, const merge::Members& members,
                     std::span<const merge::EntityId> former, const merge::Identities& identities);

  const Source& golden_;
  const Source& source_;
  std::optional<Source> table_;
  // By entity.
  Vector<Pin> pins_;
};

// Which cells of a target are pinned. It shows no value, so the caller needs no right on the pins.
class PinnedCells {
 public:
  explicit PinnedCells(const Source& golden, std::optional<merge::EntityId> only = {});
  bool has(merge::EntityId entity, std::string_view column) const;

 private:
  Vector<std::pair<merge::EntityId, std::string>> cells_;
};

// The table of pins, if any.
std::optional<Source> find_pins(const Source& golden);
// Notes which columns the pins of this name are about, so that they follow renames. The source may
// be null.
void anchor_pins(const Source& golden, const Source* source, const std::string& name);

}  // namespace rinse::pg
