#pragma once

#include "core/merge/habits.h"
#include "pg/merge/resolution.h"

// Writing golden records. Those of the resolved clusters are staged, with their members, and the
// rows that differ are written.
namespace rinse::pg {

// What decides the golden records and the digests, beside the rows.
struct MergeTerms {
  // Null if there is none, as for an empty source.
  const match::Model* model;
  const merge::KeyedVerdicts& verdicts;
  const merge::Habits& habits;
  merge::Plan plan;
};

struct MergeCounts {
  uint64_t created;
  uint64_t changed;
  uint64_t fused;
  uint64_t split;
  uint64_t unchanged;
  uint64_t removed;
  // The rows that were clustered.
  uint64_t resolved;
  merge::EntityId next_id;
};

// Also moves the pins, and records the events and the places. `entries` gets the keys that the
// index lacks, or all keys if all rows have been resolved. `see` is shown the resolved rows.
MergeCounts write_records(const Source& source, const MergeTarget& target, const MergeTerms& terms,
                          Resolution& resolution, int64_t run_id, merge::NewEntries& entries,
                          merge::DigestVisitor see);

}  // namespace rinse::pg
