#pragma once

#include <span>
#include <vector>

#include "pg/sql/statement.h"
#include "pg/sql/table.h"

namespace rinse::pg::load {

// A value for each of a table's columns(). Empty stands for no row.
using Row = std::vector<Value>;

// Turns the rows of one table from one form into another, in the current memory context.
class Layout {
 public:
  explicit Layout(const Table& table) : table_(table), slot_(*new_null_row(table.shape())) {}

  // From a value of the table's type, which need not outlive the call.
  Row unpack(const Value& composite) const;
  Value pack(std::span<const Value> row) const;
  // Valid until the next call.
  TupleTableSlot& slot_of(std::span<const Value> row) const;
  Image image_of(std::span<const Value> row) const { return table_.image_of(slot_of(row)); }

  // By their bytes, since not every type has an equality and some hide a difference. No row is the
  // same as any other.
  bool same(std::span<const Value> a, std::span<const Value> b, size_t column) const;

 private:
  const Table& table_;
  TupleTableSlot& slot_;
};

}  // namespace rinse::pg::load
