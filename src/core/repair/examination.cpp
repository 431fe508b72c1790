#include "core/repair/examination.h"

#include "core/base/host.h"
#include "core/repair/passes.h"

namespace rinse::repair {
namespace {

using ColumnPass = void (*)(Draft&, size_t);

// Says whether anything was replaced.
bool run(Draft& draft, std::string_view phase, std::initializer_list<ColumnPass> passes) {
  bool changed = false;
  for (const size_t column : draft.text_columns()) {
    report_progress(phase, column, draft.size());
    for (const ColumnPass pass : passes) {
      draft.look_at(column);
      pass(draft, column);
      changed |= draft.settle();
    }
    draft.look_at(column);
  }
  return changed;
}

}  // namespace

Examination::Examination(std::vector<Column> columns, Knowledge knowledge)
    : draft_(std::move(columns), std::move(knowledge)) {
  if (draft_.rows() == 0) return;
  run(draft_, "checking values, by column",
      {apply_replacements, clean_characters, clear_stand_ins, unify_units, unify_codings,
       unify_dates, unify_digits});
  move_misplaced_values(draft_);
  draft_.settle();
  run(draft_, "checking kinds, by column", {find_several_values, find_illegal_values});
  find_broken_rules(draft_);

  draft_.survey();
  const std::vector<bool> reported = weigh_sources(draft_);
  draft_.settle();
  follow_dependencies(draft_, reported);
  bool changed = draft_.settle();
  changed |=
      run(draft_, "checking spellings, by column", {unify_variants, correct_values, correct_words});
  // A row whose determinant was misspelt has only now joined its group.
  if (changed) {
    follow_dependencies(draft_, reported);
    draft_.settle();
    // A misspelt unit no longer counts as a second one.
    run(draft_, "checking units, by column", {unify_units});
  }

  run(draft_, "checking formats, by column", {find_rare_formats});
  repeated_keys_ = check_apparent_rules(draft_);
  check_references(draft_);
  draft_.settle();
}

std::optional<size_t> Examination::natural_key() const {
  for (size_t column = 0; column < draft_.size(); ++column) {
    const Traits& traits = draft_.traits(column);
    if (!traits.is_identifier || !traits.has_equality) continue;
    bool is_sound = draft_[column].dictionary.size() == draft_.rows();
    for_each_suspect(column, [&](const Suspect& /*suspect*/) { is_sound = false; });
    if (is_sound) return column;
  }
  return std::nullopt;
}

}  // namespace rinse::repair
