// The part of Builder that runs a MAPPING or a MERGING on the changed rows.

#include <fmt/core.h>

#include <algorithm>

#include "pg/flow/builder.h"
#include "pg/flow/patch.h"

namespace rinse::pg::flows {

bool Builder::may_patch(uint64_t rows) const {
  // A copy of an input has a few more columns than it.
  const auto is_too_wide = [](const Bound& input) {
    return input.relation.columns.size() > flow::limits::columns - 8;
  };
  return !workspace_.dry && !workspace_.sample && analysis_.immutable &&
         rows >= least_rows_to_patch && std::ranges::none_of(inputs_, is_too_wide);
}

// The changes also tell what the source holds now, which spares the fingerprint a scan. They
// would not show a repeated row, so the key must be a true one.
void Builder::read_changes_early() {
  const StepState* before = workspace_.published_state_of(step_.name);
  const Bound& source = inputs_[0];
  if (inputs_.size() > 1 || source.is_step || source.key_is_claimed || workspace_.rerun ||
      before == nullptr || before->fingerprint.inputs.size() != 1 || !may_patch(before->rows_in)) {
    return;
  }
  advising(input_advice, [&] {
    early_changes_ =
        SeenRows(workspace_, tables_, step_.name, source, 0)
            .read_changes(before->fingerprint.inputs[0], most_to_patch(before->rows_in));
  });
  if (const std::optional<Reading>& found = *early_changes_)
    workspace_.note_contents_of(source, {found->all_rows, found->hash});
}

// The step reads copies, so that it has exactly the rows that it remembers.
void Builder::capture_sources() {
  for (size_t i = 0; i < inputs_.size(); ++i) {
    if (!inputs_[i].is_step)
      take(i, SeenRows(workspace_, tables_, step_.name, inputs_[i], i).read_all());
  }
}

void Builder::take(size_t input, const Reading& reading) {
  sources_.erase(std::exchange(inputs_[input].relation.rows, reading.rows));
  inputs_[input].is_steady = true;
  outcome_.fingerprint.inputs[input] = reading.hash;
  if (reading.memo) outcome_.memos.push_back(*reading.memo);
}

std::optional<Reading> Builder::changes_to(size_t input, const StepState& before, uint64_t most) {
  const Bound& bound = inputs_[input];
  const std::string& hash = before.fingerprint.inputs[input];
  if (early_changes_) return *early_changes_;
  if (!bound.is_step)
    return SeenRows(workspace_, tables_, step_.name, bound, input).read_changes(hash, most);
  if (step_.branches[input].inputs[0].with_replacements) return {};
  const Patch* patch = patch_since(workspace_, bound.name, hash);
  if (patch == nullptr || patch->size > most) return {};
  return Reading{flow::Overlay(bound.relation.columns).rows("t.row_id", patch->rows),
                 outcome_.fingerprint.inputs[input],
                 fmt::format("SELECT row_id::text AS key FROM {} AS k", patch->keys), patch->size};
}

bool Builder::patch_mapping(const StepState& before) {
  std::vector<Reading> changes;
  uint64_t size = 0;
  for (size_t i = 0; i < inputs_.size(); ++i) {
    std::optional<Reading> found = changes_to(i, before, most_to_patch(outcome_.rows_in) - size);
    if (!found) return false;
    size += changes.emplace_back(std::move(*found)).size;
  }
  check_keys();
  std::string keys;
  for (size_t i = 0; i < inputs_.size(); ++i) {
    take(i, changes[i]);
    flow::append(keys,
                 numbered_
                     ? fmt::format("SELECT row_id FROM {} WHERE origin = {} AND key IN ({})",
                                   tables_.ids(), outcome_.edges[i].origin, changes[i].keys)
                     : fmt::format("SELECT key::bigint AS row_id FROM ({}) AS k", changes[i].keys),
                 " UNION ALL ");
  }
  outcome_.rows_changed = size;
  analyze_inputs();
  tables_.start_patch();
  build_mapping();
  tables_.end_patch(keys);
  return true;
}

// The clusters that a changed row was in, or is in now, are merged again.
bool Builder::patch_merging(const StepState& before) {
  Bound& input = inputs_[0];
  if (!input.is_step || !changes_to(0, before, most_to_patch(outcome_.rows_in))) return false;
  const Patch& patch = *workspace_.patch_of(input.name);
  const std::string clusters = tables_.scratch("clusters");
  execute(fmt::format(R"(CREATE UNLOGGED TABLE {0} AS
                         SELECT cluster::bigint AS row_id FROM {1} AS t UNION SELECT cluster FROM {2} AS t;
                         ANALYZE {0})",
                      clusters, published_among(workspace_, input.name, patch.keys), patch.rows));
  // A changed row that has no cluster is among them, for build_merging() to refuse.
  const std::string members = tables_.scratch("members");
  const bool is_indexed = workspace_.outcome_of(input.name)->kind == Kind::clustering &&
                          is_view(source_named(workspace_.destination.table(input.name)));
  outcome_.rows_changed = execute(fmt::format(
      R"(CREATE UNLOGGED TABLE {} AS
         SELECT {} FROM {} AS t WHERE NOT EXISTS (SELECT FROM {} AS k WHERE k.row_id = t.row_id)
         UNION ALL SELECT * FROM {} AS t ORDER BY row_id)",
      members, column_list(Source(input.oid).columns(), "t"),
      rows_among(workspace_.destination.table(input.name), "cluster", clusters, is_indexed),
      patch.keys, patch.rows));
  input.relation.rows = flow::Overlay(input.relation.columns).rows("t.row_id", members);
  tables_.start_patch();
  build_merging();
  tables_.end_patch("TABLE " + clusters,
                    fmt::format("SELECT row_id FROM {} AS k UNION ALL SELECT row_id FROM {}",
                                patch.keys, members));
  return true;
}

bool Builder::build_patch(const StepState& before) {
  const auto patch = step_.kind == Kind::mapping     ? &Builder::patch_mapping
                     : step_.kind == Kind::merging   ? &Builder::patch_merging
                     : step_.method.is("duplicates") ? &Builder::patch_duplicates
                                                     : nullptr;
  if (patch == nullptr || !may_patch() || before.fingerprint.inputs.size() != inputs_.size() ||
      !workspace_.is_intact(before) || !(this->*patch)(before)) {
    return false;
  }
  tables_.finish();
  return true;
}

}  // namespace rinse::pg::flows
