#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/function_ref.h"
#include "core/semantics/info.h"

// The key of a table whose rows take several columns to tell apart, as an order's lines do. Many
// sets of columns are unique by luck, and would refuse a later row. So a set counts only where
// chance would have made it repeat.
namespace rinse::semantics {

// A column that has a value in every row.
struct KeyPart {
  size_t column;
  uint64_t distinct;
};

bool may_be_key_part(const ColumnInfo& info);

// Whether at most this share of the rows repeat another's values in these columns.
using IsUnique = FunctionRef<bool(std::span<const size_t> columns, double share)>;

// The smallest such set, and of those the leftmost; empty if there is none. Up to `max_repeats` of
// the rows may break it.
std::vector<size_t> likeliest_compound_key(std::vector<KeyPart> parts, uint64_t rows,
                                           double max_repeats, IsUnique is_unique);

}  // namespace rinse::semantics
