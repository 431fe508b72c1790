#pragma once

#include "core/flow/corrections.h"
#include "pg/flow/workspace.h"

// The table rinse_corrections. core/flow/corrections.h tells how a correction finds its row.
namespace rinse::pg::flows {

// Makes the table, or adds the columns that it lacks. Returns its name.
std::string ensure_corrections(const Flow& flow);

// Of a source that is read by row.
flow::Records records_in(const Edge& edge);

// These two find out which corrections still apply, and tell of those that have ceased to.
void overlay_corrections(const Workspace& workspace, const Bound& source, flow::Overlay& overlay);
// With a patch, only those to its rows and to the row_ids in the SELECT `members` are looked at.
void apply_corrections(const Workspace& workspace, const StepState& step,
                       const Patch* patch = nullptr, const std::string& members = {});
// The same for those to a step or a source that the run no longer has.
void retire_corrections(const Workspace& workspace);

// Changes whenever what apply_corrections() would do to the same row may have. Empty without
// corrections.
std::string corrections_fingerprint(const Workspace& workspace, const StepState& step);

}  // namespace rinse::pg::flows
