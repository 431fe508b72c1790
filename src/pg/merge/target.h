#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/column/arena.h"
#include "core/merge/entities.h"
#include "pg/runtime/source.h"

// The tables that a merge writes.
namespace rinse::pg {

struct MergeTarget {
  Source golden;
  Source members;
  merge::EntityId next_id;
  // Whether this call has made it. It then has no indexes until finish_target().
  bool is_new;
};

// Makes the target, or locks the one that an earlier merge made and gives it the source's present
// columns. Raises an error for any other table.
MergeTarget open_target(const Source& source, std::string_view name);
void finish_target(const MergeTarget& target, const Source& source, merge::EntityId next_id);

// Points the rows that refer to a fused entity at the one that it has joined. Otherwise deleting
// its record would fail, or take them with it.
void follow_fusions(const Source& golden, std::span<const merge::Event> events);

// The columns that the last merge wrote. Raises an error unless a merge made the table.
std::vector<std::string> merged_columns(const Source& golden);
Source members_of(const Source& golden);

// Applies one kind of statement to rows of text, many at a time. The first column is the key.
class RowWriter {
 public:
  enum class Action : uint8_t { insert, update, remove };

  RowWriter(const Source& table, std::span<const SourceColumn> columns, Action action);

  void add(std::span<const Cell> cells);
  void flush();

 private:
  std::string statement_;
  std::vector<Vector<Cell>> columns_;
  Arena texts_;
  size_t bytes_ = 0;
};

}  // namespace rinse::pg
