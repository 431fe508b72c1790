#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "core/base/memory.h"
#include "pg/load/writer.h"

namespace rinse::pg::load {

// Merges rows into the target by a key. The first row of a load to have a key is the one that
// counts: were it the last, a second load of the same source would change the row twice.
class Upsert {
 public:
  struct Options {
    std::vector<SourceColumn> key = {};
    bool keep_history = true;
    int64_t run_id = 0;
    // Whether the table's row is newer than the record that would overwrite it.
    std::function<bool(const Record&, const Image& stored)> is_newer = {};
  };

  Upsert(const Table& target, std::vector<size_t> given, Options options, Writer& writer);

  void write(Chunk& chunk);

 private:
  // Returns the rows that must wait for an earlier one with their key.
  std::vector<size_t> write_round(Chunk& chunk, const std::vector<size_t>& rows);
  std::vector<size_t> look_up(Chunk& chunk, const std::vector<size_t>& rows, Statement& lookup);
  bool has_key(Chunk& chunk, size_t row) const;
  void offer_keys(Chunk& chunk, const std::vector<size_t>& rows);
  void note_rows_met(Chunk& chunk);
  void compare(Chunk& chunk, size_t row);
  void note_change(Chunk& chunk, const Writer::Written& written);
  void flush_history();

  std::string lookup_sql(std::string_view locking) const;
  Reason about_key(std::string text) const;

  // The rows of the target that this load has written or found unchanged, as a sparse bitmap.
  using Word = std::tuple<Oid, BlockNumber, int>;
  static std::pair<Word, uint64_t> bit_of(const Place& place);
  void claim(const Place& place);
  bool is_claimed(const Place& place) const;

  const Table& target_;
  std::vector<size_t> given_;
  Options options_;
  Writer& writer_;
  RowBuffer keys_;
  Statement find_;
  Statement lock_;
  RowBuffer history_;
  std::optional<Statement> record_history_;
  TupleTableSlot& old_row_;
  TupleTableSlot& new_row_;
  std::map<Word, uint64_t, std::less<>, memory::Allocator<std::pair<const Word, uint64_t>>>
      claimed_;
};

}  // namespace rinse::pg::load
