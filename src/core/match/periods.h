#pragma once

#include <string>

#include "core/match/model.h"
#include "core/match/table.h"

// A table of history has several rows about one thing, each for a period: from when to when a
// customer lived there, or held that post. They match, and none is a duplicate.
namespace rinse::match {

// The column with the start of such periods, if one row's ends before the other's begins; else
// empty.
std::string start_of_other_period(const Model& model, const Table& table, Row row, Row other_row);

}  // namespace rinse::match
