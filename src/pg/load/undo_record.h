#pragma once

#include <optional>

#include "pg/load/chunk.h"
#include "pg/write/change_step.h"
#include "pg/write/fingerprint.h"

namespace rinse::pg::load {

// Writes what rinse.undo needs of a load into the target's change log, a chunk at a time and as the
// target's owner: a fingerprint of each inserted row, the old and the new value of each changed
// cell, and each deleted row.
class UndoRecord {
 public:
  // Makes the log if there is none, and forgets the loads older than the interval `kept_for`.
  // Returns whether there is a log.
  static bool prepare(const Table& target, const Value& kept_for);
  // The first half of that.
  static bool prepare_log(const Table& target, std::string_view verb);

  struct Columns {
    // For an upsert.
    std::vector<SourceColumn> key;
    // By place in the target: those that are loaded, and those known of an inserted row.
    std::vector<size_t> given;
    std::vector<size_t> known;
  };
  // A retry writes its rows in several ways, each with a record of its own `turn`.
  UndoRecord(const Table& target, int64_t run_id, Columns columns, int32_t turn = 0);

  void note_written(Chunk& chunk);
  // From c2 on, the rows have their key's text and their cells as a text[] literal.
  void note_deleted(const RowBuffer& rows);
  void note_exceptions();
  // `save` puts a retry's outcomes into the exceptions. Returns how many rows it has let in.
  uint64_t note_retried(Chunk& chunk, const Source& exceptions, FunctionRef<void()> save);

 private:
  int32_t number_of(ChangeStep::Kind kind) const;
  ChangeStep step_for(ChangeStep::Kind kind) const;
  void write(ChangeStep::Kind kind, std::string_view rows, sql::Parameters parameters,
             const RowBuffer* batch = nullptr);
  void note_inserted(Chunk& chunk);
  void note_updated(Chunk& chunk);

  const Table& target_;
  Layout layout_;
  int64_t run_id_;
  int32_t turn_;
  Columns columns_;
  // What tells the user which inserted row has changed. It may be empty.
  std::vector<SourceColumn> row_key_;
  Fingerprint of_row_;
  Fingerprint of_key_;
  std::string log_;
  std::vector<ChangeStep::Kind> begun_;
  int64_t updates_ = 0;
};

}  // namespace rinse::pg::load
