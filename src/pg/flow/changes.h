#pragma once

#include "core/column/cell.h"
#include "pg/flow/lineage.h"

// What the last run of a flow did to the rows of one source on their way to a published table.
//
// Nothing is logged while a flow runs. Each step's table is compared with its input, so the list
// is true of an edited program too. The step's repairs are applied again only for their reasons.
namespace rinse::pg::flows {

struct Change {
  // The source's key, or the row_id of its copy if it has none.
  Cell key;
  // NULL for a row that was merged away. Its values are then the row as JSON, and the row_id of the
  // row that it went into.
  Cell column;
  Cell old_value;
  Cell new_value;
  // NULL for what an expression of the user's did.
  Cell basis;
  std::string_view reason;
  std::string_view kind;
};

// Use it as the flow's owner.
class Changes {
 public:
  // `publication` is a PUBLISH among the graph's steps, and `source` a qualified name.
  Changes(const Graph& graph, const StepState& publication, std::string_view source);

  // Whether any of its rows can get there.
  bool has_steps() const { return !hops_.empty(); }
  // Whether the source still has the rows that the flow read, without which no cell can be told.
  bool can_be_told() const;
  // By step, and then by row.
  void for_each(FunctionRef<void(const Change&)> visit) const;

 private:
  // A step, and the input through which the source's rows come to it.
  struct Hop {
    const StepState* step;
    const Edge* edge;
    // A SELECT of the source's key and the step's row_id; empty if they are the same.
    std::string keys;
  };

  std::string before_and_after(const Hop& hop) const;
  std::string stays_to_the_end(const Hop& hop) const;
  void compare_cells(const Hop& hop, FunctionRef<void(const Change&)> visit) const;
  void list_merged(const Hop& hop, FunctionRef<void(const Change&)> visit) const;

  const Graph& graph_;
  // Those that lead to the publication.
  std::vector<const StepState*> steps_;
  std::vector<Hop> hops_;
};

}  // namespace rinse::pg::flows
