#pragma once

#include <string>
#include <vector>

#include "core/flow/verdicts.h"
#include "core/match/matcher.h"

// CLUSTERING ... BY duplicates: of the rows that match, those that may be merged without the
// user's word.
namespace rinse::flow {

// A row, and the one with the first key among those that it matches.
struct Repeat {
  match::Row row;
  match::Row first;
  float probability;
};

struct Duplicates {
  // Records of one thing.
  Vector<Repeat> merged;
  // The others, each with the place of its reading.
  Vector<std::pair<Repeat, size_t>> kept;
  std::vector<match::Reading> readings;
};

// Those whose rows are both there. The keys must be unique.
std::vector<match::Verdict> by_rows(const Verdicts& verdicts, const rinse::Column& keys);

// The table and the verdicts are the matcher's. With `takes_all`, the user has said that rows which
// match are duplicates.
Duplicates find_duplicates(const match::Matcher& matcher, const match::Table& table,
                           std::span<const match::Verdict> verdicts, bool takes_all = false);

// What the planner found, so that the run which follows need not look again if it has the same
// rows.
struct KnownDuplicates {
  uint64_t digest = 0;
  // The key of each row that is merged away, and of the row that stays.
  Vector<std::pair<std::string, std::string>> keys = {};
};
KnownDuplicates by_keys(const Duplicates& duplicates, const rinse::Column& keys);

// Of all that decides the duplicates, in any order of the rows.
uint64_t digest_of(const match::Table& table, std::span<const match::Verdict> verdicts,
                   std::string_view model);

}  // namespace rinse::flow
