#pragma once

#include <tsl/robin_set.h>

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
// changes the pairs of others there, so the whole block is taken in. Other crowded blocks are only
// read along, so that their rows have the same neighbours as in the whole table.
namespace rinse::merge {

// The rest of the table, as the last run indexed it. Arguments are sorted, each once.
class Surroundings {
 public:
  using MemberVisitor = FunctionRef<void(EntityId, Cell key, std::span<const Cell> cells)>;

  virtual ~Surroundings() = default;
  // Once for each row of each of these blocks, at least.
  virtual void entities_in(std::span<const uint64_t> keys, EntryVisitor visit) = 0;
  // The members that the table still has, as they are now, with the columns of the model.
  virtual void rows_of(std::span<const EntityId> entities, MemberVisitor visit) = 0;
  // The keys come in any order.
  virtual void entities_of(std::span<const Cell> keys, FunctionRef<void(EntityId)> visit) = 0;
};

class Neighbourhood {
 public:
  // The model is complete, and has no sorted neighborhoods. All must outlive this.
  Neighbourhood(const match::Model& model, const KeyedVerdicts& verdicts,
                Surroundings& surroundings);

  // A row that is new, or whose values or verdicts have changed.
  void add_changed(Cell key, std::span<const Cell> cells) { rows_.add(key, cells); }
  // An entity to be resolved again, such as one that has lost a row or is in a crowded block with
  // such a row.
  void add(EntityId entity);

  // After those. Gives up, and returns false, once it would have to read more rows than this.
  bool search(uint64_t most_read);

  // These are about the rows that the search has reached. Their clusters are numbered from 1, in
  // the order of their first keys. Call it once.
  void for_each_member(FunctionRef<void(Cell key, uint32_t cluster)> visit);
  // Their former entities, sorted.
  Vector<EntityId> entities() const;
  // The crowded blocks of changed rows, sorted.
  std::span<const uint64_t> crowded_keys() const { return crowded_keys_; }

 private:
  using EntitySet =
      tsl::robin_set<EntityId, std::hash<EntityId>, std::equal_to<>, memory::Allocator<EntityId>>;

  void read_into_rows(Vector<EntityId> entities);
  Vector<EntityId> gather_blocks(KeyedTable& excerpt);
  void follow_links(const KeyedTable& excerpt, Row sought, std::span<const EntityId> entities);
  bool examine(Row first, Row end, uint64_t most_read);

  const match::Model& model_;
  const KeyedVerdicts& verdicts_;
  Surroundings& surroundings_;
  match::Names columns_;
  // Those reached; the changed ones first.
  KeyedTable rows_;
  // Sorted. The index does not have them yet.
  Vector<std::pair<uint64_t, Row>> changed_keys_;
  EntitySet reached_;
  Vector<EntityId> unread_;
  EntitySet in_crowds_;
  Vector<uint64_t> crowded_keys_;
  uint64_t rows_read_ = 0;
};

}  // namespace rinse::merge
