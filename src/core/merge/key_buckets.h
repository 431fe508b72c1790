#pragma once

#include "core/base/function_ref.h"
#include "core/base/sort.h"
#include "core/base/spill.h"
#include "core/match/model.h"
#include "core/merge/entities.h"

// The stored index from blocking keys to entities.
//
// A row has a dozen keys or more, so a stored row for each would be many times the source. Instead,
// the first bits of a key name a bucket, and the bucket lists an entry of 64 bits for each row's
// key: 24 more bits of the key, and the row's entity. Entries are only ever added. One that is
// stale, or matches by chance, brings a row that is then found not to have the key.
namespace rinse::merge {

// Each row's keys together, each once. A row that the model gives none has one of all its values,
// since equal rows may match without sharing a key.
void for_each_key(const match::Table& table, const match::Model& model,
                  FunctionRef<void(Row, uint64_t key)> visit);

// Whether a block of so many rows may be one whose rows are compared only with their neighbours.
bool may_be_crowded(const match::Model& model, uint64_t key, size_t rows);

template <typename T>
void sort_uniquely(Vector<T>& items) {
  interruptible_sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

using EntryVisitor = FunctionRef<void(uint64_t key, EntityId)>;

struct KeyLayout {
  static constexpr int most_bits = 30;
  static KeyLayout for_entries(uint64_t count);

  int32_t bucket_of(uint64_t key) const { return static_cast<int32_t>(key >> 1 >> (63 - bits)); }
  int64_t entry_of(uint64_t key, EntityId entity) const;
  // Shows the entries of a bucket that are for one of these sorted keys.
  void find(int32_t bucket, std::span<const int64_t> entries, std::span<const uint64_t> keys,
            EntryVisitor visit) const;

  int bits = 0;
};

// Shows the entities in each crowded block that has one of `of`, which is sorted. Takes all the
// entries of one bucket.
void for_each_in_crowd(const match::Model& model, std::span<int64_t> entries,
                       std::span<const EntityId> of, FunctionRef<void(EntityId)> visit);

// Entries on their way into buckets.
class NewEntries {
 public:
  // `entities` is by row. A row of no_entity is passed over.
  void add(const match::Table& table, const match::Model& model,
           std::span<const EntityId> entities);
  uint64_t size() const { return entries_.size(); }

  // A large bucket comes in several pieces. `has_crowd` is set in a piece of each bucket that has a
  // crowded block: one among these entries, or one of the sorted keys `crowded`.
  using PieceVisitor = FunctionRef<void(int32_t bucket, std::span<const int64_t>, bool has_crowd)>;
  void for_each_piece(KeyLayout layout, const match::Model& model,
                      std::span<const uint64_t> crowded, PieceVisitor visit);

 private:
  struct Entry {
    uint64_t key;
    EntityId entity;

    uint64_t number() const { return key; }
    auto operator<=>(const Entry&) const = default;
  };

  Sorter<Entry> entries_;
};

}  // namespace rinse::merge
