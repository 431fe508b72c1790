#pragma once

#include <memory>

#include "core/match/spilled_table.h"
#include "pg/sql/row_key.h"

namespace rinse::pg {

// Has the shards of a table compute its rows' blocking keys, or tells the user why they cannot.
// Null for a relation that can have no shards.
std::shared_ptr<match::KeyMakers> key_makers_of(const Source& source, const RowKey& key);

}  // namespace rinse::pg
