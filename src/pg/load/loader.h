#pragma once

#include <functional>
#include <map>

#include "core/format/review.h"
#include "pg/load/converter.h"
#include "pg/load/overwrite.h"
#include "pg/load/sequences.h"
#include "pg/load/upsert.h"

// Loading rows of text into a typed table, so that a bad row becomes an exception and the rest get
// in.
//
// How a column is written, such as the order of day and month, is settled for the column and not
// for each value (core/load/conventions.h). Rows are then converted (converter.h) and checked a
// chunk at a time, and one statement writes each chunk (writer.h). If the server refuses it, the
// chunk is cut until the rows at fault are found (pg/write/bad_rows.h).
//
// An upsert also changes the rows whose keys are there already (upsert.h), and a mirror deletes
// those whose keys did not come (mirror.h). A retry sends exceptions the same way again
// (worklist.h), and undo_record.h keeps what is needed to take a load back.
namespace rinse::pg::load {

// The way from rows of text to rows of the target, which load and retry share: replace, convert,
// check and write, a chunk at a time.
//
// A row that fails only because of other rows of the table is postponed. At the end such rows are
// first written as a group and judged by the result, which lets values be swapped or renamed. The
// rest are tried one by one for as long as any of them gets in.
class Loader {
 public:
  struct Plan {
    Writer::Options writing;
    // For each column of the target.
    std::vector<Conventions> conventions;
    // The records' bases are the rows that they overwrite.
    bool overwrites = false;
    // The run under which an upsert keeps the values that it overwrites.
    std::optional<int64_t> history_run = {};
    // For an upsert: the place of a column that must not go back.
    std::optional<size_t> newer_by = {};
    // Those of the source's columns, by the place of the target's column that each one feeds.
    std::map<size_t, format::Review> source_reviews = {};

    // Settles the conventions of a column from all its values.
    std::function<void(size_t column, Conventions&)> study = {};
    // Is told of each chunk. The outcomes are final, but for rows that are postponed.
    std::function<void(Chunk&)> on_chunk = {};
    // Deletes rows. It is called when no more can be written without that.
    std::function<void()> make_room = {};
  };

  Loader(const Table& target, Plan plan);
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;

  const Plan& plan() const { return plan_; }
  const RowSecurity& security() const { return security_; }
  // For an upsert: whether it has written this row, or found it unchanged.
  bool has_loaded(const Place& place) const { return upsert_->claimed.has(place); }
  std::vector<size_t> known_columns() const { return writer_.known_columns(); }

  // Takes a cell for each column of the target. The record is valid until the next call.
  Record& add(std::span<const Cell> cells, int64_t id = 0, const Value& basis = {},
              Cell label = {});
  void flush();
  // Also settles the rows that were postponed.
  void finish();

 private:
  // The rows of a group that have been written, and are yet to be judged.
  struct Group {
    RowBuffer written;
    // It will be rolled back, so nobody is to hear of it.
    bool is_trial;
  };

  void review(size_t column, const format::Review& review, bool judges);
  void study(size_t column);
  void convert(size_t column, Converter& converter);
  void conclude();

  RowBuffer& postponed();
  void postpone(size_t row);
  void add_again(TupleTableSlot& row, int64_t id);
  void settle_postponed();
  void write_as_group();
  Vector<int64_t> failures_of_group(const RowBuffer& rows, const Vector<bool>& left_out,
                                    bool is_trial);
  void note_written();

  const Table& target_;
  Plan plan_;
  Layout layout_;
  RowSecurity security_;
  Sequences sequences_;
  std::map<int, format::Review> target_reviews_;
  std::vector<Converter> converters_;
  Writer writer_;
  std::optional<Upsert> upsert_;
  std::optional<Overwrite> overwrite_;
  Chunk chunk_;
  MemoryContext home_ = CurrentMemoryContext;
  MemoryContext scratch_ = new_context();

  // A record's id, basis and label, and then its cells.
  std::optional<RowBuffer> postponed_;
  std::optional<Group> group_;
};

}  // namespace rinse::pg::load
