#pragma once

#include "core/advise/stages.h"

// The rows of a spreadsheet or a printed report that are no records.
namespace rinse::advise {

// Rows of one sort, which are those that have one of some values in a column.
struct Strays {
  size_t column;
  std::vector<std::string> values;
  // For the table of exceptions, and for the program's comment.
  std::string_view reason;
  std::string evidence;
};

// Repeated headers, units below the header, totals, and notes below the table.
std::vector<Strays> find_strays(const Sheet& sheet);

}  // namespace rinse::advise
