#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/function_ref.h"
#include "core/column/arena.h"
#include "core/column/cell.h"
#include "pg/sql/source.h"

// Reading and writing whole rows, as cells of text.
namespace rinse::pg {

// Make no query in `visit`.
void for_each_row(std::string_view query, FunctionRef<void(std::span<const Cell>)> visit);
std::string select_from(const Source& table, std::span<const SourceColumn> columns);

uint64_t digest_of(std::span<const Cell> cells);

// Applies one kind of statement to rows of text, many at a time. The first column is the key.
// Raises an error if a trigger holds back an insert or an update.
class RowWriter {
 public:
  enum class Action : uint8_t { insert, update, remove };

  RowWriter(const Source& table, std::span<const SourceColumn> columns, Action action);

  void add(std::span<const Cell> cells);
  void flush();

 private:
  std::string table_name_;
  Action action_;
  std::string statement_;
  std::vector<Vector<Cell>> columns_;
  Arena texts_;
  size_t bytes_ = 0;
};

}  // namespace rinse::pg
