#pragma once

#include "core/match/records.h"

// The pairs of records that are worth scoring. Each way to find them does a bounded amount of work
// for a record.
namespace rinse::match {

struct Candidates {
  // Sorted, each once.
  Vector<Pair> pairs;
  // Records that were compared only with their neighbours in a block too large to compare in full.
  uint64_t crowded_records = 0;
};

Candidates find_candidates(const Records& records, const Blocking& blocking);

// For each record, those that share the most of its rare words and trigrams.
Vector<Pair> nearest_neighbors(const Records& records);

}  // namespace rinse::match
