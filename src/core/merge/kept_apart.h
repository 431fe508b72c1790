#pragma once

#include "core/merge/clustered_rows.h"

// Keeps a purge from joining the rows that an earlier one left apart.
//
// Two survivors may match once their duplicates are gone, since those told their clusters apart, or
// since a model has been learned from a table that no longer has any. So each survivor is noted, by
// a hash of its key and a digest of each compared value. Two noted rows are joined only by a
// verdict, or after an edit that leaves them equal in the edited column. A row that has changed in
// most columns counts as new. So does any edited row whose key does not last.
namespace rinse::merge {

class KeptApart {
 public:
  // `columns` are all those of the table.
  KeptApart(match::Names columns, const match::Model& model, bool keys_last);

  // First, the earlier notes, in any pieces. All of them are on the same columns.
  void recall(const match::Names& noted, std::string_view notes);
  // Then each row, with all its columns.
  void see(Cell key, std::span<const Cell> cells);
  // Makes the noted rows former members, whose digest has a bit for each edited column.
  void mark(ClusteredRows& rows);

  // The batch's clusters, cut where they hold rows that stay apart. Each other row goes with the
  // one of those that it matches best.
  Members split(const ClusterBatch& batch, const KeyedVerdicts& verdicts);
  // The clusters that have been gained so.
  uint64_t splits() const { return splits_; }

  // For the next purge.
  void note(const match::Table& table, Row survivor);
  const match::Names& noted_columns() const { return compared_; }
  void for_each_piece_of_notes(FunctionRef<void(std::string_view)> visit) const;

 private:
  void add(uint64_t key_hash, Cell key, std::string_view digests);
  size_t place_of(const std::string& name) const;
  bool stay_apart(const ClusterBatch& batch, Row a, Row b) const;

  match::Names columns_;
  const match::Model& model_;
  bool keys_last_;
  match::Names compared_;
  std::vector<size_t> compared_places_;
  // The places of the columns that were noted and are still compared.
  std::vector<size_t> shared_;
  // By what identifies a row: its note, which has no key, and the row as it is now.
  std::optional<Sorter<spill::Entry>> versions_;
  Spool<spill::Entry> notes_;
  uint64_t splits_ = 0;
};

}  // namespace rinse::merge
