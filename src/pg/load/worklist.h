#pragma once

#include "pg/load/chunk.h"

namespace rinse::pg::load {

struct OpenException {
  int64_t id;
  // Of the last load that met the row.
  int64_t run_id;
  Json original;
  Json details;
  // As jsonb: the row that it would overwrite, or the row that its upsert met.
  Value basis;
  Image values;
  // A later exception is for the same columns of the same row.
  bool superseded;
  // A column that has a value in it, and that the target no longer has.
  std::optional<std::string> stray_column;

  // The values that failed.
  Json tried() const { return details["tried"].exists() ? details["tried"] : original; }
};

// A target's exception table, read and updated with the caller's rights.
class Worklist {
 public:
  Worklist(const Table& target, const Source& table);

  // Locks each open exception, which lives only during the call. Those that insert come first, as
  // they were logged. Those that may overwrite a row follow, the newest first. `ids` is a
  // bigint[] of those to visit, or NULL.
  void for_each(const Value& ids, FunctionRef<void(OpenException&)> visit);

  // Stores the outcomes of records whose ids are those of exceptions.
  void save(Chunk& chunk, const std::vector<SourceColumn>& key,
            std::span<const size_t> given) const;

 private:
  std::string with_conflicts(const std::string& chosen) const;
  std::string order_sql(const Value& ids) const;
  OpenException exception_in(TupleTableSlot& row) const;
  std::vector<Value> outcome_of(Chunk& chunk, size_t row, const std::vector<SourceColumn>& key,
                                std::span<const size_t> given) const;

  const Table& target_;
  Layout layout_;
  const Source& table_;
  std::vector<SourceColumn> extra_columns_;
};

}  // namespace rinse::pg::load
