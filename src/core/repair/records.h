#pragma once

#include <deque>
#include <set>

#include "core/column/group_totals.h"
#include "core/repair/examination.h"

// The faults of whole rows. They are counted on the values as they were read.
namespace rinse::repair {

// In ascending order.
Vector<Row> find_non_records(const Draft& draft);

// Counts them over the parts of a table.
class RowFaults {
 public:
  // The first part says what is counted. `is_unique` is by column, for the whole table.
  RowFaults(const Examination& first, const std::vector<bool>& is_unique);

  void add(const Examination& part, std::span<const Row> non_records);
  // After the last add(), and once.
  void list(std::vector<Problem>& problems);

  // The columns in which rows are compared: all but those that only number them.
  const std::vector<size_t>& contents() const { return contents_; }
  // The one of them that gives examples.
  size_t most_telling() const { return most_telling_; }
  // Whether a row is a thing with a name of its own, and so may have been entered twice.
  bool may_have_near_duplicates() const { return may_have_near_duplicates_; }

  // What a column has in the lines that are no records.
  struct JunkValues {
    // The least hundred.
    std::set<std::string> values;
    bool has_others = false;
  };
  const JunkValues& junk_in(size_t column) const { return columns_[column].junk; }

 private:
  struct ColumnFaults {
    bool is_text = false;
    JunkValues junk = {};
    uint64_t nulls = 0;
    bool has_unexplained_null = false;
  };
  struct Key {
    std::vector<size_t> columns;
    // The owner has not said that it is one.
    bool is_apparent;
    // By the hash of the key, then that of the contents. The payload is as for a group.
    Sorter<spill::Entry> rows{std::min<size_t>(memory::limit() / 32, 8 << 20)};
  };

  void add_nulls_and_junk(const Draft& draft, std::span<const Row> non_records);
  void list_non_records(std::vector<Problem>& problems) const;
  bool list_copies(std::vector<Problem>& problems);
  void list_repeats(Key& key, bool has_copies, std::vector<Problem>& problems) const;

  std::vector<size_t> contents_;
  std::string apart_from_;
  size_t most_telling_ = 0;
  bool may_have_near_duplicates_ = false;
  // The chance that two rows are equal by accident.
  double collision_ = 0;
  uint64_t rows_ = 0;
  uint64_t non_records_ = 0;
  std::vector<ColumnFaults> columns_;
  GroupTotals copies_;
  std::deque<Key> keys_;
};

}  // namespace rinse::repair
