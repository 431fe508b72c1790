#pragma once

#include <optional>

#include "pg/load/undo_record.h"

namespace rinse::pg::load {

// Deletes the target's rows whose keys a source lacks.
//
// The keys of all its rows, good or bad, go to a file, which is joined with the target at the end.
// A bad row may hide its key. One with a key that cannot be read spares the rows that have its
// other values. If there are none, or it is misshapen, it may be any row, and nothing is deleted.
class Mirror {
 public:
  // Without `max_share`, the target's earlier loads say what is usual.
  Mirror(const Table& target, std::vector<SourceColumn> key, std::span<const size_t> given,
         std::optional<double> max_share);

  void note_keys(Chunk& chunk);

  // Raises an error for an empty source, an unusual share of the rows, or a row that has children.
  void delete_missing(uint64_t rows_read, uint64_t inserted, UndoRecord* record);

  uint64_t deleted = 0;
  // Those of the target that the caller could see.
  uint64_t rows_before = 0;

 private:
  std::string missing_sql() const;
  bool spare(const Value& row);
  uint64_t unknown_rows() const;
  void require_gone(const RowBuffer& rows) const;
  void require_usual(uint64_t rows_read) const;

  const Table& target_;
  Layout layout_;
  std::vector<SourceColumn> key_;
  std::optional<double> max_share_;
  RowBuffer keys_;
  std::vector<size_t> other_columns_;
  Fingerprint of_other_values_;
  // Hashes of their other values.
  Vector<uint64_t> keyless_rows_;
  // For each of those, in sorted order, whether a row of the target has been spared for it.
  Vector<bool> is_found_;
  uint64_t misshapen_rows_ = 0;
};

}  // namespace rinse::pg::load
