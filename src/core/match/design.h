#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/match/model.h"
#include "core/match/table.h"

// Choosing how to compare each column, from what it holds.
namespace rinse::match {

// A column of the first table, and the one of the second that holds the same thing.
struct ColumnMapping {
  std::string column;
  std::string other_column;
};

// Comparisons without weights. `chosen` says that the user named these columns, so that none is
// left out as bookkeeping.
std::vector<Comparison> design(const Table& table, bool chosen);

// The columns that `mapping` does not name are paired by their names and values.
std::vector<Comparison> design(const Table& table, const Table& other,
                               std::span<const ColumnMapping> mapping, bool chosen);

// For a comparison whose method the user leaves open.
Method method_for(const Column& column);

}  // namespace rinse::match
