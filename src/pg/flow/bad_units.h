#pragma once

#include "pg/flow/server.h"

namespace rinse::pg::flows {

// Finds the units on which `probe` raises a data error, and inserts their number, SQLSTATE and
// message into `table`. The probe selects the units from $1 to $2, of 1 to `units`; its first
// column is the unit's number, in order. What it changes is rolled back.
void find_bad_units(std::string_view probe, int64_t units, bool many, std::string_view table);

}  // namespace rinse::pg::flows
