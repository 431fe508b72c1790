#pragma once

#include "pg/sql/source.h"

namespace rinse::pg::rules {

// The open exceptions in this exception table whose rows are not in the target.
uint64_t rows_set_aside(const Source& exceptions);

}  // namespace rinse::pg::rules
