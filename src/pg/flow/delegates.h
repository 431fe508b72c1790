#pragma once

#include "pg/flow/lineage.h"
#include "pg/runtime/rows.h"

// Flows for the delegates of rinse.grant_review. A flow runs as its owner, and shows rows of all
// its tables. So a delegate needs its owner's grant on each table that it reads by row or loads,
// and must be able to read every table that the last run read or made.
namespace rinse::pg::flows {

// The flow in this schema, if the caller owns it or is such a delegate.
std::optional<Graph> reviewable_in(Oid schema);

// As require_step_table(), but a delegate may also name a table in the schema of such a flow.
StepTable require_reviewed_step_table(const Source& table);

// Runs `body` as the flow's owner for a delegate, and else as the caller.
void as_owner_for_delegate(Oid schema, FunctionRef<void()> body);

// The rows of rinse.flow_steps_row. It checks no rights.
void add_steps(const Flow& flow, Rows& rows);

}  // namespace rinse::pg::flows
