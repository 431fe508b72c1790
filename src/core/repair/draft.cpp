#include "core/repair/draft.h"

#include "core/base/host.h"
#include "core/profile/sketches.h"
#include "core/semantics/reading.h"

namespace rinse::repair {

Draft::Draft(std::vector<Column> columns, Knowledge knowledge)
    : columns_(std::move(columns)), knowledge_(std::move(knowledge)), states_(columns_.size()) {
  knowledge_.columns.resize(size());
  for (size_t column = 0; column < size(); ++column) {
    states_[column].filled = profile::total_count(columns_[column].dictionary);
    states_[column].traits.is_text =
        knowledge_.columns[column].declared.type == discover::Declared::Type::text;
  }
}

std::vector<size_t> Draft::text_columns() const {
  std::vector<size_t> columns;
  for (size_t column = 0; column < size(); ++column) {
    if (traits(column).is_text && !knowledge_.columns[column].is_key) columns.push_back(column);
  }
  return columns;
}

const discover::Fields& Draft::survey() {
  if (fields_) return *fields_;
  std::vector<discover::Declared> declared;
  declared.reserve(size());
  for (const ColumnFacts& facts : knowledge_.columns) declared.push_back(facts.declared);
  fields_ = std::make_unique<discover::Fields>(columns_, declared);
  for (size_t column = 0; column < size(); ++column) {
    const discover::Field& field = (*fields_)[column];
    states_[column].traits = {field.is_text(), field.looks, field.has_equality, field.is_identifier,
                              field.is_measure};
    states_[column].looks_are_current = true;
  }
  sample_.assign(fields_->sample().begin(), fields_->sample().end());
  return *fields_;
}

void Draft::look_at(size_t column) {
  State& state = states_[column];
  if (std::exchange(state.looks_are_current, true)) return;
  state.traits.looks = semantics::looks_of(columns_[column]);
}

Draft::Note Draft::note(size_t column, Finding finding) {
  const ColumnFacts& facts = knowledge_.columns[column];
  const bool clears = finding.suggestion && is_null(*finding.suggestion);
  if (facts.is_fixed || (clears ? facts.declared.not_null : facts.declared.unique)) {
    finding.action = Action::review;
  }
  if (finding.suggestion && !clears) finding.suggestion = texts_.copy(*finding.suggestion);
  finding.reason = texts_.copy(finding.reason);
  finding.against = texts_.copy(finding.against);
  findings_.push_back(finding);
  return static_cast<Note>(findings_.size() - 1);
}

void Draft::mark(size_t column, Row row, Note note) {
  if (knowledge_.columns[column].is_key) return;
  State& state = states_[column];
  if (state.notes.empty()) state.notes.assign(rows(), no_note);
  const Finding* earlier = finding(column, row);
  // The owner's word is final.
  if (earlier != nullptr && earlier->fault == Fault::replacement) return;
  if (findings_[note].action == Action::replace) {
    state.pending.push_back(row);
  } else if (earlier != nullptr && (earlier->suggestion || !findings_[note].suggestion)) {
    return;
  }
  state.notes[row] = note;
}

void Draft::mark_values(size_t column,
                        FunctionRef<std::optional<Note>(Code, std::string_view)> judge) {
  const Column& values = columns_[column];
  InterruptTicker ticker;
  Vector<Note> notes;
  for (Code code = 0; code < values.dictionary.size(); ++code) {
    const std::string_view value = values.dictionary.value(code);
    ticker.tick(8 + value.size());
    if (const std::optional<Note> found = judge(code, value)) {
      notes.resize(values.dictionary.size(), no_note);
      notes[code] = *found;
    }
  }
  if (notes.empty()) return;
  for (Row row = 0; row < rows(); ++row, ticker.tick()) {
    const Code code = values.codes[row];
    if (code != null_code && notes[code] != no_note) mark(column, row, notes[code]);
  }
}

bool Draft::settle() {
  bool changed = false;
  for (size_t column = 0; column < size(); ++column) {
    if (states_[column].pending.empty()) continue;
    fields_.reset();
    settle(column);
    changed = true;
  }
  return changed;
}

// The dictionary is made anew, so that it has exactly the column's values and counts.
void Draft::settle(size_t column) {
  State& state = states_[column];
  Column& before = columns_[column];
  Column after{before.name, {}, before.codes};
  InterruptTicker ticker;
  Vector<uint32_t> leaving(before.dictionary.size());
  for (const Row row : state.pending) {
    const Code code = std::exchange(after.codes[row], null_code);
    if (code != null_code) ++leaving[code];
  }
  Vector<Code> renumbered(before.dictionary.size());
  for (Code code = 0; code < renumbered.size(); ++code, ticker.tick(8)) {
    const uint64_t staying = before.dictionary.count(code) - leaving[code];
    if (staying > 0)
      renumbered[code] = after.dictionary.add(before.dictionary.value(code), staying);
  }
  for (Code& code : after.codes) {
    if (code != null_code) code = renumbered[code];
  }
  for (const Row row : state.pending) {
    ticker.tick(8);
    const Cell value = *findings_[state.notes[row]].suggestion;
    if (after.codes[row] == null_code && !is_null(value)) {
      after.codes[row] = after.dictionary.add(value);
    }
  }
  state.pending = Vector<Row>();
  state.filled = profile::total_count(after.dictionary);
  state.looks_are_current = false;
  if (!state.original) state.original = std::move(before);
  before = std::move(after);
}

const Finding* Draft::finding(size_t column, Row row) const {
  const Vector<Note>& notes = states_[column].notes;
  return notes.empty() || notes[row] == no_note ? nullptr : &findings_[notes[row]];
}

Vector<Code> Draft::credible_codes(size_t column) const {
  Vector<Code> codes = columns_[column].codes;
  for (Row row = 0; row < states_[column].notes.size(); ++row) {
    const Finding* found = finding(column, row);
    if (found != nullptr && found->action == Action::review &&
        (found->fault == Fault::illegal || found->fault == Fault::stand_in ||
         found->confidence == 1)) {
      codes[row] = null_code;
    }
  }
  return codes;
}

const Column& Draft::original(size_t column) const {
  const std::optional<Column>& first = states_[column].original;
  return first ? *first : columns_[column];
}

void Draft::for_each_suspect(size_t column, FunctionRef<void(const Suspect&)> visit) const {
  InterruptTicker ticker;
  for (Row row = 0; row < states_[column].notes.size(); ++row, ticker.tick()) {
    const Finding* found = finding(column, row);
    if (found == nullptr) continue;
    const Cell value = original(column).cell(row);
    // A later pass may have put back what an earlier one took away.
    const bool is_undone =
        found->suggestion == value && is_null(*found->suggestion) == is_null(value);
    if (!is_undone) visit({row, column, value, *found});
  }
}

void Draft::confirm(size_t column, Row row) {
  Vector<bool>& confirmed = states_[column].confirmed;
  if (confirmed.empty()) confirmed.resize(rows());
  confirmed[row] = true;
}

Vector<bool> Draft::confirmed_values(size_t column) const {
  const Vector<bool>& cells = states_[column].confirmed;
  Vector<bool> values(columns_[column].dictionary.size());
  for (Row row = 0; row < cells.size(); ++row) {
    const Code code = columns_[column].codes[row];
    if (cells[row] && code != null_code) values[code] = true;
  }
  return values;
}

}  // namespace rinse::repair
