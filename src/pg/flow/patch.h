#pragma once

#include "pg/flow/workspace.h"

// Running a step on the changed rows alone.
//
// If nothing but some rows of its inputs has changed since a step ran, and its published table is
// as it left it, then that table is right but for the rows that those lead to. The step computes
// these as a Patch. In the work schema, a view of the published table with the patch stands for the
// step. The next step takes the patch as its own changed rows, and publishing writes it.
//
// A source's changed rows are found by their digests (seen_rows.h). Those of a step that ran whole
// are found by comparing its table with the published one.
namespace rinse::pg::flows {

// With fewer rows, a whole run is as quick.
constexpr uint64_t least_rows_to_patch = 1000;
// Likewise with more changed rows than this.
constexpr uint64_t most_to_patch(uint64_t rows) { return rows / 4; }

// Of an earlier step's table, since the time that its rows had this hash. Null if the published
// table has others, or if it would take a comparison and `may_compare` is not set.
const Patch* patch_since(Workspace& workspace, const std::string& table, const std::string& hash,
                         bool may_compare = true);

// Makes the view for a step that has computed a patch in two tables, and notes its contents.
void stage_patched_view(Workspace& workspace, const std::string& step, const Patch& patch);

// Whether the flow's columns of a published table are those of a staged one.
bool has_columns_of(const FlowState& state, const Source& published, const Source& staged);

// A subquery with the rows whose `column` is among the row_ids of the table or subquery `keys`.
// With `by_index`, each is looked up, which a view would otherwise not allow.
std::string rows_among(const std::string& table, std::string_view column, const std::string& keys,
                       bool by_index);
// The same for a published table, by its row_id.
std::string published_among(const Workspace& workspace, const std::string& table,
                            const std::string& keys);

}  // namespace rinse::pg::flows
