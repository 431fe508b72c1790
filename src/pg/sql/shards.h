#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pg/sql/reader.h"
#include "pg/sql/statement.h"

namespace rinse::pg {

// The partitions of a table, some of which are on other servers.
//
// For an aggregate over such a table postgres_fdw fetches every row. It does send an aggregate
// over one foreign table to its server, and it runs the arms of a UNION ALL at the same time.
class Shards {
 public:
  // Nothing when no part of the source is a postgres_fdw table, or when asking each partition
  // would not give the caller what asking the source does. Raises an error unless the caller may
  // read these columns of the source.
  static std::optional<Shards> of(const Source& source, std::span<const SourceColumn> columns);

  // Whether postgres_fdw would leave this expression, and pg_rinse's functions, to every shard.
  bool can_evaluate(std::string_view expression) const;

  // Runs a list of aggregates over each partition, which gives one row each, in any order.
  void aggregate(std::string_view aggregates, BatchConsumer consume) const;

  // Has each foreign partition compute an expression for its rows, and shows a unique column with
  // the result. Returns false if postgres_fdw would not send it to some, which are then left out.
  bool compute(std::string_view unique_column, std::string_view expression,
               RowConsumer consume) const;

  // Tells the user that the rows will be fetched after all, for the named columns or rules.
  void tell_of_fetching(std::string_view noun, const std::vector<std::string>& names) const;

 private:
  std::string source_name_;
  std::vector<std::string> partitions_;
  std::vector<std::string> foreign_partitions_;
  std::vector<std::string> one_of_each_server_;
};

}  // namespace rinse::pg
