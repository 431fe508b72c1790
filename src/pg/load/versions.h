#pragma once

#include <string>
#include <vector>

#include "pg/load/layout.h"
#include "pg/sql/json.h"

// What the server's row versions tell: whether a row has been written since some moment.
namespace rinse::pg::load {

// For a function in the RETURNING list of an INSERT: where the row has been stored. Naming ctid
// there would take the right to read it.
Place place_of_returned_row(const Table& target);

// Follows a row that this transaction has written through its later updates. If there are any, it
// sets `place` and `row`. Returns false if the row has been deleted, or has left its partition.
bool follow_row(const Table& target, const Layout& layout, Place& place, Row& row);

// The present moment, as numbers: the cluster, the first transaction that is not older than this
// one, and those before it that are still running.
std::vector<std::string> present_horizon();

// Whether the row's last change is known to have been committed by then. In another cluster, as
// after a restore, none is.
bool is_behind_horizon(const Json& horizon, const Table& target, const Place& place);

}  // namespace rinse::pg::load
