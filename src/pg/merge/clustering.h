#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/merge/golden.h"
#include "pg/merge/kept_model.h"
#include "pg/sql/source.h"

namespace rinse::pg {

// All the columns of a table, and its clusters of duplicates.
class Clustering {
 public:
  // Is shown the clusters while the matcher lives.
  using Inspector =
      FunctionRef<void(const MatchInput&, const match::Matcher&, const merge::Members&)>;

  Clustering(const Source& source, const Matching& matching, KeptModel& model,
             std::optional<Inspector> inspect = {});

  match::Table table() const { return {columns_, keys_, &info_}; }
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
  semantics::TableInfo info_;
  std::optional<merge::Members> members_;
};

}  // namespace rinse::pg
