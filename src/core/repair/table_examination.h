#pragma once

#include <functional>

#include "core/base/spill.h"
#include "core/column/parts.h"
#include "core/repair/examination.h"
#include "core/repair/records.h"

// Examining a table of any size.
//
// A large table is examined a part at a time (core/column/parts.h), so every row is looked at, and
// even a lone error is found. A part is an even sample, in which rates and majorities are what they
// are in the table. Three things would be lost that way, and are put back:
//
// - A value that is rare in a part may not be rare in the table. So all values and words are
//   counted first, and misspellings are weighed by those counts. A text that recurs is searched for
//   only once (spelling_search.h).
// - Parts could choose different formats, or each see one of two units. So they share their
//   Conventions, and start again when one of those is overturned.
// - The few rows of one customer lie in different parts. So for each determinant with such small
//   groups the table is dealt again, by that determinant, and its dependents are examined there.
//
// The findings go to a sort, which brings those about one cell together.
namespace rinse::repair {

class TableExamination {
 public:
  struct Options {
    // Whether problems() will be asked for, which takes counting the repeats.
    bool lists_problems = false;
    // Fills in what Knowledge has for some rows only, given columns and keys. It is called
    // only while the examination is made.
    std::function<void(std::span<const Column>, const Column&, Knowledge&)> mark_rows = {};
  };

  // Does the work. The table's last column is its key, and the knowledge has a description.
  TableExamination(Parts& table, Knowledge knowledge, Options options);

  // Of the whole table, or else of one part.
  const Examination& sample() const { return *sample_; }
  const Column& keys_of_sample() const { return keys_; }
  // Frees those two, and with them the suspects and the model of a table that is whole.
  void drop_sample();

  // Column by column, in the order in which the rows came.
  void for_each_suspect(FunctionRef<void(const SuspectCell&)> visit) const;
  // The corrections that replace or keep a value.
  Model model() const;

  // In no order, and without likely duplicates. Ask once.
  std::vector<Problem> problems();
  const RowFaults& row_faults() const { return *row_faults_; }
  // After problems(): a column that has no suspects and identifies each row, as a primary key
  // would.
  std::optional<size_t> natural_key() const;

 private:
  // A dealing of the table, and the columns that are examined in it.
  struct Pass {
    // Empty for the one by the rows' hashes.
    std::vector<size_t> determinant = {};
    std::vector<size_t> dependents = {};
    std::vector<StatedDependency> stated = {};
  };

  void examine_whole(std::vector<Column> columns, Knowledge knowledge);
  std::vector<Pass> plan_passes(Knowledge& knowledge) const;
  void run(std::span<const Pass> passes, size_t number, Knowledge& knowledge);
  void examine(std::vector<Column> columns, Knowledge knowledge);
  void record(const Pass& pass, size_t number, std::span<const uint64_t> places);

  Parts& table_;
  Options options_;
  std::optional<Examination> sample_;
  Column keys_;
  // By column: each row of the table has a value of its own; and that value could be a key.
  std::vector<bool> is_unique_;
  std::vector<bool> could_be_key_;
  std::optional<RowFaults> row_faults_;
  // These two stay empty for a whole table.
  mutable Sorter<spill::Entry> findings_;
  mutable Sorter<spill::Entry> corrections_;
};

}  // namespace rinse::repair
