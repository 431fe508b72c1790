#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/column/arena.h"
#include "pg/load/layout.h"
#include "pg/rules/checker.h"
#include "pg/write/bad_rows.h"

namespace rinse::pg::load {

// `postponed` is for a row that may yet pass once other rows have been written.
enum class Outcome { pending, inserted, updated, unchanged, rejected, postponed };

// What is known of one row on its way into the target.
struct Record {
  // The caller's own number for it.
  int64_t id = 0;
  // The key of its source's row, unless that is the id.
  Cell label;
  // For a retry: what the table's row was when this one was set aside, as a jsonb object. If its
  // key has been corrected, nothing is known of that row, and this is its load's horizon, an array.
  Value basis;
  Outcome outcome = Outcome::pending;
  // It is unchanged only because the table's row is newer.
  bool is_outdated = false;
  // Why it was rejected or, if it was written, flagged.
  Reasons reasons;
  // Empty unless a replacement has changed the cells.
  Image original;
  // The row as it was written, if it was flagged.
  Image flagged;

  void reject(Reason reason) {
    outcome = Outcome::rejected;
    reasons.push_back(std::move(reason));
  }
};

// What a record has to do with the table's rows. A plain insert needs none of it.
struct Match {
  // For an upsert: a value for each column of its key, or none if that cannot be read.
  std::vector<Value> key;
  // The record as the triggers of an INSERT would leave it.
  Row previewed;
  // The table's row before and after the record was written.
  Row old_row;
  Place old_place{};
  Row new_row;
  Place place{};
};

inline Reason stale(std::string_view why) {
  return {
      {}, "stale", "", std::string(why) + ": dismiss this one, and update the table if need be"};
}

// A bounded number of rows, each with a cell and a value for every column of the target.
class Chunk {
 public:
  explicit Chunk(size_t width) : width_(width) {}

  size_t size() const { return records_.size(); }
  bool full() const { return size() >= 4096 || size() * width_ >= 65536 || bytes_ >= 4 << 20; }

  Record& record(size_t row) { return records_[row]; }
  std::span<Cell> cells(size_t row) { return {cells_.data() + row * width_, width_}; }
  std::span<Value> values(size_t row) { return {values_.data() + row * width_, width_}; }
  Match& match(size_t row) {
    if (matches_.size() < size()) matches_.resize(size());
    return matches_[row];
  }
  // A row that has been inserted, as far as the Writer's known_columns() go.
  std::span<const Value> stored(size_t row) {
    return row < matches_.size() && !matches_[row].new_row.empty() ? matches_[row].new_row
                                                                   : values(row);
  }
  Image image(size_t row) { return {cells(row).begin(), cells(row).end()}; }

  // A copy that lasts as long as the rows.
  Cell keep(Cell cell) {
    bytes_ += cell.size();
    return is_null(cell) ? cell : arena_.copy(cell);
  }

  Record& add(std::span<const Cell> cells) {
    const size_t first = size() * width_;
    if (cells_.size() < first + width_) {
      cells_.resize(first + width_);
      values_.resize(first + width_);
    }
    for (size_t i = 0; i < width_; ++i) cells_[first + i] = keep(cells[i]);
    return records_.emplace_back();
  }

  std::vector<size_t> pending() const {
    std::vector<size_t> rows;
    for (size_t row = 0; row < size(); ++row) {
      if (records_[row].outcome == Outcome::pending) rows.push_back(row);
    }
    return rows;
  }

  void clear() {
    records_.clear();
    matches_.clear();
    arena_.clear();
    bytes_ = 0;
  }

 private:
  size_t width_;
  size_t bytes_ = 0;
  std::vector<Record> records_;
  std::vector<Match> matches_;
  // These two keep their size for the next rows.
  std::vector<Cell> cells_;
  std::vector<Value> values_;
  Arena arena_;
};

}  // namespace rinse::pg::load
