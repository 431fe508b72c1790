#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/merge/golden.h"
#include "pg/runtime/function.h"
#include "pg/sql/source.h"

namespace rinse::pg {

// All the columns of a table, and its clusters of duplicates.
class Clustering {
 public:
  // Where a function has the arguments of rinse.dedupe.
  struct Places {
    int columns;
    int key;
    int threshold;
    int model;
  };

  Clustering(const Source& source, Args args, const Places& at);

  match::Table table() const { return {columns_, keys_}; }
  const merge::Members& members() const { return *members_; }

  // The default plan, with the keys taken from the first row.
  merge::Plan plan() const;
  // The plan must outlive it.
  merge::Merger merger(const merge::Plan& plan) const;

 private:
  void read_columns(const std::string& key_sql);
  merge::Order order_of(size_t column) const;

  const Source& source_;
  std::optional<std::string> key_;
  // A key's code is its row.
  Column keys_;
  std::vector<Column> columns_;
  std::optional<merge::Members> members_;
};

}  // namespace rinse::pg
