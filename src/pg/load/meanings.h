#pragma once

#include <map>

#include "core/semantics/info.h"
#include "pg/load/feed.h"

namespace rinse::pg::load {

// What the columns of a load hold. Nothing is looked at until it is asked for.
class Meanings {
 public:
  // A retry has no source.
  Meanings(const Table* source, const Table& target);

  const semantics::Setting& of_source(const Feed::Input& input) const;
  const semantics::Setting& of_target(size_t column) const;

  // As rinse.describe sees the source's column, in a bounded sample. The target's column may add
  // what it holds.
  semantics::ColumnInfo describe(const Feed::Input& input);
  // By its definition and its name alone.
  const semantics::ColumnInfo& describe_target(size_t column);

 private:
  void describe_source();

  const Table* source_;
  const Table& target_;
  // By column number.
  std::map<int, semantics::Setting> source_settings_;
  std::map<int, semantics::Setting> target_settings_;
  std::map<int, semantics::ColumnInfo> source_infos_;
  std::vector<semantics::ColumnInfo> target_infos_;
};

}  // namespace rinse::pg::load
