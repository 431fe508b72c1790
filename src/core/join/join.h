#pragma once

#include <string_view>

#include "core/base/function_ref.h"
#include "core/join/condition.h"
#include "core/join/partitions.h"

// The pairs of distinct values whose folded texts meet a condition: just those that a nested loop
// would give, in no particular order.
namespace rinse::join {

// Called on the caller's thread. The score is the number of edits when there is no measure.
using PairConsumer =
    FunctionRef<void(std::string_view value, std::string_view other, double score)>;

// For the Partitions of a join.
Footprint footprint_of(const Condition& condition);

void join(const Partitions& values, const Partitions& others, const Condition& condition,
          PairConsumer consume);

// Each pair comes once, the lesser bytes first. With `top`, each value has its own best pairs.
void join_itself(const Partitions& values, const Condition& condition, PairConsumer consume);

}  // namespace rinse::join
