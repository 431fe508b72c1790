#pragma once

#include <string>

#include "core/merge/key_buckets.h"
#include "core/merge/keyed_table.h"

namespace rinse::merge {

// One record on its way through the index: its keys lead to entities, and those to rows to score.
class Probe {
 public:
  // The record has one row, and some of the model's columns. The others count as NULL, also in the
  // rows. The model must outlive this.
  Probe(const match::Model& model, const match::Table& record);

  // Sorted.
  std::span<const uint64_t> keys() const { return keys_; }
  void add_entry(uint64_t key, EntityId entity) { entries_.emplace_back(key, entity); }
  // For finding its places in the sorted neighborhoods, and the entities that are near those.
  match::Table record() const { return rows_.table(); }
  void add_neighbour(EntityId entity) { neighbours_.push_back(entity); }
  // After those. Of a very large block, only the oldest entities are among them.
  Vector<EntityId> entities();
  // With the record's columns.
  void add_row(EntityId entity, Cell key, std::span<const Cell> cells);

  struct Answer {
    EntityId entity;
    // Of its best row.
    double probability;
    std::string key;
  };
  // The best first. Only rows that share a key with the record count, or are of a neighbour, and
  // only if they score high enough for clustering to heed them.
  std::vector<Answer> answers() const;

 private:
  const match::Model& model_;
  // The record is row 0.
  KeyedTable rows_;
  std::vector<Cell> cells_;
  Vector<EntityId> entities_;
  std::vector<uint64_t> keys_;
  Vector<std::pair<uint64_t, EntityId>> entries_;
  Vector<EntityId> neighbours_;
};

}  // namespace rinse::merge
