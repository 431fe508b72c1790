#pragma once

#include <cstring>
#include <optional>
#include <vector>

#include "core/base/function_ref.h"
#include "core/column/cell.h"
#include "pg/runtime/text_output.h"
#include "pg/runtime/value.h"
#include "pg/sql/source.h"

extern "C" {
#include <executor/tuptable.h>
#include <nodes/parsenodes.h>
#include <utils/relcache.h>
}

namespace rinse::pg {

// Where a version of a row lies.
struct Place {
  Oid relation;
  ItemPointerData item;

  // From a tableoid and the ctid that follows it.
  static Place in(const TupleTableSlot& row, int index);
  Value relation_value() const { return oid(relation); }
  Value item_value() const { return {PointerGetDatum(&item), TIDOID}; }
  bool operator<(const Place& other) const {
    return relation != other.relation ? relation < other.relation
                                      : std::memcmp(&item, &other.item, sizeof(item)) < 0;
  }
};

// A row as text, with a cell for each of its table's columns().
using Image = std::vector<Cell>;

// Unlike ==, tells NULL from the empty string.
inline bool same_cell(Cell a, Cell b) { return is_null(a) == is_null(b) && a == b; }

// For people: one value as it is, and several in brackets.
std::string text_of_cells(std::span<const Cell> cells);

// A relation whose rows are handled in the executor's own layout.
class Table : public Source {
 public:
  explicit Table(Oid relation);

  TupleDesc shape() const { return shape_; }
  const FormData_pg_attribute& attribute(const SourceColumn& column) const {
    return *TupleDescAttr(shape_, column.number - 1);
  }
  // The column's place in columns().
  size_t index_of(const SourceColumn& column) const;
  const SourceColumn& numbered(int number) const;

  // Whether INSERT refuses a value for the column.
  bool is_generated(const SourceColumn& column) const;
  // The column's default or generation expression; null when it has none.
  Expr* default_of(const SourceColumn& column) const;

  // The cells point into the row, or into the current memory context.
  Image image_of(TupleTableSlot& row) const;
  std::string text_of(const Image& image, const std::vector<SourceColumn>& columns) const;

  void require_local() const;
  // Raises an error unless the caller has the right, such as ACL_INSERT, on some column.
  void require_right(AclMode right) const;

  // SQL that is true when the column of the row `alias` equals the expression `value`, or without
  // one is NULL, in the form that the index of ensure_index() serves.
  std::string matches(std::string_view alias, const SourceColumn& column,
                      const std::optional<std::string>& value) const;
  // Whether an index serves a search by these columns.
  bool has_index_on(const std::vector<SourceColumn>& key) const;
  // Makes one if none does, and says that `purpose` needs it. A column whose values may be too long
  // for an index is there by its hash.
  void ensure_index(const std::vector<SourceColumn>& key, std::string_view purpose) const;

  // Waits for other transactions that add an index or a side table, and holds the lock to the end.
  void lock_for_additions() const;

 private:
  TupleDesc shape_;
  MemoryContext home_ = CurrentMemoryContext;
  mutable std::vector<TextOutput> outputs_;
};

// With a space before it and the name qualified; empty for a type that has no collation.
std::string collate_clause(Oid collation);

// Opens a relation for the length of `body`, and keeps its lock.
void with_relation(Oid relation, FunctionRef<void(Relation)> body);

}  // namespace rinse::pg
