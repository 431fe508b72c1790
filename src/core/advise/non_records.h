#pragma once

#include "core/advise/stages.h"

// The rows of a spreadsheet or a printed report that are no records.
namespace rinse::advise {

// Repeated headers, units below the header, totals, and notes below the table.
std::vector<NonRecords> find_non_records(const Sheet& sheet);

// Only so many rows at either end of a table can be a heading or a note.
constexpr size_t margin = 3;
// Whether a row of totals may be labelled so.
bool says_total(std::string_view value);

}  // namespace rinse::advise
