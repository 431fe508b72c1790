#pragma once

#include "pg/flow/analysis.h"
#include "pg/flow/kept_keys.h"
#include "pg/flow/seen_rows.h"
#include "pg/flow/verdicts.h"
#include "pg/match/input.h"

namespace rinse::pg::flows {

// A step that makes a table. Constructing this finds its inputs and fills in all of the outcome
// that is known ahead, so that the runner can tell whether build() is needed.
class Builder {
 public:
  Builder(Workspace& workspace, const flow::Step& step, Outcome& outcome);

  // Whether the same fingerprint means the same rows.
  bool is_immutable() const { return analysis_.immutable; }
  void build();
  // The same from the changed rows alone (see patch.h), if that can be done and pays. The step's
  // last run must have had the same recipe.
  bool build_patch(const StepState& before);
  // Since the fingerprint was taken, which then is not that of the rows that were built.
  bool sources_have_changed() const;

 private:
  void examine_mapping();
  void examine_matching();
  void examine_clustering();
  void examine_merging();
  void examine_query();
  void examine_method(const flow::Input& input, const Bound& bound);
  void examine(const flow::Job& job);
  void take_fingerprint();
  std::string view() const;

  bool may_patch(uint64_t rows) const;
  bool may_patch() const { return may_patch(outcome_.rows_in); }
  void read_changes_early();
  void capture_sources();
  void take(size_t input, const Reading& reading);
  std::optional<Reading> changes_to(size_t input, const StepState& before, uint64_t most);
  bool patch_mapping(const StepState& before);
  bool patch_merging(const StepState& before);
  bool patch_duplicates(const StepState& before);
  Names columns_to_index(const match::Model& model) const;
  bool search_around(const Patch& patch, const Names& columns, const KeptKeys& kept,
                     uint64_t rows_before, flow::Surroundings& around,
                     flow::ComparedRows& compared);

  void check_keys() const;
  void build_mapping();
  void build_matching();
  void build_clustering();
  void build_merging();
  void build_query();
  flow::Relation own_columns_of(const Bound& member) const;
  flow::Relation members();
  std::string labels_by_keys();
  std::string labels_of_duplicates(const std::string& keys);
  std::string labels_by_pairs(const std::string& members);
  std::string links(const std::string& members);
  std::vector<store::StoredVerdict> verdicts_among(const std::string& members) const;

  const Bound& bind(const flow::Input& input);
  // Rows keep their input's key as row_id if they can, and are numbered if not.
  void trace_to(size_t inputs, bool keeps_keys);
  Origin origin_of(size_t input) const;
  uint64_t rows_of(const Bound& input) const;
  void analyze_inputs() const;
  // For a table with a column rinse_key, or for its link with another, until the step is built.
  void lend_verdicts(const std::string& table, const std::string& other = {});
  void check_unique(std::string_view rows, std::string_view what, std::string hint) const;

  Workspace& workspace_;
  const flow::Step& step_;
  Outcome& outcome_;
  StepTables tables_;
  std::vector<Bound> inputs_;
  // As the fingerprint has read them.
  std::set<std::string> sources_;
  Analysis analysis_;
  // Of BY learned, or of a CLUSTERING of pairs, by the inputs' keys.
  Verdicts verdicts_;
  std::optional<LentVerdicts> lent_verdicts_;
  // Of a MAPPING, for each branch.
  std::vector<bool> many_;
  // Likewise: the table after WITH REPAIRS, or InvalidOid.
  std::vector<Oid> repairs_;
  bool numbered_ = true;
  bool is_corrected_ = false;
  // Of a MAPPING's only source, if they have been looked for. Empty within if they are too many.
  std::optional<std::optional<Reading>> early_changes_;
};

}  // namespace rinse::pg::flows
