#pragma once

#include <string>

#include "core/report/page.h"
#include "pg/sql/source.h"

// The parts of a table's report that tell how it has been filled. Each is left out if the table has
// no such records, or the reader may not see them.
namespace rinse::pg {

void add_open_exceptions(report::Page& page, const Source& table);
void add_deliveries(report::Page& page, const Source& table);

// Such as "2025-03-31 03:15 UTC".
std::string report_date();

}  // namespace rinse::pg
