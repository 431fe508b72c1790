#pragma once

#include "pg/flow/workspace.h"

// Brings what rinse.decide has stored to the copy of the rows that BY learned works on.
namespace rinse::pg::flows {

// Whether two rows are the same thing, by their keys, the lesser first.
using Verdicts = std::map<std::pair<std::string, std::string>, bool>;

// Those on an input's own table, and on the tables that its rows come from. Of two on one pair,
// that on the later table holds.
Verdicts verdicts_on(const Workspace& workspace, const Edge& input);

// For a table with a column rinse_key. They go when it is dropped.
void attach(const Verdicts& verdicts, const std::string& table);

}  // namespace rinse::pg::flows
