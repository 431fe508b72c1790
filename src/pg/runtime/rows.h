#pragma once

#include <initializer_list>
#include <span>

#include "pg/runtime/function.h"

extern "C" {
#include <access/tupdesc.h>
#include <utils/tuplestore.h>
}

// Results of a composite type. Fields are checked against the declared type. Those past its end
// are dropped, since a new library also serves a database that has not had its UPDATE yet.
namespace rinse::pg {

// The result of a function that returns one row. `shape` is from result_shape().
Value row(TupleDesc shape, std::initializer_list<Value> fields);

// The function's result type, in memory that lives as long as this place in the query.
TupleDesc result_shape(Args args);

// For args.cached<RowShape>(args), in a function that is called for every row of a table.
struct RowShape {
  explicit RowShape(Args args) : shape(result_shape(args)) {}
  TupleDesc shape;
};

inline Value row(Args args, std::initializer_list<Value> fields) {
  return row(args.cached<RowShape>(args).shape, fields);
}

// The result of a set-returning function. It spills to disk past work_mem. Each add() frees what
// has been allocated in the current memory context since this object was made, so read the
// arguments first.
class Rows {
 public:
  explicit Rows(Args args);

  void add(std::span<const Value> fields);
  void add(std::initializer_list<Value> fields) { add(std::span(fields.begin(), fields.size())); }

  // What the function returns; the rows travel beside it.
  static Value done() { return {0, VOIDOID}; }

 private:
  TupleDesc shape_ = nullptr;
  Tuplestorestate* store_ = nullptr;
  ScratchContext scratch_;
};

}  // namespace rinse::pg
