#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/function_ref.h"
#include "core/base/spill.h"
#include "core/column/batch.h"
#include "core/column/column.h"

// A table of any size, for methods that need their rows in memory.
//
// A small table stays whole. A larger one goes to a temporary file, and is dealt into parts of a
// fixed size by a hash of each row's contents. So each part is an even sample of the table, and
// neither the memory at hand nor the order of the rows decides which rows meet in one.
namespace rinse {

struct PartSize {
  uint64_t cells = 1 << 19;
  uint64_t bytes = 6 << 20;
  // Fewer rows would show too little, however wide they are.
  uint64_t rows_despite_cells = 8192;
  uint64_t rows_despite_bytes = 512;
};

struct Part {
  std::vector<Column> columns;
  // By row: its place among the table's rows, as they came.
  Vector<uint64_t> places = {};
  // By row, in a part that is dealt by groups: its group lies in other parts too.
  Vector<bool> is_spread = {};
};

class Parts {
 public:
  struct Options {
    // The last column only tells rows apart, as a ctid does, and is none of their contents.
    bool ends_in_key = false;
    // No two rows have the same contents.
    bool are_distinct = false;
    PartSize size = {};
  };

  Parts(std::vector<std::string> names, const Options& options);
  void add(const Batch& batch);
  // After the last add().
  void finish();

  uint64_t rows() const { return rows_; }
  size_t mean_bytes() const { return rows_ == 0 ? 0 : bytes_ / rows_; }
  size_t size() const;
  bool is_whole() const { return size() == 1; }
  // Roughly, what one part takes in memory. Before finish(), what the largest may.
  uint64_t bytes_of_a_part() const;

  // The columns of a table that is whole. All else is for one that is not.
  std::vector<Column>& whole() { return whole_; }

  class Dealt {
   public:
    // In the order of their numbers, with the same codes each time.
    void for_each(FunctionRef<void(size_t number, Part)> visit);

   private:
    friend class Parts;
    explicit Dealt(std::vector<std::string> names);
    Part read_part(Sorter<spill::Entry>::Reader& row) const;

    std::vector<std::string> names_;
    Sorter<spill::Entry> rows_;
  };
  // Rows that agree in `grouped_by` lie in one part, unless they are so many that each part can
  // have a fair number of them.
  Dealt deal(std::span<const size_t> grouped_by = {}) const { return deal(grouped_by, size()); }
  // The columns of one of those parts.
  std::vector<Column> sample(std::span<const size_t> grouped_by = {}) const;
  // Whether the row with this hash is in sample().
  bool is_in_sample(uint64_t hash) const { return hash % size() == 0; }

  // Whether the rows that share a value of this column of the sample mostly lie in other parts, so
  // that it takes a dealing by that column to compare them.
  bool has_thin_groups(const Column& sampled) const;

  // With the hash of each row, which no other has.
  void for_each_row(FunctionRef<void(uint64_t hash, std::span<const Cell>)> visit) const;

 private:
  size_t contents() const { return names_.size() - (options_.ends_in_key ? 1 : 0); }
  void spool(std::span<const Cell> row, uint64_t place);
  void spool_whole();
  void part_equal_rows();
  Dictionary large_groups(std::span<const size_t> grouped_by) const;
  Dealt deal(std::span<const size_t> grouped_by, size_t wanted) const;

  std::vector<std::string> names_;
  Options options_;
  uint64_t rows_ = 0;
  uint64_t bytes_ = 0;
  bool is_finished_ = false;
  std::vector<Column> whole_;
  // A row's hash, its place, and its cells.
  Spool<spill::Entry> spool_;
  std::string record_;
};

}  // namespace rinse
