#pragma once

#include "core/flow/graph.h"

// Carrying people's verdicts from a table's rows to those that a step made of them.
namespace rinse::flow {

// Whether two rows are the same thing, by their keys, the lesser first.
using Verdicts = std::map<std::pair<std::string, std::string>, bool>;

// A verdict on rows of two tables travels as two ends, until a union brings the rows together. An
// end is a verdict on one row and a token, which both ends have and no key can equal.
inline std::string token_for(std::string_view verdict) { return '\0' + std::string(verdict); }
inline bool is_token(std::string_view key) { return key.starts_with('\0'); }
// With one verdict for each two ends that have met, and without the other ends.
Verdicts with_ends_joined(const Verdicts& verdicts);

// Under new keys. A row that has none loses its verdicts.
Verdicts with_keys(const Verdicts& verdicts, const std::map<std::string, std::string>& new_keys);

// The columns in which a QUERY hands on the key of a relation. Nothing unless its rows are that
// relation's: one that merely refers to another, as an order does to its customer, has that one's
// key too.
std::optional<Names> key_in_query(const Outcome& query, uint32_t relation, const Names& key);

}  // namespace rinse::flow
