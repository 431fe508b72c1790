#pragma once

#include "core/flow/graph.h"

// A row keeps its row_id as long as its source's keys mean the same records. A line number or a
// sequence's value does not, once the table is filled anew; nor does a key of another table. The
// former records are gone by then, so the rows of a step are told by their values.
namespace rinse::flow {

// The sources that the rows of a step come from, through any steps between.
std::vector<Edge> sources_of(const StepState& step, FindMaker maker);

// Whether a key that the former sources had may now be another record's. A row_id may also be that
// when the key has changed its type, since only an integer is its own row_id.
bool is_renumbered(const std::vector<Edge>& former, const std::vector<Edge>& present);

// The columns that tell a record: all but those that hold such numbers.
Names telling_columns(Names columns, const std::vector<Edge>& sources);

// SQL for a digest of those columns of the row `alias`.
std::string record_digest(std::string_view alias, const Names& columns);

// A SELECT of each row_id that is another record's in the staged table. A row that has changed is
// still the same record if it keeps a value that no other row had.
std::string displaced_rows(std::string_view published, std::string_view staged,
                           const Names& columns);

}  // namespace rinse::flow
