#pragma once

#include "pg/load/place_set.h"
#include "pg/load/row_security.h"
#include "pg/load/writer.h"

namespace rinse::pg::load {

// Merges rows into the target by a key. The first row of a load to have a key is the one that
// counts: were it the last, a second load of the same source would change the row twice. With
// `newer_by`, it is the first of those that are newest in that column.
//
// A part of a key may be NULL, and then equals NULL; the whole key may not.
class Upsert {
 public:
  Upsert(const Table& target, const Writer::Options& options, Writer& writer,
         const RowSecurity& security, std::optional<size_t> newer_by);

  void write(Chunk& chunk);
  // Gives each rejected record the table's row with its key, so that a retry can tell whether that
  // has been written since.
  void note_rows_met(Chunk& chunk);
  // Adds the values that were overwritten to the target's history.
  void keep_history(Chunk& chunk, int64_t run_id) const;

  // The rows of the target that this load has written or found unchanged.
  PlaceSet claimed;

 private:
  // Which parts of a key are NULL. No index serves a search for "equal, or both NULL", so each such
  // pattern has statements of its own.
  using Nulls = std::vector<bool>;
  enum class Lookup : uint8_t { find, lock };

  std::string has_offered_key(const Nulls& nulls) const;
  std::string lookup_sql(const Nulls& nulls, Lookup lookup) const;
  // Puts the rows' keys into keys_, those of one pattern at a time.
  void offer_keys(Chunk& chunk, const std::vector<size_t>& rows,
                  FunctionRef<void(const Nulls&)> search);
  void search(Chunk& chunk, const std::vector<size_t>& rows, Lookup lookup, RowConsumer consume);
  Reason about_key(std::string text) const;
  std::vector<Value> key_in(std::span<const Value> row) const;

  void follow_triggers(Chunk& chunk);
  // These two return the rows that must wait for an earlier one with their key.
  std::vector<size_t> write_round(Chunk& chunk, const std::vector<size_t>& rows);
  std::vector<size_t> look_up(Chunk& chunk, const std::vector<size_t>& rows, Lookup lookup);
  void compare(Chunk& chunk, size_t row);
  int compare_ages(const Value& offered, const Value& stored) const;
  bool is_stale(const Record& record, const Match& match) const;
  void refuse_hidden_keys(Chunk& chunk, const std::vector<size_t>& rows);

  const Table& target_;
  Layout layout_;
  const std::vector<size_t>& given_;
  const std::vector<SourceColumn>& key_;
  Writer& writer_;
  const RowSecurity& security_;
  RowBuffer keys_;
  std::map<std::pair<Nulls, Lookup>, Statement> lookups_;
  std::optional<size_t> newer_by_;
  FmgrInfo* order_of_ages_ = nullptr;
};

}  // namespace rinse::pg::load
