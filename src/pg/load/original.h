#pragma once

#include <map>

#include "pg/load/chunk.h"

namespace rinse::pg::load {

// Finds and locks the row that an exception was copied from: by its primary key or, without one,
// by all its values. Rows that are equal in all of them can stand in for each other.
class OriginalFinder {
 public:
  explicit OriginalFinder(const Table& target) : target_(target), key_(target.primary_key()) {}

  // Sets the record's place and old_row, unless the row is gone.
  void find(const Json& stored, Record& record);

 private:
  std::string query(const std::vector<SourceColumn>& columns, bool by_key) const;

  const Table& target_;
  std::vector<SourceColumn> key_;
  std::map<std::string, Statement> lookups_;
};

}  // namespace rinse::pg::load
