#pragma once

#include <functional>
#include <map>

#include "core/format/review.h"
#include "pg/load/converter.h"
#include "pg/load/upsert.h"

namespace rinse::pg::load {

// The way from rows of text to rows of the target, which load and retry share: replace, convert,
// check and write, a chunk at a time.
class Loader {
 public:
  struct Plan {
    Writer::Options writing;
    // For each column of the target.
    std::vector<Conventions> conventions;
    Upsert::Options upsert = {};
    // The records come with the rows that they overwrite.
    bool overwrites = false;
    // Those of the source's columns, by the place of the target's column that each one feeds.
    std::map<size_t, format::Review> source_reviews = {};

    // Settles the conventions of a column from all its values.
    std::function<void(size_t column, Conventions&)> study = {};
    // Is told of each row once, when its outcome is final, and then of the chunk's end.
    std::function<void(Chunk&, size_t row)> on_row = {};
    std::function<void()> on_chunk = {};
  };

  Loader(const Table& target, Plan plan);
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;

  const std::vector<Conventions>& conventions() const { return plan_.conventions; }

  // Takes a cell for each column of the target. The record is valid until the next call.
  Record& add(std::span<const Cell> cells);
  void flush();
  // Also settles the rows that were waiting for a parent.
  void finish();

 private:
  void review(size_t column, const format::Review& review, bool judges);
  void study(size_t column);
  void convert(size_t column, Converter& converter);
  void postpone(size_t row);
  void replay(Tuplestorestate* rows);

  const Table& target_;
  Plan plan_;
  std::map<int, format::Review> target_reviews_;
  std::vector<Converter> converters_;
  Writer writer_;
  std::optional<Upsert> upsert_;
  Chunk chunk_;
  MemoryContext home_ = CurrentMemoryContext;
  MemoryContext scratch_ = new_context();

  // On disk past work_mem: a number, and then the cells.
  TupleDesc postponed_shape_ = nullptr;
  Tuplestorestate* postponed_ = nullptr;
};

}  // namespace rinse::pg::load
