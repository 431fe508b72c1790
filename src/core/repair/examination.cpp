#include "core/repair/examination.h"

#include "core/base/host.h"
#include "core/repair/dependency.h"
#include "core/repair/detectors.h"
#include "core/repair/records.h"
#include "core/repair/spelling_search.h"

namespace rinse::repair {
namespace {

using ColumnDetector = void (*)(Draft&, size_t);

// Each detector is a stage.
void run(Draft& draft, std::string_view phase, std::initializer_list<ColumnDetector> detectors) {
  size_t done = 0;
  for (const ColumnDetector detect : detectors) {
    report_progress(phase, done++, detectors.size());
    draft.for_each_column(draft.text_columns(), [&](size_t column) { detect(draft, column); });
    draft.settle();
  }
}

void obey_owner(Draft& draft) {
  for (const Correction& decision : draft.knowledge().decisions.corrections()) draft.obey(decision);
  draft.settle();
  for (size_t column = 0; column < draft.size(); ++column) apply_replacements(draft, column);
  draft.settle();
}

// The first round's replacements bring rows back into their groups, and show how this table's
// values get mistyped. So its doubts wait for the second.
void compare_like_rows(Draft& draft, const std::vector<bool>& reported) {
  const std::vector<Determination> found = find_determinations(draft, reported);
  std::vector<ColumnSearches> own(draft.size());
  std::vector<ColumnSearches>& searches =
      draft.knowledge().searches != nullptr ? *draft.knowledge().searches : own;
  for (const Draft::Keep keep : {Draft::Keep::only_replacements_if_any, Draft::Keep::all}) {
    const Dependencies dependencies(draft, found);
    for (size_t column = 0; column < draft.size(); ++column) {
      report_progress("comparing like rows, by column", column, draft.size());
      if (!draft.is_examined(column)) continue;
      if (draft.is_text(column)) find_misspellings(draft, dependencies, column, searches[column]);
      find_exceptions(draft, dependencies, column);
    }
    if (!draft.settle(keep) && keep == Draft::Keep::only_replacements_if_any) {
      // The two stages that are left out keep their numbers.
      draft.settle();
      draft.settle();
      return;
    }
  }
  // A misspelt unit no longer counts as a second one.
  run(draft, "checking units", {find_mixed_units});
}

}  // namespace

Examination::Examination(std::vector<Column> columns, Knowledge knowledge)
    : draft_(std::move(columns), std::move(knowledge)) {
  if (draft_.rows() == 0) return;
  const auto run_on_table = [&](void (*detect)(Draft&)) {
    detect(draft_);
    draft_.settle();
  };
  obey_owner(draft_);
  run(draft_, "checking characters",
      {find_broken_encoding, find_entities, find_escapes, find_stray_spaces, find_stand_ins});
  vouch_by_references(draft_);
  run(draft_, "checking forms",
      {vouch_by_country, find_mixed_units, find_mixed_codings, find_mixed_dates, find_mixed_digits,
       find_mixed_case});
  run_on_table(find_exchanged_values);
  for (size_t column = 0; column < draft_.size(); ++column) {
    report_progress("looking for misplaced values, by column", column, draft_.size());
    if (draft_.is_text(column) && draft_.is_examined(column)) find_merged_values(draft_, column);
    draft_.settle();
  }
  run(draft_, "checking kinds", {find_several_values, find_lost_zeros, find_illegal_values});
  run_on_table(find_broken_rules);

  const std::vector<bool> reported = weigh_sources(draft_);
  draft_.settle();
  compare_like_rows(draft_, reported);
  // The rest needs no whole groups.
  if (!draft_.knowledge().dealt_by.empty()) return;

  run_on_table(find_foreign_values);
  run(draft_, "checking formats", {find_junk_suffixes, find_stray_characters, find_rare_formats});
  apparent_keys_ = check_apparent_rules(draft_);
  draft_.settle();
  run_on_table(check_references);
}

Vector<Row> Examination::non_records() const { return find_non_records(draft_); }

}  // namespace rinse::repair
