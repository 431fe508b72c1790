#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/column/cell.h"
#include "core/match/model.h"

// Whether a table's values have moved away from those that its model counted.
//
// A model weighs an agreement by how rare the value was then. So a draw of the rows is held against
// the model's frequencies, once when it is learned and again at each later run. Comparing two such
// draws, and not one with the model itself, cancels what is only due to the draw's small size.
namespace rinse::merge {

// The number of distinct records in a draw. Then, for each part of the model, the shares of them
// that have a value, that have one which the model knows as common, and that have one which is
// common although the model takes it for rare. Empty if they are not known.
using ValueShares = std::vector<double>;

// The rows with the least digests, so the draw changes only as far as the table does.
class ValueDraw {
 public:
  // Rows have these columns. The model must outlive this.
  ValueDraw(const match::Names& columns, const match::Model& model);

  // In any order. A row may come again.
  void add(int64_t digest, std::span<const Cell> cells) {
    if (digest < bound_) take(digest, cells);
  }
  ValueShares shares() const;

 private:
  void take(int64_t digest, std::span<const Cell> cells);

  const match::Model& model_;
  // Of the model's columns.
  std::vector<size_t> places_;
  // Packed.
  std::map<int64_t, std::string> rows_;
  int64_t bound_ = INT64_MAX;
};

// A clause about the first part whose shares differ by much, and by more than chance. Or empty.
std::string why_drifted(const match::Model& model, const ValueShares& then, const ValueShares& now);

}  // namespace rinse::merge
