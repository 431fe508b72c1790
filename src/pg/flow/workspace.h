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

  flow::Relation stub() const { return flow::stub_of(relation, integer_key); }
};

// Raises an error for a name that is neither an earlier step nor a table.
Oid require_relation(flow::Phrase name);

// What the keys of a source mean, as StepState::identity.
std::string source_identity(const Source& source, const Names& key);

// As Relation::rows, of a table as it is.
std::string plain_rows(const std::string& table, const Names& key);

struct Contents {
  uint64_t rows = 0;
  std::string hash;
};
Contents contents_of(const std::string& from);

// The schema in which a run makes its tables. It comes first in the search_path, so a step reads
// those before it by their plain names. Use it within Flow::as_owner().
class Workspace {
 public:
  Workspace(const Flow& owner_flow, FlowState staging, FlowState results)
      : flow(owner_flow), work(std::move(staging)), destination(std::move(results)) {}

  // These four take a step's table or its exceptions.
  const Outcome* outcome_of(std::string_view table) const {
    return flow::maker_of(outcomes, table);
  }
  const StepState* published_state_of(std::string_view table) const {
    return flow::maker_of(published, table);
  }
  bool is_published(std::string_view table) const {
    return contains(published_tables, destination.table(table));
  }
  bool has_table(const std::string& name) const;

  Bound bind(const flow::Input& input) const;
  // For a relation that is read as a whole.
  Edge edge_to(Oid relation) const;
  // Reads all of a table or subquery, once in a run.
  const Contents& contents(const std::string& from);
  // Changes with the rows that a step has in a schema, as far as the flow made their columns.
  std::string hash_of_rows(const StepState& step, const FlowState& state);
  // Without reading anything, if there is an estimate.
  uint64_t estimated_rows(const Bound& input) const;

  const Flow& flow;
  const FlowState work;
  const FlowState destination;
  std::vector<StepState> published;
  Names published_tables;
  std::vector<flow::Description> descriptions;
  std::vector<Outcome> outcomes;
  std::optional<uint64_t> sample;
  const flow::KnownDuplicates* known_duplicates = nullptr;
  // Tables are made without rows, and a rollback follows.
  bool dry = false;
  // Each step is committed, so that another run can resume.
  bool durable = false;

 private:
  void find_key(const flow::Input& input, Bound& bound) const;
  std::string rows_of(const flow::Input& input, const Bound& bound) const;

  std::map<std::string, Contents> contents_;
};

}  // namespace rinse::pg::flows
