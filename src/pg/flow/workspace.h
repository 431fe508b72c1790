#pragma once

#include "pg/flow/store.h"

namespace rinse::pg::flows {

struct Outcome : StepState {
  // done, skipped, resumed, failed or left out.
  std::string status = {};
  double seconds = 0;
  // Its tables are in the work schema. Otherwise views there stand for the published ones.
  bool staged = false;
  // Of a MATCHING: what its keys refer to. One input when it looks for duplicates.
  std::vector<flow::Input> members = {};
  // Of a QUERY: the columns that it hands on unchanged, and its KEY, as its table names them.
  std::vector<Analysis::Copy> copies = {};
  Names key = {};
  // For explain_flow.
  Names plan = {};
  Names statements = {};
};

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
  std::string identity;

  // The same columns and no rows, for looking at a step's own expressions.
  flow::Relation stub() const;
};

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
  Workspace(const Flow& owner_flow, std::string schema, Shelf shelf)
      : flow(owner_flow), work(std::move(schema)), destination(std::move(shelf)) {}

  const Outcome* outcome_of(std::string_view step) const;
  const StepState* published_state_of(std::string_view step) const;
  bool is_published(std::string_view table_name) const;
  // A step's table or its exceptions.
  bool has_table(const std::string& name) const;

  Bound bind(const flow::Input& input) const;
  // For a relation that is read as a whole.
  Edge edge_to(Oid relation) const;
  // Reads all of a table or subquery, once in a run.
  const Contents& contents(const std::string& from);
  // Without reading anything, if there is an estimate.
  uint64_t estimated_rows(const Bound& input) const;

  const Flow& flow;
  const Shelf work;
  const Shelf destination;
  std::vector<StepState> published;
  Names published_tables;
  std::vector<flow::Description> descriptions;
  std::vector<Outcome> outcomes;
  std::optional<uint64_t> sample;
  // Tables are made without rows, and a rollback follows.
  bool dry = false;
  // Staged tables must outlive a crash.
  bool durable = false;

 private:
  void find_key(const flow::Input& input, Bound& bound) const;
  std::string rows_of(const flow::Input& input, const Bound& bound) const;

  std::map<std::string, Contents> contents_;
};

}  // namespace rinse::pg::flows
