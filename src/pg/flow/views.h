#pragma once

#include "pg/flow/publisher.h"

// Steps that are published as views, to save their space. Such a view computes its rows from the
// step's input (core/flow/views.h). Once it cannot, as when one of its rows has been corrected, it
// reads them from a table instead, so that whatever users have built on it stays.
namespace rinse::pg::flows {

inline std::string rows_of_view(std::string_view step) { return "rinse_rows_" + std::string(step); }
inline std::string labels_of_view(std::string_view step) {
  return "rinse_labels_" + std::string(step);
}

// Of a published table: whether it is a view that computes its rows.
bool is_computed(const FlowState& state, const std::string& name);
// The table that has a published step's rows. A view that computes them is given one.
Source stored_table_of(const FlowState& state, const StepState& step);
// Empties the flow's views that read a relation, so that its columns can change.
void release_views_on(const FlowState& state, const Source& relation);

// Whether a step of this run is published as a view. A table stays a table, and a view a view.
bool is_kept_as_view(const Workspace& workspace, const Outcome& step);
// For such a step: before the tables are written, and after that.
void write_behind_view(const Workspace& workspace, const Outcome& step, Publisher& publisher);
void define_view(const Workspace& workspace, const Outcome& step);

}  // namespace rinse::pg::flows
