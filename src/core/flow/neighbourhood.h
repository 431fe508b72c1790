#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include "core/flow/duplicates.h"

// The rows of a CLUSTERING whose clusters may differ after some rows have changed.
//
// A cluster depends only on a connected component of the likely pairs. So the search starts at the
// old and new versions of the changed rows, and follows likely pairs outwards, round by round. Each
// round finds the rows that share a blocking key with the newest members, in an index that is
// packed tight and read through. The model must be complete.
namespace rinse::flow {

using RowId = int64_t;

// Packs the row_id and 32 bits of each blocking key of many rows into chunks of bytes.
class KeyPacker {
 public:
  explicit KeyPacker(FunctionRef<void(std::string_view chunk)> keep) : keep_(keep) {}

  // The table's keys are row_ids.
  void add(const match::Table& rows, const match::Model& model);
  // The entries of a chunk but for these rows. Adds nothing, and says so, if it has none of them.
  bool add_without(std::string_view chunk, std::span<const RowId> sorted);
  void finish();

 private:
  void add_entry(std::string_view entry);

  FunctionRef<void(std::string_view)> keep_;
  std::string chunk_;
};

class Neighbourhood {
 public:
  struct Store {
    // Those of the index as it was before the change.
    FunctionRef<void(FunctionRef<void(std::string_view chunk)>)> for_each_chunk;
    // Calls add() for those of the rows that are there.
    FunctionRef<void(std::span<const RowId>)> load;
  };
  enum class Version : uint8_t { former, fresh, unchanged };

  Neighbourhood(const Names& columns, const match::Model& model);

  // A row's cells, and then its row_id.
  void add(const Batch& rows, Version version);
  // After the changed rows are added. It gives up, and says so, if it would need more rows than
  // `most`. The index must have had `indexed` rows.
  bool search(const Store& store, const Verdicts& verdicts, uint64_t indexed, uint64_t most);

  // The rows whose clusters may differ.
  Vector<RowId> members() const;
  // Enough rows to cluster those as the whole table would. Others' clusters may come out wrong.
  void add_to(ComparedRows& compared) const;
  bool is_member(Cell key) const;

  // For the index: the sorted row_ids of the former versions, and the fresh ones.
  Vector<RowId> former() const;
  void pack_fresh(KeyPacker& packer) const;

 private:
  using Rows = Vector<match::Row>;
  template <typename T>
  using Set = tsl::robin_set<T, std::hash<T>, std::equal_to<>, memory::Allocator<T>>;
  struct State {
    RowId id;
    Version version;
    bool is_member;
    // It is in a crowded block with a member, and so decides who that one's neighbours are.
    bool is_context = false;
  };

  match::Table table() const { return {columns_, keys_}; }
  Rows rows_where(FunctionRef<bool(const State&)> test) const;
  std::optional<Rows> sharing(const Set<uint32_t>& keys, const Store& store, uint64_t indexed,
                              uint64_t most);
  std::optional<Rows> reach(const Rows& frontier, Rows around, const Set<uint32_t>& keys,
                            bool is_first, uint64_t most_pairs);

  const match::Model& model_;
  std::vector<rinse::Column> columns_;
  rinse::Column keys_;
  // By row.
  Vector<State> states_;
  // Of all but the former versions.
  tsl::robin_map<RowId, match::Row, std::hash<RowId>, std::equal_to<>,
                 memory::Allocator<std::pair<RowId, match::Row>>>
      rows_;
};

}  // namespace rinse::flow
