#pragma once

#include "core/base/spill.h"
#include "core/merge/entities.h"
#include "core/merge/keyed_table.h"

namespace rinse::merge {

// What the last run recorded of a row.
struct Membership {
  EntityId entity = no_entity;
  int64_t digest = 0;
};

// Whole clusters that follow one another.
struct ClusterBatch {
  match::Table table;
  const Members& members;
  // By row.
  std::span<const Membership> former;
};

// Brings the rows of each cluster together, in bounded memory: one sort joins all that is known of
// a row by its key, and a second orders the rows by cluster.
class ClusteredRows {
 public:
  explicit ClusteredRows(match::Names columns) : columns_(std::move(columns)) {}

  // In any order. Clusters are numbered from 1, without gaps.
  void add_cluster(Cell key, uint32_t cluster);
  void add_cells(Cell key, std::span<const Cell> cells);
  void add_former(Cell key, Membership membership);

  // After those. Shows each row, and each former member whose row is gone as one of no_cluster.
  // False unless each row has been given one cluster and its cells once.
  bool join(FunctionRef<void(uint32_t cluster, EntityId former)> visit);

  uint64_t rows() const { return by_cluster_.size(); }
  uint32_t clusters() const { return clusters_; }
  // If memory does not suffice, the error says what the largest cluster needs.
  void for_each_batch(FunctionRef<void(const ClusterBatch&)> visit);

 private:
  enum class Fact : char { cluster, cells, former };
  void add(Cell key);
  size_t bytes_in_a_batch(const spill::Entry& row) const;
  void visit_batches(FunctionRef<void(const ClusterBatch&)> visit);
  [[noreturn]] void refuse_widest_row() const;
  [[noreturn]] void refuse_largest_cluster(size_t held);

  match::Names columns_;
  std::optional<Sorter<spill::Entry>> by_key_{std::in_place};
  Sorter<spill::Entry> by_cluster_;
  uint32_t clusters_ = 0;
  size_t widest_ = 0;
  std::string payload_;
};

}  // namespace rinse::merge
