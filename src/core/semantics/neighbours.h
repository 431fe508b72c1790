#pragma once

#include <span>

#include "core/semantics/scores.h"

namespace rinse::semantics {

// A column while its table is being described.
struct Candidate {
  explicit Candidate(const ColumnEvidence& column)
      : evidence(column), counts(column), name(column.name), scores(counts, column.declared) {
    scores.weigh(name);
  }
  Candidate(const Candidate&) = delete;
  Candidate& operator=(const Candidate&) = delete;

  Holds holds() const { return evidence.stated.holds.value_or(scores.best()); }

  const ColumnEvidence& evidence;
  KindCounts counts;
  NameEvidence name;
  Scores scores;
};
using Candidates = std::span<Candidate* const>;

// Adds what columns say of each other's meaning: a word between a street and a state is a town.
void weigh_neighbours(Candidates columns);

// A table is written by one hand: its dates have one order, its numbers one decimal mark, and its
// missing values one stand-in.
void share_conventions(Candidates columns, std::span<ColumnInfo> infos);

// Finds the columns that are parts of one name, address, point or sum of money.
void find_wholes(Candidates columns, std::span<ColumnInfo> infos);

// Fills in what the rows are, and which columns identify them.
void describe_rows(Candidates columns, std::string_view table_name, const TableSetting& stated,
                   TableInfo& table);

}  // namespace rinse::semantics
