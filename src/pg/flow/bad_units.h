#pragma once

#include "pg/flow/server.h"

namespace rinse::pg::flows {

// Runs flow::BadUnits::probe() over the units from 1 to `units`, and inserts those that raise a
// data error into `table`. What the probe changes is rolled back. `many` is as in flow::Job.
void find_bad_units(std::string_view probe, uint64_t units, bool many, std::string_view table);

}  // namespace rinse::pg::flows
