#pragma once

#include "core/match/keys.h"

// The pairs of records that are worth scoring: those that share a key. The work for a record is
// bounded, however large its blocks are.
namespace rinse::match {

struct Candidates {
  // Sorted, each once.
  Vector<Pair> pairs;
  // Records that were compared only with their neighbours in every block that they are in.
  uint64_t crowded_records = 0;
};

Candidates find_candidates(const Records& records, const Model& model);

}  // namespace rinse::match
