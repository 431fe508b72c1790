#pragma once

#include "pg/flow/workspace.h"

// The end of a run, all in one transaction.
namespace rinse::pg::flows {

// Carry out a LOAD or a PUBLISH; in a dry run, only check it.
void load(Workspace& workspace, const flow::Step& step, Outcome& outcome);
void publish_copy(Workspace& workspace, const flow::Step& step, Outcome& outcome);

// Raises an error if a table of that name exists that the flow did not make.
void require_own_table(const Workspace& workspace, const std::string& table);

// Brings the destination's tables and record up to date with the staged ones.
void publish(const Workspace& workspace);

}  // namespace rinse::pg::flows
