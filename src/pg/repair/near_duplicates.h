#pragma once

#include "core/repair/records.h"
#include "pg/sql/source.h"

namespace rinse::pg {

// The rows that the matcher is sure repeat another, without being its exact copy.
std::optional<repair::Problem> find_near_duplicates(const Source& source,
                                                    const repair::RowFaults& rows);

}  // namespace rinse::pg
