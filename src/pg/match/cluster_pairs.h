#pragma once

#include "core/base/function_ref.h"
#include "core/column/column.h"
#include "pg/store/verdicts.h"

namespace rinse::pg {

// As rinse.cluster_pairs, but obeys verdicts on the keys. A user's function cannot be told of
// those, so its clusters are cut or joined afterwards.
void cluster_listed_pairs(std::string_view query, std::string_view algorithm,
                          std::span<const store::StoredVerdict> verdicts,
                          FunctionRef<void(Cell key, int64_t cluster)> visit);

}  // namespace rinse::pg
