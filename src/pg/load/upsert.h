#pragma once

#include "pg/load/place_set.h"
#include "pg/load/row_security.h"
#include "pg/load/writer.h"

namespace rinse::pg::load {

// Merges rows into the target by a key. The first row of a load to have a key is the one that
// counts: were it the last, a second load of the same source would change the row twice.
class Upsert {
 public:
  Upsert(const Table& target, const Writer::Options& options, Writer& writer,
         const RowSecurity& security);

  void write(Chunk& chunk);
  // Gives each rejected record the table's row with its key, so that a retry can tell whether that
  // has been written since.
  void note_rows_met(Chunk& chunk);
  // Adds the values that were overwritten to the target's history.
  void keep_history(Chunk& chunk, int64_t run_id) const;

  // The rows of the target that this load has written or found unchanged.
  PlaceSet claimed;

 private:
  std::string lookup_sql(std::string_view locking) const;
  Reason about_key(std::string text) const;
  std::vector<Value> key_in(std::span<const Value> row) const;

  void follow_triggers(Chunk& chunk);
  // These two return the rows that must wait for an earlier one with their key.
  std::vector<size_t> write_round(Chunk& chunk, const std::vector<size_t>& rows);
  std::vector<size_t> look_up(Chunk& chunk, const std::vector<size_t>& rows, Statement& lookup);
  void offer_keys(Chunk& chunk, const std::vector<size_t>& rows);
  void compare(Chunk& chunk, size_t row);
  bool is_stale(const Record& record, const Match& match) const;
  void refuse_hidden_keys(Chunk& chunk, const std::vector<size_t>& rows);

  const Table& target_;
  Layout layout_;
  const std::vector<size_t>& given_;
  const std::vector<SourceColumn>& key_;
  Writer& writer_;
  const RowSecurity& security_;
  RowBuffer keys_;
  Statement find_;
  Statement lock_;
};

}  // namespace rinse::pg::load
