#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pg/sql/source.h"

// A tie makes the rows of one table, its children, refer to rows of another. It is a foreign key or
// one of our REFERENCES rules.
namespace rinse::pg {

struct Tie {
  // What the server does to the children. `destroys` is ON DELETE CASCADE, SET NULL or SET DEFAULT.
  enum class Action : uint8_t { none, follows, destroys };

  std::string name;
  bool is_rule;
  Source child;
  // It may be a partition or an ancestor of the table that was asked about.
  Source parent;
  Action on_delete = Action::none;
  Action on_update = Action::none;
  std::vector<SourceColumn> columns = {};
  std::vector<SourceColumn> referenced = {};
  // For each pair, what stands between the parent's value and the child's.
  std::vector<std::string> equalities = {};
  // The tables whose rows can be referred to. Empty if that is all of the one asked about.
  std::vector<Oid> parent_tables = {};
  // Children follow a fused row even by a foreign key that is NOT ENFORCED, but it forbids nothing.
  bool is_enforced = true;

  // A table of the tie for a FROM list. A foreign key does not reach inheriting tables.
  std::string rows_of(const Source& table) const;
  // SQL that is true when the row can be referred to.
  std::string covers(std::string_view parent_alias) const;
  bool covers(Oid table) const;
  // SQL that is true when the row `child_alias` refers to the row `parent_alias`.
  std::string joins(std::string_view parent_alias, std::string_view child_alias) const;
  bool refers_to_any(std::span<const SourceColumn> parent_columns) const;
  // Whether a row of a partitioned table that moves to another partition can count as deleted.
  bool loses_moved_rows() const;
};

// Those that may refer to a row of the table, its own last.
std::vector<Tie> ties_to(const Source& table);

// The REFERENCES rules that bind any of these columns of the table.
std::vector<Tie> rules_from(const Source& table, std::span<const SourceColumn> columns);

// Keeps writers out of the child tables until the transaction ends. It needs no right on them.
void lock_children(std::span<const Tie> ties);

}  // namespace rinse::pg
