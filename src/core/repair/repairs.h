#pragma once

#include <span>

#include "core/base/function_ref.h"
#include "core/column/column.h"
#include "core/repair/model.h"

namespace rinse::repair {

// Some rows with a model applied to them. What is said of a row depends on that row alone, so a
// table may come in batches. A cell has at most one finding.
class Repairs {
 public:
  explicit Repairs(std::vector<Column> columns);
  // The model must outlive this.
  Repairs(std::vector<Column> columns, const Model& model);

  // Takes the corrections of one stage. Returns the columns in which it replaced something.
  std::vector<size_t> apply(std::span<const Correction> stage);

  size_t rows() const { return columns_.empty() ? 0 : columns_.front().rows(); }
  // With the replacements made.
  std::span<const Column> columns() const { return columns_; }
  std::vector<Column> release() && { return std::move(columns_); }
  // As it was read.
  const Column& original(size_t column) const;
  // Null for a cell of which nothing was said. It lasts until the next stage.
  const Finding* finding(size_t column, Row row) const;
  // For a cell with a finding: a later stage has put back what an earlier one took away.
  bool is_undone(size_t column, Row row) const;
  // Those of one column, in the order of the rows.
  void for_each_suspect(size_t column, FunctionRef<void(const Suspect&)> visit) const;

 private:
  // A place in findings_.
  using Note = uint32_t;
  static constexpr Note no_note = UINT32_MAX;

  struct State {
    // By row; empty until the first is set.
    Vector<Note> notes;
    std::optional<Column> original;
  };
  class Lookup;

  Note note(const Finding& finding);
  // Says whether the cell is to be replaced.
  bool mark(size_t column, Row row, Note found);
  void replace(size_t column, std::span<const Row> rows);

  std::vector<Column> columns_;
  std::vector<State> states_;
  Vector<Finding> findings_;
  FindingStore store_;
};

// Which of two findings about one cell is told, whatever their order.
bool outranks(const Finding& a, const Finding& b);

}  // namespace rinse::repair
