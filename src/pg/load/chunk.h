#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/column/arena.h"
#include "pg/rules/checker.h"
#include "pg/write/bad_rows.h"

namespace rinse::pg::load {

// `postponed` is for a row whose parent in the same table may be yet to come.
enum class Outcome { pending, inserted, updated, unchanged, rejected, postponed };

// What is known of one row on its way into the target.
struct Record {
  // The caller's own number for it.
  int64_t id = 0;
  Outcome outcome = Outcome::pending;
  // Why it was rejected or, if it was written, flagged.
  Reasons reasons;
  // Empty unless a replacement has changed the cells.
  Image original;
  // The row as it was written, if it was flagged.
  Image flagged;
  // If an upsert rejected it: the given cells of the table's row with its key, if there is one.
  Image met;

  // The row to overwrite, as a composite value.
  Place place{};
  Value old_row;

  void reject(Reason reason) {
    outcome = Outcome::rejected;
    reasons.push_back(std::move(reason));
  }
};

// A bounded number of rows, each with a cell and a value for every column of the target.
class Chunk {
 public:
  explicit Chunk(size_t width) : width_(width) {}

  size_t size() const { return records_.size(); }
  bool full() const { return size() >= 4096 || cells_.size() >= 65536 || bytes_ >= 4 << 20; }

  Record& record(size_t row) { return records_[row]; }
  std::span<Cell> cells(size_t row) { return {cells_.data() + row * width_, width_}; }
  std::span<Value> values(size_t row) { return {values_.data() + row * width_, width_}; }
  Image image(size_t row) { return {cells(row).begin(), cells(row).end()}; }

  // A copy that lasts as long as the rows.
  Cell keep(Cell cell) {
    bytes_ += cell.size();
    return is_null(cell) ? cell : arena_.copy(cell);
  }

  Record& add(std::span<const Cell> cells) {
    for (const Cell cell : cells) cells_.push_back(keep(cell));
    if (values_.size() < cells_.size()) values_.resize(cells_.size());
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
    cells_.clear();
    arena_.clear();
    bytes_ = 0;
  }

 private:
  size_t width_;
  size_t bytes_ = 0;
  std::vector<Record> records_;
  std::vector<Cell> cells_;
  std::vector<Value> values_;
  Arena arena_;
};

}  // namespace rinse::pg::load
