#pragma once

#include "pg/flow/tables.h"

// What a MAPPING remembers of a source, to find the rows that change: the key and a digest of each,
// packed into arrays. The table is unlogged, since losing it costs only a whole run.
namespace rinse::pg::flows {

inline std::string seen_by(std::string_view step) { return "rinse_seen_" + std::string(step); }

// Rows of an input, as of one moment.
struct Reading {
  // As Relation::rows.
  std::string rows;
  // Of the whole input at that moment.
  std::string hash;
  // If these are only the new and changed rows: a SELECT of their `key`, and of those that have
  // gone, as text.
  std::string keys = {};
  uint64_t size = 0;
  // Likewise: how many rows the whole input has.
  uint64_t all_rows = 0;
  // What to remember, once the step is published.
  std::optional<flow::Memo> memo = {};
};

class SeenRows {
 public:
  // `place` is that of the input among the step's.
  SeenRows(Workspace& workspace, StepTables& tables, std::string_view step, const Bound& source,
           size_t place);

  Reading read_all() const;
  // Since the source had this hash. Nothing if that is not what is remembered, or if more than
  // `most` rows have changed.
  std::optional<Reading> read_changes(const std::string& hash, uint64_t most) const;

 private:
  std::string with_digests() const;
  std::string rows_in(const std::string& copy) const;
  // Makes a table of chunks from a SELECT of key and digest.
  std::string packed(std::string_view select, int64_t first_chunk) const;

  Workspace& workspace_;
  StepTables& tables_;
  std::string name_;
  const Bound& source_;
  size_t place_;
};

}  // namespace rinse::pg::flows
