#pragma once

#include <algorithm>
#include <cstdint>

#include "core/flow/program.h"

// The steps of a run, and how the rows of each lead to those of its inputs.
namespace rinse::flow {

// How a step's rows lead to those of one input.
struct Edge {
  // A table of the flow, or a source's qualified name.
  std::string input;
  bool is_step = false;
  // By row: "row_id", "cluster", or "key" or "part" (columns of the step's ids). As a whole:
  // "table", "pairs" for those of a CLUSTERING, or "repairs" for those of the input with this
  // origin.
  std::string via;
  // Of a LOAD: the columns after UPSERT ON.
  Names key = {};
  // Which of the step's ids come from here.
  int64_t origin = 0;
  // Of a source that is read by row: a hash of what it held, and its Records::numbering.
  std::string contents = {};
  std::string numbering = {};

  bool is_by_row() const { return via != "table" && via != "pairs" && via != "repairs"; }
};

// To a step whose row_id is kept.
inline Edge edge_to_step(const std::string& step) { return {step, true, "row_id", {"row_id"}}; }

// Hashes by which a later run can tell what it need not do again.
struct Fingerprint {
  // Of all that a step's rows follow from, other than `inputs`. Empty when nothing may be reused.
  std::string recipe;
  // Of the rows of each input that is read by row.
  Names inputs;
  // Of the rows of each of its tables.
  Names rows;

  bool has_recipe_of(const Fingerprint& other) const {
    return !recipe.empty() && recipe == other.recipe;
  }
  std::string to_text() const;
  // Empty for a text of another form.
  static Fingerprint from_text(std::string_view text);
};

// What is stored of a step.
struct StepState {
  std::string name;
  Kind kind = Kind::query;
  // What its row_id means. A correction holds only while this stays the same. Of a PUBLISH or a
  // LOAD, the table's qualified name.
  std::string identity = {};
  Fingerprint fingerprint = {};
  uint64_t rows_in = 0;
  uint64_t rows_out = 0;
  std::optional<uint64_t> exceptions = {};
  std::vector<Edge> edges = {};

  // Each once.
  Names inputs() const;
  // Its table and that of its exceptions, if it makes them.
  Names tables() const;
  bool clusters_pairs() const;
  // The step whose clusters a MERGING merges; otherwise empty.
  std::string merged_step() const;
  // For one of those tables. The exceptions of a CLUSTERING of pairs are pairs, not members.
  std::vector<Edge> edges_into(std::string_view table) const;
};

// A column of a query's result that is a relation's own, unchanged.
struct CopiedColumn {
  std::string name;
  uint32_t relation;
  std::string original;
};

// A change to a table in which a step remembers something for its next run.
struct Memo {
  std::string table;
  // A condition on the rows that go, and the table of those that come.
  std::string stale;
  std::string fresh;
};

// A step of the run in progress.
struct Outcome : StepState {
  // done, skipped, resumed, failed or left out.
  std::string status = {};
  double seconds = 0;
  // Its tables are in the work schema. Otherwise views there stand for the published ones.
  bool staged = false;
  // It was run on the changed rows alone, of which there were so many. See pg/flow/patch.h.
  std::optional<uint64_t> rows_changed = {};
  std::vector<Memo> memos = {};
  // The query by which it can be published as a view, if it is to be one.
  std::string view = {};
  // Of a MATCHING: what its keys refer to. One input when it looks for duplicates.
  std::vector<Input> members = {};
  // Of a QUERY: the columns that it hands on unchanged, and its KEY, as its table names them.
  std::vector<CopiedColumn> copies = {};
  Names key = {};
  // For explain_flow.
  Names plan = {};
  Names statements = {};
};

// The step of that name, or whose table of exceptions has it. Null when there is none.
template <typename State>
const State* maker_of(const std::vector<State>& steps, std::string_view table) {
  const auto found = std::find_if(steps.begin(), steps.end(), [&](const State& step) {
    return step.name == table || (step.exceptions && exceptions_of(step.name) == table);
  });
  return found == steps.end() ? nullptr : &*found;
}
using FindMaker = FunctionRef<const StepState*(const std::string& table)>;

// The table in which a step that numbers its rows remembers the numbers.
inline std::string ids_of(std::string_view step) { return "rinse_ids_" + std::string(step); }

// SQL for the edges as a jsonb array.
std::string json_of(const std::vector<Edge>& edges);

// A SELECT of each `member` that the merges up to this step took in, and the `row_id` of the row
// that it ended in. Empty when the step's row_id is not that of a merged row.
std::string members_of(const StepState& step, std::string_view schema, FindMaker maker);

// From the members of a published table and those of its next version: a SELECT of each row_id,
// with the one that all its remaining members have now.
std::string successors_of(std::string_view table, std::string_view former_members,
                          std::string_view members);

}  // namespace rinse::flow
