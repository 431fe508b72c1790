#pragma once

#include "core/flow/verdicts.h"
#include "pg/flow/workspace.h"

// Brings what rinse.decide has stored to the copy of the rows that BY learned works on.
namespace rinse::pg::flows {

using flow::Verdicts;

// Those on an input's own table, and on the tables that its rows come from. Of two on one pair,
// that on the later table holds.
Verdicts verdicts_on(const Workspace& workspace, const Edge& input);

// Those on the table itself, by these columns.
Verdicts stored_verdicts(const std::string& table, const Names& key);
// Its ends of those on its links with other tables.
Verdicts ends_of_links(const std::string& table, const Names& key, const Names& others);

}  // namespace rinse::pg::flows
