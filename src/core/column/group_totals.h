#pragma once

#include <optional>

#include "core/base/function_ref.h"
#include "core/base/spill.h"
#include "core/column/dictionary.h"

namespace rinse {

// GROUP BY at any size. Groups are added up in a hash table. Whenever that is full, its entries go
// to a sort, which brings those of one group together again.
class GroupTotals {
 public:
  struct Total {
    uint64_t rows = 0;
    // The most that one add() brought.
    uint64_t largest = 0;
  };
  using Visit = FunctionRef<void(std::string_view key, Total)>;

  void add(std::string_view key, uint64_t rows = 1);
  // In no particular order. Leaves this empty.
  void drain(Visit visit);

 private:
  void spill();

  Dictionary keys_;
  Vector<uint64_t> largest_;
  std::optional<Sorter<spill::Entry>> spilt_;
};

// How far the rows of each group agree on a value. Both are known by their hashes. A total's
// `largest` is the rows with the group's commonest value.
class GroupVotes {
 public:
  explicit GroupVotes(size_t room = spill::room()) : votes_(room) {}

  void add(uint64_t group, uint64_t value) { votes_.add({group, value}); }
  void for_each(FunctionRef<void(GroupTotals::Total)> visit);
  // The rows that must go for each group to have one value.
  uint64_t exceptions();

 private:
  struct Vote {
    uint64_t group;
    uint64_t value;

    uint64_t number() const { return group; }
    auto operator<=>(const Vote&) const = default;
  };

  Sorter<Vote> votes_;
};

}  // namespace rinse
