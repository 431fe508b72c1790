#pragma once

#include <memory>
#include <span>

#include "core/base/function_ref.h"
#include "core/column/arena.h"
#include "core/repair/finding.h"
#include "core/repair/knowledge.h"

namespace rinse::repair {

// What a column was like when the table was last surveyed.
struct Traits {
  bool is_text = false;
  profile::Looks looks = {};
  bool has_equality = false;
  bool is_identifier = false;
  bool is_measure = false;
};

// A table on its way to being clean. A pass marks cells; settle() then makes the replacements, so
// that the next pass has better evidence. A cell has at most one finding.
class Draft {
 public:
  // Stands for a finding, which many cells may share.
  using Note = uint32_t;

  Draft(std::vector<Column> columns, Knowledge knowledge);

  size_t size() const { return columns_.size(); }
  size_t rows() const { return columns_.empty() ? 0 : columns_.front().rows(); }
  std::span<const Column> columns() const { return columns_; }
  const Column& operator[](size_t column) const { return columns_[column]; }
  const Knowledge& knowledge() const { return knowledge_; }
  const Traits& traits(size_t column) const { return states_[column].traits; }
  // The rows that are not NULL.
  uint64_t filled(size_t column) const { return states_[column].filled; }
  // Text columns other than the key.
  std::vector<size_t> text_columns() const;

  // Brings the traits up to date. The result lasts until a replacement is settled.
  const discover::Fields& survey();
  // The same for the looks of one text column, which is much cheaper.
  void look_at(size_t column);
  // Some thousand rows, from the last survey.
  std::span<const Row> sample() const { return sample_; }

  // Copies the finding's texts. A replacement that the column cannot take becomes a review.
  Note note(size_t column, Finding finding);
  // A replacement overrides what was found before. A review overrides only a review, and only
  // when it has the first suggestion.
  void mark(size_t column, Row row, Note note);
  void mark(size_t column, Row row, const Finding& finding) {
    mark(column, row, note(column, finding));
  }
  // Asks about each distinct value, and marks the rows that have it.
  void mark_values(size_t column, FunctionRef<std::optional<Note>(Code, std::string_view)> judge);
  // Says whether anything changed.
  bool settle();

  // Null for a cell that is not suspect.
  const Finding* finding(size_t column, Row row) const;
  // The codes of the column, with null_code for what is known not to be a value of it.
  Vector<Code> credible_codes(size_t column) const;
  // As it was read.
  const Column& original(size_t column) const;
  // Those of one column, in the order of the rows.
  void for_each_suspect(size_t column, FunctionRef<void(const Suspect&)> visit) const;

  // Other rows vouch for the cell, so its being rare says nothing against it.
  void confirm(size_t column, Row row);
  // By code: whether some cell with that value is confirmed.
  Vector<bool> confirmed_values(size_t column) const;

 private:
  static constexpr Note no_note = UINT32_MAX;

  struct State {
    Traits traits;
    uint64_t filled = 0;
    // By row; empty until the first is set.
    Vector<Note> notes;
    Vector<bool> confirmed;
    Vector<Row> pending;
    std::optional<Column> original;
    bool looks_are_current = false;
  };

  void settle(size_t column);

  std::vector<Column> columns_;
  Knowledge knowledge_;
  std::vector<State> states_;
  Vector<Finding> findings_;
  Arena texts_;
  std::unique_ptr<discover::Fields> fields_;
  Vector<Row> sample_;
};

}  // namespace rinse::repair
