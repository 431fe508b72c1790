#pragma once

#include <mutex>
#include <optional>
#include <span>

#include "core/base/function_ref.h"
#include "core/discover/fields.h"
#include "core/errors/typing.h"
#include "core/repair/knowledge.h"
#include "core/repair/repairs.h"
#include "core/repair/scorer.h"

namespace rinse::repair {

// A table while its model is fitted. Detectors propose; settle() then has the scorer judge the
// proposals, adds them to the model as its next stage, and applies that stage, so that the next
// detector has better evidence.
class Draft {
 public:
  Draft(std::vector<Column> columns, Knowledge knowledge);

  const Model& model() const { return model_; }
  const Repairs& repairs() const { return repairs_; }
  const Knowledge& knowledge() const { return knowledge_; }
  Knowledge release() && { return std::move(knowledge_); }
  const semantics::TableInfo& description() const { return *knowledge_.description; }

  size_t size() const { return states_.size(); }
  size_t rows() const { return repairs_.rows(); }
  const Column& operator[](size_t column) const { return repairs_.columns()[column]; }
  std::optional<size_t> find_column(std::string_view name) const;

  const semantics::ColumnInfo& info(size_t column) const { return description().columns[column]; }
  bool is_text(size_t column) const;
  // Neither a key nor left alone, so it may have findings.
  bool is_examined(size_t column) const;
  // The text columns that are.
  std::vector<size_t> text_columns() const;
  // Whether its values are equal exactly when their codes are.
  bool has_equality(size_t column) const;
  // Whether two equal values of it mean little. Whole numbers may well be codes.
  bool is_measure(size_t column) const;
  // The rows that are not NULL.
  uint64_t filled(size_t column) const { return filled_[column]; }
  // The rows with this value, also beyond the draft if that is a part of a table.
  uint64_t rows_in_table(size_t column, Code code) const;
  // Whether `a` wins a tie against `b`, in all parts and whatever the order of the rows.
  bool is_commoner_in_table(size_t column, Code a, Code b) const;
  // See Conventions.
  std::string agree(size_t column, Conventions::Topic topic, std::string_view own) const;
  bool in_any_part(size_t column, Conventions::Topic topic, bool here) const;
  // How a text column is written now. Any other counts as text.
  const profile::InferredType& inferred(size_t column) const;
  // The column as rules see it. The result lasts until a replacement is settled.
  const discover::Field& field(size_t column) const;
  // Some thousand rows, chosen by their contents.
  std::span<const Row> sample() const;
  // The codes of the column, with null_code for what is known not to be a value of it.
  Vector<Code> credible_codes(size_t column) const;
  void for_each_value(size_t column, FunctionRef<void(Code, std::string_view)> visit) const;

  // Columns may be on different threads. So `work` proposes and vouches for its own column only,
  // and does not ask for another's field() or rows_in_table(), which are made on demand.
  void for_each_column(const std::vector<size_t>& columns, FunctionRef<void(size_t)> work) const;

  // About each cell with the value. These copy the finding's texts.
  void propose(size_t column, Code code, const Finding& finding, Evidence evidence);
  // About each cell with this row's value, in the rows that agree with it in `finding.given`.
  void propose_for_row(size_t column, Row row, const Finding& finding, Evidence evidence,
                       Permission permission = Permission::by_default);
  // For all values but those that have a proposal of their own, or are spared.
  void propose_rewrite(size_t column, Method method, std::initializer_list<Cell> arguments,
                       Fault fault, std::string_view reason);
  void spare(size_t column, Code code);
  // The owner's word, which needs no evidence.
  void obey(const Correction& correction);

  // Whether the cell may be set so.
  bool can_take(size_t column, Row row, Cell value) const;
  // Something better than the other rows confirms the cell, such as the row that it refers to.
  void vouch_for(size_t column, Row row);

  enum class Keep { all, only_replacements_if_any };
  // Says whether a value was to be replaced.
  bool settle(Keep keep = Keep::all);

  errors::TypoModel typo_model;

 private:
  struct State {
    mutable std::mutex inferred_mutex;
    mutable std::optional<profile::InferredType> inferred;
    mutable std::optional<discover::Field> field;
    // By code, once values have been replaced.
    mutable Vector<uint32_t> rows_in_table;
    // By row; empty until the first is set.
    Vector<bool> is_vouched_for;
    Dictionary vouched_values;
    Vector<Proposal> proposals;
    FindingStore proposed_texts;
  };

  bool can_take(size_t column, std::optional<Cell> value) const;
  std::string given_values(Row row, const Finding& finding) const;
  void add(Proposal proposal);
  Vector<Proposal> take_proposals();

  Knowledge knowledge_;
  Model model_;
  Repairs repairs_;
  std::vector<State> states_;
  std::vector<uint64_t> filled_;
  mutable std::mutex sample_mutex_;
  mutable Vector<Row> sample_;

  Scorer scorer_;
  uint32_t stage_ = 0;
};

}  // namespace rinse::repair
