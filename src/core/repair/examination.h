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
// The fit's memory grows with the rows that it is given, so give it a sample of a large table.
namespace rinse::repair {

class Examination {
 public:
  // Does the work.
  explicit Examination(std::vector<Column> columns, Knowledge knowledge = {});

  const Model& model() const { return draft_.model(); }
  // The examined rows, with the model applied.
  const Repairs& repairs() const { return draft_.repairs(); }

  // The gravest first. Near-duplicates are looked for, by the matcher, only when given the rows'
  // keys.
  std::vector<Problem> problems(const Column* keys = nullptr) const;
  // Lines of a file that are no records, such as a repeated header or a ruler, in ascending order.
  Vector<Row> non_records() const;

  // A column that has no suspects and identifies each row, as a primary key would.
  std::optional<size_t> natural_key() const;

 private:
  Draft draft_;
  std::vector<std::vector<size_t>> repeated_keys_;
};

}  // namespace rinse::repair
