#pragma once

#include "core/flow/repair_table.h"
#include "pg/flow/tables.h"

// WITH REPAIRS: a table of repairs, applied to the input of a MAPPING.
namespace rinse::pg::flows {

// Raises an error unless the table has the columns of one.
std::string select_repairs(std::string_view table);
Vector<flow::ListedRepair> read_repairs(std::string_view table);

// Reads the input a batch at a time, and keeps the rows that change in a scratch table.
flow::Relation with_repairs(const Bound& input, std::string_view repairs, StepTables& tables);

}  // namespace rinse::pg::flows
