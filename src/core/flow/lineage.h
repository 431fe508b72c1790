#pragma once

#include "core/flow/graph.h"

// Following rows through the published steps of a flow, or of its sample.
namespace rinse::flow {

class Lineage {
 public:
  using Pairs = std::vector<std::tuple<std::string, std::string>>;

  // The name in SQL of a step's table, or of a source.
  std::string table_of(const std::string& name, bool is_step = true) const;
  // A SELECT of `key` in the edge's input, as text, and the `row_id` in the step that it leads to.
  // With `keys`, a text[], only for those; with `row_ids`, a bigint[], only for those.
  std::string links(const StepState& step, const Edge& edge, std::string_view keys = {},
                    std::string_view row_ids = {}) const;
  // The best of the ways in which the flow reads a source: by row, if it does.
  std::optional<Edge> edge_from(std::string_view source) const;

  // What is asked of the server.
  virtual bool exists(const std::string& table) const = 0;
  // SQL for the key of the row `t` of an edge's input: a bigint, or else a text.
  virtual std::string key_of(const Edge& edge) const = 0;
  // The rows of a SELECT of two columns, whose $1 is `keys`.
  virtual Pairs pairs(const std::string& select, const Names& keys) const = 0;

  std::string flow_name;
  // Of the steps' tables.
  std::string schema;
  std::vector<StepState> steps;

 protected:
  Lineage() = default;
  Lineage(const Lineage&) = default;
  Lineage& operator=(const Lineage&) = default;
  ~Lineage() = default;
};

// A row that a walk has come to.
struct ReachedRow {
  int32_t depth;
  std::string table;
  // None when the table is reached as a whole.
  std::optional<std::string> key;
  // As JSON. None if the row has gone.
  std::optional<std::string> record;
};

// Back from a row of a step or of its exceptions, and forward from a row of an input. Both give
// the rows by depth, table and key, and raise an error if there is no such row.
std::vector<ReachedRow> trace(const Lineage& lineage, const std::string& table,
                              std::string_view key);
std::vector<ReachedRow> impact(const Lineage& lineage, const Edge& input, std::string_view key);

// How a source's rows lead to those of the steps after it.
class Paths {
 public:
  Paths(const Lineage& lineage, std::string_view source);

  // In the order in which they ran.
  const Names& steps() const { return steps_; }
  // How the first of them reads the source.
  const Edge& first_edge() const { return *first_; }
  // Puts rinse_path in scope for a SELECT: each `key` of the source, and its `row_id` in the step.
  std::string with(const std::string& step, std::string_view select) const;

 private:
  std::string name_of_path(const std::string& step) const;

  const Edge* first_ = nullptr;
  Names steps_;
  std::string paths_;
};

}  // namespace rinse::flow
