#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/base/function_ref.h"
#include "pg/sql/query.h"

extern "C" {
#include <executor/spi.h>
#include <executor/tuptable.h>
#include <utils/tuplestore.h>
}

// SQL that runs many times, or over rows made in C++.
namespace rinse::pg {

// A child of the current context. It goes with its parent, so nothing has to delete it.
MemoryContext new_context();

// With columns c0, c1 and so on.
TupleDesc shape_of(std::span<const Oid> types);

// An empty virtual slot that holds no reference to `shape`.
TupleTableSlot* new_slot(TupleDesc shape);

// The same, filled with NULLs, for set_field().
TupleTableSlot* new_null_row(TupleDesc shape);

inline void set_field(TupleTableSlot& row, int index, const Value& value) {
  row.tts_values[index] = value.datum;
  row.tts_isnull[index] = value.null;
}

// A statement's parameter needs a type even when it is NULL.
inline Value null_of(Oid type) {
  Value value;
  value.type = type;
  return value;
}

inline Value nullable_text(const std::optional<std::string>& text) {
  return text ? Value(*text) : null_of(TEXTOID);
}

// A field of a row whose fields have all been fetched.
Value field(const TupleTableSlot& row, int index);

// Rows for a statement to read as rinse_batch, with columns c0, c1 and so on.
class RowBuffer {
 public:
  // One that spills goes to a file beyond work_mem. End its use with clear(), which closes that.
  enum class Storage : uint8_t { memory, spills };
  explicit RowBuffer(std::span<const Oid> types, Storage storage = Storage::memory);

  void add(std::span<const Value> fields);
  void clear();
  size_t size() const { return size_; }

  // For the code that runs a statement, within sql::connected().
  void offer() const;

 private:
  Storage storage_;
  MemoryContext context_;
  TupleDesc shape_;
  Tuplestorestate* store_ = nullptr;
  size_t size_ = 0;
  Datum* datums_;
  bool* nulls_;
};

// The row lives only during the call.
using RowConsumer = FunctionRef<void(TupleTableSlot&)>;

// Planned at its first run, with the types that its parameters have then. It may be analysed again
// under the caller's search_path, so qualify its names or run it under sql::as_role().
class Statement {
 public:
  enum class Kind {
    plain,
    // Uses an index even if the table was empty when planned, since it may grow in the meantime.
    lookup,
    // The same, and sees all that has been committed, whatever the isolation level.
    latest_lookup,
    // The same, and also the rows that other transactions are writing. Only for a SELECT.
    dirty_lookup,
    // Is planned for each run, with its parameters, so that only their partitions are opened.
    replanned,
  };

  explicit Statement(std::string text, Kind kind = Kind::plain, const RowBuffer* batch = nullptr)
      : text_(std::move(text)), kind_(kind), batch_(batch) {}
  Statement(const Statement&) = delete;
  Statement& operator=(const Statement&) = delete;
  ~Statement();

  // Returns the number of rows processed.
  uint64_t run(const sql::Parameters& parameters, RowConsumer consume);
  uint64_t run(const sql::Parameters& parameters = {});

 private:
  void prepare(const sql::Parameters& parameters);
  void execute(const sql::Parameters& parameters) const;

  std::string text_;
  Kind kind_;
  const RowBuffer* batch_;
  SPIPlanPtr plan_ = nullptr;
};

// Hands over each row of a SELECT, under the active snapshot. Unlike pg::scan() it never enters
// parallel mode, so the consumer may run statements and subtransactions.
void stream(std::string_view query, RowConsumer consume, const RowBuffer* batch = nullptr);

class Args;
// Makes those rows the result of a set-returning function. An empty query has none.
Value rows_of_query(Args args, std::string_view query);

}  // namespace rinse::pg
