#pragma once

#include "pg/flow/store.h"

namespace rinse::pg::flows {

// The published steps of a flow or of its sample.
struct Graph {
  Graph(Flow owner_flow, std::string schema);

  // The step that made this table or this table of exceptions.
  const StepState* maker_of(std::string_view table) const;
  // The name in SQL of a step's table, or of a source.
  std::string table_of(const std::string& name, bool is_step) const;
  // SQL for the key of the row `alias` of an edge's input.
  std::string key_of(const Edge& edge, std::string_view alias) const;
  // A SELECT of `key` in the edge's input, as text, and the `row_id` in the step that it leads to.
  // With `keys`, a text[], only for those; with `row_ids`, a bigint[], only for those.
  std::string links(const StepState& step, const Edge& edge, std::string_view keys = {},
                    std::string_view row_ids = {}) const;

  Flow flow;
  Shelf shelf;
  std::vector<StepState> steps;
};

struct StepTable {
  Graph graph;
  // A step, or its exceptions.
  std::string name;
};

// Nothing unless one of the caller's flows made the relation.
std::optional<StepTable> find_step_table(Oid relation);
StepTable require_step_table(Oid relation);

}  // namespace rinse::pg::flows
