#pragma once

#include "core/advise/stages.h"

// The rows of a spreadsheet or a printed report that are no records.
namespace rinse::advise {

// Repeated headers, units below the header, totals, and notes below the table.
std::vector<Strays> find_strays(const Sheet& sheet);

}  // namespace rinse::advise
