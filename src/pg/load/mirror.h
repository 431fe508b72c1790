#pragma once

#include <optional>

#include "pg/load/undo_record.h"

namespace rinse::pg::load {

// Deletes the target's rows whose keys a source lacks.
//
// The keys of all its rows, good or bad, go to a file, which is joined with the target at the end.
// A bad row may hide its key, and then spares the rows that it could be: one with a key that cannot
// be read spares those that have its other values, and a misshapen one those whose key is among its
// cells.
class Mirror {
 public:
  // Without `max_share`, the target's earlier loads say what is usual.
  Mirror(const Table& target, std::vector<SourceColumn> key, std::span<const size_t> given,
         std::optional<double> max_share);

  void note_keys(Chunk& chunk);
  void note_misshapen(const Image& cells, Cell extra);

  // Raises an error for an empty source, an unusual share of the rows, or a row that has children.
  void delete_missing(uint64_t rows_read, uint64_t inserted, UndoRecord* record);

  uint64_t deleted = 0;
  // Those of the target that the caller could see.
  uint64_t rows_before = 0;

 private:
  std::string missing_sql() const;
  bool is_spared(const Value& row);
  void require_usual(uint64_t rows_read) const;

  const Table& target_;
  Layout layout_;
  std::vector<SourceColumn> key_;
  std::optional<double> max_share_;
  RowBuffer keys_;
  std::vector<size_t> other_columns_;
  Fingerprint of_other_values_;
  // Hashes.
  Vector<uint64_t> keyless_rows_;
  Vector<uint64_t> misshapen_cells_;
};

}  // namespace rinse::pg::load
