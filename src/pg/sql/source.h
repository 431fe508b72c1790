#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pg/runtime/postgres.h"

namespace rinse::pg {

struct SourceColumn {
  std::string name;
  int number;
  Oid type;
  int32_t typmod;
};

// What a verb needs to know of a relation that it was given. Making one takes the lock that
// SELECT takes, so the description holds until the transaction ends. Rights are checked when the
// relation is read.
class Source {
 public:
  explicit Source(Oid relation);

  Oid oid() const { return oid_; }
  Oid owner() const { return owner_; }
  // pg_class.relkind
  char kind() const { return kind_; }
  const std::string& name() const { return name_; }
  const std::string& schema() const { return schema_; }
  Oid schema_oid() const { return schema_oid_; }
  // Qualified and quoted.
  std::string sql_name() const;
  // The planner's figure; 0 when there is none.
  uint64_t estimated_rows() const { return estimated_rows_; }

  const std::vector<SourceColumn>& columns() const { return columns_; }
  // Null when there is none.
  const SourceColumn* find_column(std::string_view name) const;
  // These raise an error for a name that the relation does not have.
  const SourceColumn& column(std::string_view name) const;
  // The named columns, each once, or all of them.
  std::vector<SourceColumn> columns(const std::optional<std::vector<std::string>>& names) const;

  // Empty when there is none.
  std::vector<SourceColumn> primary_key() const;

  // Whether this is an ordinary or a partitioned table.
  bool is_local() const;
  // Partitions, or tables that inherit from it. It may stay true after the last has gone.
  bool has_children() const { return has_children_; }

  // Raises an error unless the current role has the owner's rights.
  void require_ownership() const;
  // Whether the role may read every column, and no policy hides a row from it.
  bool is_wholly_readable_by(Oid role) const;
  // By the current role.
  bool is_wholly_readable() const;
  // Those on which the role has SELECT, be it through the table. The schema is not looked at.
  std::vector<SourceColumn> columns_granted_to(Oid role) const;

 private:
  Oid oid_;
  Oid owner_;
  Oid schema_oid_;
  char kind_;
  bool has_children_;
  uint64_t estimated_rows_;
  std::string name_;
  std::string schema_;
  std::vector<SourceColumn> columns_;
};

// Whether policies apply to the current role.
bool has_row_security(Oid table);

// The table, and then its partitions or children at all levels. `lock` is a LOCKMODE.
std::vector<Oid> tree_of(Oid table, int lock);

// Quoted, with commas between, and each after `alias` if there is one.
std::string column_list(std::span<const SourceColumn> columns, std::string_view alias = {});
std::vector<std::string> names_of(std::span<const SourceColumn> columns);

}  // namespace rinse::pg
