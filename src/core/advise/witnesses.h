#pragma once

#include <set>

#include "core/advise/stages.h"

// The rows from which a large source is planned. A sample shows what is usual, but one value can
// decide a column's type, and one row at the end can be a line of totals. So to the first part are
// added the rows of the others that stand out: a value of a new shape, a word that a header or a
// total has, and the first and last keys.
namespace rinse::advise {

class Witnesses {
 public:
  // The sheet has columns but no rows. The rows with the `wanted` keys are added too.
  Witnesses(Sheet& sheet, const Dictionary& wanted)
      : sheet_(sheet), wanted_(wanted), shapes_(sheet.columns.size()) {}

  void add(std::span<const Column> columns, const Column& keys);

 private:
  // By code.
  Vector<bool> standing_out(size_t place, const Column& column, Vector<bool>& is_needed_once);

  Sheet& sheet_;
  const Dictionary& wanted_;
  // By column: the hashes of the shapes that have been seen.
  std::vector<std::set<uint64_t>> shapes_;
  uint64_t labels_ = 0;
};

}  // namespace rinse::advise
