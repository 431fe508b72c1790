#include "core/repair/table_examination.h"

#include <algorithm>

#include "core/repair/dependency.h"
#include "core/repair/detectors.h"
#include "core/repair/problems.h"
#include "core/repair/spelling_search.h"
#include "core/repair/table_counts.h"

namespace rinse::repair {
namespace {

// Findings are sorted by their column, and then by their row's place.
constexpr int column_shift = 48;

// Several sorts are filled beside the work on a part.
size_t room_for_results() { return std::min<size_t>(memory::limit() / 32, 8 << 20); }

// Whether it says something that only a dealing by groups can show.
bool rests_on_groups(const Finding& finding) {
  return finding.fault != Fault::misplaced && finding.fault != Fault::rule && !finding.is_final &&
         (!finding.against.empty() || !finding.given.empty());
}

// Whether what a cell's group shows is told instead of what was found before.
bool supersedes(const Finding& later, const Finding& earlier) {
  if (earlier.is_final || earlier.fault == Fault::misplaced) return false;
  if (later.action == Action::replace) return true;
  return earlier.action == Action::review && outranks(later, earlier);
}

// What two parts' corrections share if one of them is enough.
std::string effect_of(const Correction& correction) {
  std::string effect(1, static_cast<char>(correction.method));
  if (correction.method > Method::value) return effect;
  effect += subject_of(correction);
  spill::put(effect, correction.finding.suggestion.value_or(Cell()));
  spill::put(effect, correction.finding.action);
  return effect;
}

// Visits the cells that have a finding, also one that only keeps them as they are.
void for_each_finding(const Examination& examined, const Column& keys, size_t column,
                      std::span<const Row> non_records,
                      FunctionRef<void(const SuspectCell&)> visit) {
  const Repairs& repairs = examined.repairs();
  const Column& values = repairs.original(column);
  const Vector<uint32_t>& in_table = examined.draft().knowledge().columns[column].rows_in_table;
  std::string given;
  InterruptTicker ticker;
  for (Row row = 0; row < repairs.rows(); ++row, ticker.tick()) {
    const Finding* found = repairs.finding(column, row);
    if (found == nullptr || repairs.is_undone(column, row)) continue;
    given.clear();
    for (const size_t other : found->given) pack(repairs.original(other).cell(row), given);
    const Code code = values.codes[row];
    const uint64_t alike = code == null_code  ? 0
                           : in_table.empty() ? values.dictionary.count(code)
                                              : in_table[code];
    visit({row, keys.cell(row), column, values.cell(row), *found, given,
           alike >= prior::established, std::ranges::binary_search(non_records, row)});
  }
}

}  // namespace

TableExamination::TableExamination(Parts& table, Knowledge knowledge, Options options)
    : table_(table),
      options_(std::move(options)),
      findings_(room_for_results()),
      corrections_(room_for_results()) {
  if (table.is_whole()) {
    examine_whole(std::move(table.whole()), std::move(knowledge));
    return;
  }
  const std::vector<Pass> passes = plan_passes(knowledge);
  Conventions conventions;
  knowledge.conventions = &conventions;
  do {
    if (sample_) knowledge = std::move(*sample_).release();
    drop_sample();
    findings_ = Sorter<spill::Entry>(room_for_results());
    corrections_ = Sorter<spill::Entry>(room_for_results());
    row_faults_.reset();
    // The first pass comes last, so that the part which stays is an even sample.
    for (size_t number = passes.size(); number-- > 0;) run(passes, number, knowledge);
  } while (conventions.were_overturned());
  findings_.finish();
  corrections_.finish();
}

void TableExamination::examine_whole(std::vector<Column> columns, Knowledge knowledge) {
  for (const Column& column : columns)
    is_unique_.push_back(column.dictionary.size() == column.rows());
  examine(std::move(columns), std::move(knowledge));
  if (!options_.lists_problems) return;
  row_faults_.emplace(*sample_, is_unique_);
  row_faults_->add(*sample_, sample_->non_records());
}

void TableExamination::examine(std::vector<Column> columns, Knowledge knowledge) {
  keys_ = std::move(columns.back());
  columns.pop_back();
  if (options_.mark_rows) options_.mark_rows(columns, keys_, knowledge);
  sample_.emplace(std::move(columns), std::move(knowledge));
  could_be_key_.clear();
  for (size_t column = 0; column < sample_->draft().size(); ++column) {
    could_be_key_.push_back(options_.lists_problems &&
                            sample_->draft().info(column).holds <= semantics::Holds::code &&
                            sample_->draft().has_equality(column));
  }
}

std::vector<TableExamination::Pass> TableExamination::plan_passes(Knowledge& knowledge) const {
  std::vector<Column> columns = table_.sample();
  columns.pop_back();
  Draft draft(std::move(columns), std::move(knowledge));
  const std::vector<Determination> found = find_thin_determinations(
      draft, [&](size_t column) { return table_.has_thin_groups(draft[column]); });
  std::vector<OwnReference> references = find_own_references(draft, table_);
  knowledge = std::move(draft).release();
  knowledge.own_references = std::move(references);
  std::vector<Pass> passes(1);
  for (const Determination& one : found) {
    auto pass = std::ranges::find(passes, one.determinant, &Pass::determinant);
    if (pass == passes.end()) pass = passes.insert(pass, {one.determinant});
    pass->dependents.push_back(one.dependent);
    if (one.is_stated) pass->stated.push_back({one.determinant, one.dependent});
  }
  return passes;
}

void TableExamination::run(std::span<const Pass> passes, size_t number, Knowledge& knowledge) {
  const Pass& pass = passes[number];
  knowledge.dependencies = pass.stated;
  knowledge.dealt_by = pass.determinant;
  std::vector<ColumnSearches> searches(knowledge.columns.size());
  knowledge.searches = &searches;
  using enum TableCounts::Wanted;
  std::vector<TableCounts::Wanted> wanted;
  for (size_t column = 0; column < knowledge.columns.size(); ++column) {
    const auto has_it = [&](const Pass& one) {
      return std::ranges::count(one.dependents, column) > 0;
    };
    ColumnFacts& facts = knowledge.columns[column];
    facts.is_only_evidence = number > 0 && !has_it(pass);
    facts.is_compared_elsewhere = number == 0 && std::ranges::any_of(passes, has_it);
    const bool has_words = number == 0 && knowledge.description->columns[column].declared.type ==
                                              semantics::Declared::Type::text;
    wanted.push_back(facts.is_only_evidence ? nothing : has_words ? values_and_words : values);
  }
  Parts::Dealt dealt = table_.deal(pass.determinant);
  TableCounts counts(dealt, wanted);
  is_unique_.clear();
  for (size_t column = 0; column < wanted.size(); ++column)
    is_unique_.push_back(counts.distinct(column) == table_.rows());
  dealt.for_each([&](size_t index, Part part) {
    report_progress("examining the table, by part", index, table_.size());
    for (size_t column = 0; column < wanted.size(); ++column) {
      if (wanted[column] == nothing) {
        knowledge.columns[column].rows_in_table = {};
        continue;
      }
      ColumnFacts& facts = knowledge.columns[column];
      facts.rows_in_table = counts.of(index, column, part.columns[column].dictionary);
      facts.words_in_table = counts.words_of(index, column);
    }
    knowledge.scale = share(table_.rows(), part.places.size());
    knowledge.is_spread = std::move(part.is_spread);
    examine(std::move(part.columns), std::move(knowledge));
    record(pass, number, part.places);
    for (ColumnSearches& column : searches) {
      column.of_values.leave_part();
      column.of_words.leave_part();
    }
    // The next part is read only when this one has gone.
    if (number > 0 || index + 1 < table_.size()) {
      knowledge = std::move(*sample_).release();
      drop_sample();
    }
  });
}

void TableExamination::record(const Pass& pass, size_t number, std::span<const uint64_t> places) {
  const bool is_first = pass.determinant.empty();
  const Vector<Row> non_records = is_first ? sample_->non_records() : Vector<Row>();
  if (is_first && options_.lists_problems) {
    if (!row_faults_) row_faults_.emplace(*sample_, is_unique_);
    row_faults_->add(*sample_, non_records);
  }
  const std::string order(1, static_cast<char>(std::min<size_t>(number, INT8_MAX)));
  std::string bytes;
  for (size_t column = 0; column < sample_->draft().size(); ++column) {
    for_each_finding(*sample_, keys_, column, non_records, [&](const SuspectCell& cell) {
      if (!is_first && !rests_on_groups(cell.finding)) return;
      bytes.clear();
      put_finding(bytes, cell.finding);
      for (const Cell text : {cell.key, cell.value, cell.given_values}) spill::put(bytes, text);
      spill::put(bytes, std::array{cell.is_established, cell.is_in_non_record});
      findings_.add({uint64_t{column} << column_shift | places[cell.place], order, bytes});
    });
  }
  for (const Correction& correction : sample_->model().corrections()) {
    const Finding& finding = correction.finding;
    if (finding.action == Action::review || (!is_first && !rests_on_groups(finding))) continue;
    std::string subject = effect_of(correction);
    // Of equal effects, the first to be found stays.
    for (int shift = 56; shift >= 0; shift -= 8)
      subject.push_back(static_cast<char>(corrections_.size() >> shift));
    bytes.clear();
    put_correction(bytes, correction);
    corrections_.add({uint64_t{correction.stage} << 32 | correction.column, subject, bytes});
  }
}

void TableExamination::drop_sample() {
  sample_.reset();
  keys_ = {};
}

void TableExamination::for_each_suspect(FunctionRef<void(const SuspectCell&)> visit) const {
  const auto unless_kept = [&](const SuspectCell& cell) {
    if (cell.finding.action != Action::keep) visit(cell);
  };
  if (table_.is_whole()) {
    const Vector<Row> non_records = sample_->non_records();
    for (size_t column = 0; column < sample_->draft().size(); ++column)
      for_each_finding(*sample_, keys_, column, non_records, unless_kept);
    return;
  }
  std::string told;
  std::vector<size_t> given;
  for (auto entry = findings_.read(); entry; check_interrupts()) {
    const uint64_t cell = entry->prefix;
    told = entry->payload;
    for (++entry; entry && entry->prefix == cell; ++entry) {
      std::string_view earlier = told;
      std::string_view later = entry->payload;
      if (supersedes(take_finding(later, given), take_finding(earlier, given)))
        told = entry->payload;
    }
    std::string_view bytes = told;
    const Finding finding = take_finding(bytes, given);
    const auto key = spill::take<Cell>(bytes);
    const auto value = spill::take<Cell>(bytes);
    const auto given_values = spill::take<Cell>(bytes);
    const auto flags = spill::take<std::array<bool, 2>>(bytes);
    unless_kept({cell % (uint64_t{1} << column_shift), key, cell >> column_shift, value, finding,
                 given_values, flags[0], flags[1]});
  }
}

Model TableExamination::model() const {
  Model model;
  if (table_.is_whole()) {
    for (const Correction& correction : sample_->model().corrections()) {
      if (correction.finding.action != Action::review) model.add(correction);
    }
    return model;
  }
  std::vector<size_t> given;
  std::string subject;
  uint64_t place = UINT64_MAX;
  for (auto entry = corrections_.read(); entry; ++entry) {
    if (entry->prefix == place && entry->key.starts_with(subject)) continue;
    place = entry->prefix;
    const Correction correction = take_correction(entry->payload, given);
    subject = effect_of(correction);
    model.add(correction);
  }
  return model;
}

std::vector<Problem> TableExamination::problems() {
  if (table_.rows() == 0) return {};
  CellProblems cells;
  for_each_suspect([&](const SuspectCell& cell) {
    could_be_key_[cell.column] = false;
    cells.add(cell);
  });
  std::vector<Problem> problems = cells.list();
  row_faults_->list(problems);
  return problems;
}

std::optional<size_t> TableExamination::natural_key() const {
  for (size_t column = 0; column < could_be_key_.size(); ++column) {
    if (could_be_key_[column] && is_unique_[column]) return column;
  }
  return std::nullopt;
}

}  // namespace rinse::repair
