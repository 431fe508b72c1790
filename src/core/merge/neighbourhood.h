#pragma once

#include <tsl/robin_set.h>

#include "core/match/records.h"
#include "core/merge/key_buckets.h"
#include "core/merge/keyed_table.h"

// Clustering only the rows that a change can reach.
//
// Clusters are formed along links: pairs that share a blocking key and score high enough to be
// heeded, equal rows, and verdicts. So rows that no chain of links ties to a changed row, or to the
// former entity of one, stay as they were. Starting from those, the search reads each row's blocks,
// scores it against their other rows, and takes in the entity of each row that it is linked to,
// until no more come.
//
// In a crowded block, rows are compared only with their neighbours. A row that comes or goes
// changes the pairs of the rows around it, so those are taken in. The rest of such a block is only
// read along, so that its rows have the same neighbours as in the whole table.
//
// `merge` and flows both search so, each in an index of its own.
namespace rinse::merge {

// The rest of the table, as the last run indexed it. Arguments are sorted, each once.
class Surroundings {
 public:
  using MemberVisitor = FunctionRef<void(EntityId, Cell key, std::span<const Cell> cells)>;

  virtual ~Surroundings() = default;
  // The blocks of so many rows are asked for at once, and are then in memory.
  virtual Row rows_in_a_step() const { return 4096; }
  // Once for each row of each of these blocks, at least.
  virtual void entities_in(std::span<const uint64_t> keys, EntryVisitor visit) = 0;
  // The members that the table still has, as they are now.
  virtual void rows_of(std::span<const EntityId> entities, MemberVisitor visit) = 0;
  // The keys come in any order.
  virtual void entities_of(std::span<const Cell> keys, FunctionRef<void(EntityId)> visit) = 0;
};

class Neighbourhood {
 public:
  // Rows have these columns, which include the model's. That is complete, and has no sorted
  // neighborhoods. It, the verdicts and the surroundings must outlive this.
  Neighbourhood(match::Names columns, const match::Model& model, const KeyedVerdicts& verdicts,
                Surroundings& surroundings);

  // A row that is new, or whose values or verdicts have changed. False if it has the key already.
  bool add_changed(Cell key, std::span<const Cell> cells) { return rows_.add(key, cells); }
  // An entity to be resolved again, such as one that has lost a row or is in a crowded block with
  // such a row.
  void add(EntityId entity);

  // After those. Gives up, and returns false, once it would have to read more rows than this.
  bool search(uint64_t most_read);

  // The rows that it has reached, the changed ones first, and then the bystanders that it takes to
  // cluster those as the whole table would. The bystanders' own clusters may come out wrong.
  const KeyedTable& rows() const { return rows_; }
  Row reached() const { return reached_rows_; }
  // The clusters of the reached rows, numbered from 1 in the order of their first keys.
  void for_each_member(FunctionRef<void(Cell key, uint32_t cluster)> visit) const;
  // Their former entities, sorted.
  Vector<EntityId> entities() const;
  // The crowded blocks of changed rows, sorted.
  std::span<const uint64_t> crowded_keys() const { return crowded_keys_; }

 private:
  using EntitySet =
      tsl::robin_set<EntityId, std::hash<EntityId>, std::equal_to<>, memory::Allocator<EntityId>>;
  using RecordVisitor = FunctionRef<void(match::Record)>;

  void read_into_rows(Vector<EntityId> entities);
  Vector<EntityId> gather_blocks(KeyedTable& excerpt, Vector<uint64_t>& changed_crowds);
  void follow_links(const match::Records& records, Row sought, RecordVisitor reach) const;
  void follow_shifts(const match::Records& records, const KeyedTable& excerpt,
                     std::span<const uint64_t> crowds, RecordVisitor reach) const;
  bool examine(Row first, Row end, uint64_t most_read);

  const match::Model& model_;
  const KeyedVerdicts& verdicts_;
  Surroundings& surroundings_;
  match::Names columns_;
  KeyedTable rows_;
  Row changed_rows_ = 0;
  Row reached_rows_ = 0;
  // Sorted. The index does not have them yet.
  Vector<std::pair<uint64_t, Row>> changed_keys_;
  EntitySet reached_;
  Vector<EntityId> unread_;
  EntitySet in_crowds_;
  Vector<uint64_t> crowded_keys_;
  uint64_t rows_read_ = 0;
};

}  // namespace rinse::merge
