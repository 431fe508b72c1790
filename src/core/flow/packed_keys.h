#pragma once

#include "core/flow/duplicates.h"
#include "core/merge/neighbourhood.h"

// The index in which a CLUSTERING finds the neighbours of changed rows. A flow has little room on
// disk, so the index is packed tight, and each round of the search reads it through.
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

// The rows whose clusters may differ after some have changed, as merge::Neighbourhood finds them.
// Former clusters are not kept, so each row is an entity of its own, and the search also starts at
// the changed rows' former versions.
class Surroundings final : private merge::Surroundings {
 public:
  struct Store {
    // Those of the index as it was before the change.
    FunctionRef<void(FunctionRef<void(std::string_view chunk)>)> for_each_chunk;
    // Calls add() for those of the rows that are there.
    FunctionRef<void(std::span<const RowId>)> load;
    // How many rows the index must have.
    uint64_t rows;
  };
  enum class Version : uint8_t { former, fresh, unchanged };

  // The model is complete.
  Surroundings(const Names& columns, const match::Model& model);

  // A row's cells, and then its row_id.
  void add(const Batch& rows, Version version);
  // After the changed rows are added. Gives `compared` enough rows to cluster the members as the
  // whole table would. It gives up, and says so, if it would need more rows than `most`.
  bool search(const Store& store, const Verdicts& verdicts, uint64_t most, ComparedRows& compared);

  // The rows whose clusters may differ, sorted.
  const Vector<RowId>& members() const { return members_; }
  bool is_member(Cell key) const;

  // For the index: the sorted row_ids of the former versions, and the fresh ones.
  const Vector<RowId>& former() const { return former_ids_; }
  void pack_fresh(KeyPacker& packer) const;

 private:
  match::Row rows_in_a_step() const override { return UINT32_MAX; }
  void entities_in(std::span<const uint64_t> keys, merge::EntryVisitor visit) override;
  void rows_of(std::span<const merge::EntityId> entities, MemberVisitor visit) override;
  // The rows of all verdicts are there from the start.
  void entities_of(std::span<const Cell> /*keys*/,
                   FunctionRef<void(merge::EntityId)> /*visit*/) override {}

  void load(Vector<RowId> ids);
  merge::KeyedVerdicts load_decided(const Verdicts& verdicts);

  const match::Model& model_;
  // Under keys that no row has.
  merge::KeyedTable former_;
  merge::KeyedTable fresh_;
  merge::KeyedTable unchanged_;
  Names columns_;
  Vector<RowId> former_ids_;
  Vector<RowId> members_;
  const Store* store_ = nullptr;
  uint64_t most_ = 0;
  int rounds_ = 0;
  bool gives_up_ = false;
};

}  // namespace rinse::flow
