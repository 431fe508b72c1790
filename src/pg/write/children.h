#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pg/sql/source.h"

// What the catalog says of the keys that a purge must keep whole.
namespace rinse::pg {

struct ForeignKey {
  std::string name;
  Source child;
  std::vector<SourceColumn> columns;
  std::vector<SourceColumn> referenced;
  // The equality of each pair, as OPERATOR(schema.name).
  std::vector<std::string> operators;
  bool cascades_updates;
  // Valid if the key refers to one partition only.
  Oid partition;

  // SQL that is true when the row `child_alias` refers to the row `parent_alias`.
  std::string joins(std::string_view parent_alias, std::string_view child_alias) const;
};

// The keys that may refer to a row of the table, those of the table itself last.
std::vector<ForeignKey> foreign_keys_to(const Source& table);

struct UniqueIndex {
  std::string name;
  // SQL over the table's unqualified columns: the list of its parts, and which rows it binds.
  std::string parts;
  std::string condition;
};

// Those that a change of these columns may break.
std::vector<UniqueIndex> unique_indexes_on(const Source& table,
                                           std::span<const SourceColumn> columns);

}  // namespace rinse::pg
