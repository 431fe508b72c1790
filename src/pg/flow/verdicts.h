#pragma once

#include "core/flow/verdicts.h"
#include "pg/flow/workspace.h"

// Brings what rinse.decide has stored to the rows that a step matches or clusters.
namespace rinse::pg::flows {

using flow::Verdicts;

// Those on the inputs' own tables, and on the tables that their rows come from. Of two on one pair,
// that on the later table holds. Each key begins with its input's prefix.
Verdicts verdicts_on(const Workspace& workspace, std::span<const Edge> inputs);
inline std::string key_prefix(size_t input, size_t inputs) {
  return inputs > 1 ? std::to_string(input) + ' ' : "";
}

// `renaming` selects old and new keys. A row that became none, or several, loses its verdicts.
Verdicts renamed(const Verdicts& verdicts, std::string_view renaming);

// Those on the table itself, by these columns.
Verdicts stored_verdicts(const std::string& table, const Names& key);
// Its ends of those on its links with other tables.
Verdicts ends_of_links(const std::string& table, const Names& key, const Names& others);

}  // namespace rinse::pg::flows
