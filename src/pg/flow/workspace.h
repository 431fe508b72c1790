#pragma once

#include "core/flow/duplicates.h"
#include "core/flow/statements.h"
#include "pg/flow/store.h"

namespace rinse::pg::flows {

// An input that has been found.
struct Bound {
  flow::Relation relation;
  Oid oid = InvalidOid;
  // As Edge::input.
  std::string name;
  bool is_step = false;
  bool integer_key = true;
  // No constraint says that the key is one.
  bool key_is_claimed = false;
  std::string identity = {};
  // Its rows stay the same while the step runs, although it may be a source.
  bool is_steady = false;

  flow::Relation stub() const { return flow::stub_of(relation, integer_key); }
};

// Raises an error for a name that is neither an earlier step nor a table.
Oid require_relation(flow::Phrase name);

// What the keys of a source mean, as StepState::identity.
std::string source_identity(const Source& source, const Names& key);

// As Relation::rows, of a table as it is.
std::string plain_rows(const std::string& table, const Names& key);

// All of a relation's columns that can decide a result, besides their values.
std::string declarations_in(Oid relation);
// As Fingerprint::recipe.
std::string recipe_of(std::string_view facts);

struct Contents {
  uint64_t rows = 0;
  std::string hash;
};
Contents contents_of(const std::string& from);
// Of a step's table, or of a subquery with these columns, as later steps read it.
Contents contents_of(const std::string& from, const std::vector<flow::Column>& columns);
// Of a table that had `before`, when some rows have gone and others have come.
Contents patched(const Contents& before, const Contents& gone, const Contents& come);

// How one of a step's tables differs from the published one. See patch.h.
struct Patch {
  // A table or subquery with the row_id of each row that may be new, changed or gone.
  std::string keys;
  // Likewise, those of them that the step has now.
  std::string rows;
  uint64_t size = 0;
};

constexpr std::string_view input_advice =
    "This came from reading an input, so no row can be set aside. Look at its view, its "
    "replacements or its corrections.";

// The schema in which a run makes its tables. It comes first in the search_path, so a step reads
// those before it by their plain names. Use it within Flow::as_owner().
class Workspace {
 public:
  Workspace(const Flow& owner_flow, FlowState staging, FlowState results)
      : flow(owner_flow), work(std::move(staging)), destination(std::move(results)) {}

  // These five take a step's table or its exceptions.
  const Outcome* outcome_of(std::string_view table) const {
    return flow::maker_of(outcomes, table);
  }
  const StepState* published_state_of(std::string_view table) const {
    return flow::maker_of(published, table);
  }
  bool is_published(std::string_view table) const {
    return contains(published_tables, destination.table(table));
  }
  const Patch* patch_of(const std::string& table) const {
    return patches.contains(table) ? &patches.at(table) : nullptr;
  }
  bool has_table(const std::string& name) const;

  Bound bind(const flow::Input& input) const;
  // For a relation that is read as a whole.
  Edge edge_to(Oid relation) const;
  // Reads all of a table or subquery, once in a run.
  const Contents& contents(const std::string& from);
  // Of a table of an earlier step of this run.
  const Contents& contents_of_step(const std::string& table);
  // Spares those two the reading.
  void note_contents(const std::string& table, const Contents& known);
  void note_contents_of(const Bound& input, const Contents& known) {
    contents_[input.relation.rows] = known;
  }
  // What a published table holds now, as far as the flow made its columns. Null if it is not there,
  // or is a view whose input has been tampered with.
  const Contents* published_contents(const std::string& table);
  // Whether its published rows are as the last run left them.
  bool is_intact(const StepState& step);
  // A name for a table in the work schema that lasts until the run ends.
  std::string lasting(std::string_view purpose);
  // For a step that is rolled back, along with the tables that it made.
  using Knowledge = std::pair<std::map<std::string, Contents>, std::map<std::string, Patch>>;
  Knowledge knowledge() const { return {contents_, patches}; }
  void forget_all_but(const Knowledge& known) { std::tie(contents_, patches) = known; }
  // Without reading anything, if there is an estimate.
  uint64_t estimated_rows(const Bound& input) const;

  const Flow& flow;
  const FlowState work;
  const FlowState destination;
  std::vector<StepState> published;
  Names published_tables;
  std::vector<flow::Description> descriptions;
  std::vector<Outcome> outcomes;
  // By table.
  std::map<std::string, Patch> patches;
  std::optional<uint64_t> sample;
  const flow::KnownDuplicates* known_duplicates = nullptr;
  // Tables are made without rows, and a rollback follows.
  bool dry = false;
  // Each step is committed, so that another run can resume.
  bool durable = false;
  // Nothing of an earlier run is used.
  bool rerun = false;

 private:
  void find_key(const flow::Input& input, Bound& bound) const;
  std::string rows_of(const flow::Input& input, const Bound& bound) const;

  std::optional<Contents> read_published(const std::string& table);

  std::map<std::string, Contents> contents_;
  std::map<std::string, std::optional<Contents>> published_contents_;
  int lasting_tables_ = 0;
};

}  // namespace rinse::pg::flows
