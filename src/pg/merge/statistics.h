#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/merge/key_buckets.h"
#include "pg/sql/source.h"

namespace rinse::pg {

// The one row of <target>_statistics: what a merge leaves for the next, beside its model.
struct MergeStatistics {
  // merge::Habits as texts, with a digest of the columns and settings, and the rows, that they were
  // learned from.
  std::vector<std::string> habits;
  int64_t columns = 0;
  uint64_t rows = 0;
  // A digest of all but the rows that decides the result: the model, the habits and the arguments.
  int64_t terms = 0;
  // Of the table of keys: its layout, the entries that it was built with, and those added since.
  merge::KeyLayout layout = {};
  uint64_t built = 0;
  uint64_t added = 0;
  // The rows that were left in the table of members.
  uint64_t members = 0;
  // Those that it obeyed.
  uint64_t verdicts = 0;

  // Under the active snapshot, and as the table's owner. All zero if there is none.
  enum class Part { all, without_habits };
  static MergeStatistics read(const Source& golden, Part part = Part::all);
  // Makes the table if need be.
  void write(const Source& golden) const;
};

}  // namespace rinse::pg
