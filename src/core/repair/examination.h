#pragma once

#include "core/repair/draft.h"

// Finding what is wrong with a table.
//
// An examination is a fit. Detectors (detectors.h) run in stages, from what a value shows by itself
// to what only like rows show, and propose corrections with their evidence. One scorer (scorer.h)
// turns that into a confidence and an action. What it keeps is the model (model.h): plain rows,
// keyed by values and never by a row's place. Repairs (repairs.h) applies a model row by row, to
// the examined rows or to any others.
//
// The fit's memory grows with the rows that it is given, so a large table comes in parts
// (table_examination.h).
namespace rinse::repair {

class Examination {
 public:
  // Does the work.
  explicit Examination(std::vector<Column> columns, Knowledge knowledge = {});

  const Model& model() const { return draft_.model(); }
  // The examined rows, with the model applied.
  const Repairs& repairs() const { return draft_.repairs(); }

  const Draft& draft() const { return draft_; }
  Knowledge release() && { return std::move(draft_).release(); }

  // Lines of a file that are no records, such as a repeated header or a ruler, in ascending order.
  Vector<Row> non_records() const;
  // The sets of columns that seem meant to identify a row.
  const std::vector<std::vector<size_t>>& apparent_keys() const { return apparent_keys_; }

 private:
  Draft draft_;
  std::vector<std::vector<size_t>> apparent_keys_;
};

}  // namespace rinse::repair
