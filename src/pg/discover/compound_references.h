#pragma once

#include <span>

#include "core/discover/foreign_keys.h"
#include "pg/sql/source.h"

namespace rinse::pg {

struct FoundReference {
  Oid table;
  std::vector<std::string> columns;
  Oid referenced_table;
  std::vector<std::string> referenced_columns;
  double confidence;
  uint64_t orphans;
};

// The foreign keys of several columns. There is a relation for each of the tables.
std::vector<FoundReference> find_compound_references(std::span<const Oid> relations,
                                                     const std::vector<discover::KeyTable>& tables,
                                                     double min_confidence);

}  // namespace rinse::pg
