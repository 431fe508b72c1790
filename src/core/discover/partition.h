#pragma once

#include <span>

#include "core/base/memory.h"
#include "core/column/column.h"

namespace rinse::discover {

using Row = uint32_t;

// Rows grouped by their values in some columns. A row that is alone in its group is left out: it
// can break neither a key nor a dependency.
class Partition {
 public:
  // All rows in one group, as no columns group them.
  static Partition whole(size_t rows);
  static Partition together(Vector<Row> rows);
  // Codes are below `values`. A row with null_code is in no group.
  static Partition of(std::span<const Code> codes, Code values);
  static Partition of(const Column& column) { return of(column.codes, column.dictionary.size()); }

  size_t groups() const { return ends_.size(); }
  std::span<const Row> group(size_t index) const {
    return std::span(rows_).first(ends_[index]).subspan(index == 0 ? 0 : ends_[index - 1]);
  }
  // The rows that are in a group.
  size_t rows() const { return rows_.size(); }
  // How many rows must go for the columns to be a key.
  size_t repeats() const { return rows_.size() - ends_.size(); }

  void clear() {
    rows_.clear();
    ends_.clear();
  }
  void drop_groups_that_agree(std::span<const Code> codes);

 private:
  friend class Splitter;

  Vector<Row> rows_;
  Vector<uint32_t> ends_;
};

// Works on groups by the values of one more column, in time linear in their rows. It owns the
// counters that this takes, so each thread needs its own.
class Splitter {
 public:
  // For columns whose codes are below `values`.
  explicit Splitter(size_t values) : counts_(values) {}

  // A row with null_code leaves its group. `result` is overwritten, and keeps its memory.
  void split(const Partition& partition, std::span<const Code> codes, Partition& result);

  // Calls visit(code, count) for each value in the rows, NULL aside.
  template <typename Visit>
  void tally(std::span<const Row> rows, std::span<const Code> codes, const Visit& visit) {
    count(rows, codes);
    for (const Code code : seen_) {
      visit(code, counts_[code]);
      counts_[code] = 0;
    }
  }

 private:
  void count(std::span<const Row> rows, std::span<const Code> codes) {
    seen_.clear();
    for (const Row row : rows) {
      const Code code = codes[row];
      if (code != null_code && counts_[code]++ == 0) seen_.push_back(code);
    }
  }

  Vector<uint32_t> counts_;
  Vector<Code> seen_;
};

}  // namespace rinse::discover
