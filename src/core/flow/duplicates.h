#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/flow/verdicts.h"
#include "core/match/matcher.h"
#include "core/match/spilled_table.h"
#include "core/merge/recurrence.h"

// CLUSTERING ... BY duplicates: of the rows that match, those that may be merged without the
// user's word. What grows with the rows goes to temporary files.
namespace rinse::flow {

// The rows to match, however many.
class ComparedRows {
 public:
  // Without `info`, fitting describes the columns. It must outlive this, as must the verdicts.
  ComparedRows(Names columns, const semantics::TableInfo* info, const Verdicts& verdicts);

  void add(const match::Table& rows) { table_.add(rows); }
  uint64_t rows() const { return table_.rows(); }

  // After the last add(). It adds the verdicts. The result lasts until the next call.
  const match::Findings& match(match::Options options);
  // How many rows have a value in this column that an earlier row has.
  uint64_t repeats_in(const std::string& column);

 private:
  void locate_verdicts();
  bool match_in_memory(const match::Options& options);

  match::SpilledTable table_;
  const Verdicts& verdicts_;
  std::vector<match::Verdict> located_;
  std::optional<match::LoadedRows> loaded_;
  std::unique_ptr<match::Findings> findings_;
};

// A row, and the one with the first key among those that it matches.
struct Repeat {
  Cell key;
  Cell first;
  float probability;
  // Why both stay. Null for records of one thing, which are merged.
  const match::Reading* doubt;
};

// The keys of rows, sorted by a hash of each row's values.
class KeysByValues {
 public:
  void add(const match::Table& some_rows);
  Sorter<spill::Entry>::Reader read() { return keys_.read(); }

 private:
  Sorter<spill::Entry> keys_;
};

class Duplicates {
 public:
  Duplicates() = default;
  // With `takes_all`, the user has said that rows which match are duplicates.
  Duplicates(ComparedRows& rows, const match::Options& options, bool takes_all = false);

  const match::Model& model() const { return model_; }
  uint64_t merged() const { return merged_; }
  uint64_t kept() const { return repeats_.size() - merged_; }
  // Of the clusters that are merged.
  const merge::DifferenceCounts& differing() const { return differing_; }
  // In no order.
  void for_each(FunctionRef<void(const Repeat&)> visit) const;
  // For the same rows under any keys: visits those that are merged, with a number for each cluster.
  // Stops and returns false at equal rows that did not fare alike, since it cannot tell them apart.
  bool label(KeysByValues& rows, FunctionRef<void(Cell key, uint64_t cluster)> visit) const;

 private:
  // Places in readings_.
  struct Readings {
    uint32_t usual;
    // For equal rows: what holds instead if copies_are_repeats_.
    uint32_t of_copies;
  };

  struct Member {
    // Their hash.
    uint64_t values;
    uint64_t cluster;
    Readings readings;

    uint64_t number() const { return values; }
    bool operator<(const Member& other) const { return values < other.values; }
  };

  const match::Reading* doubt_of(Readings readings) const;
  void add_part(const match::Table& table, const match::Matcher& matcher,
                std::span<const match::Verdict> verdicts, bool takes_all);
  void add_cluster(const match::Table& table, std::span<const match::Row> members,
                   const match::Clusters& clusters, Readings readings);
  void add_divided(const match::Table& table, std::span<const Vector<match::Row>> parts,
                   const match::Clusters& clusters, uint32_t doubt);
  void add_repeat(const match::Table& table, match::Row row, match::Row first,
                  const match::Clusters& clusters, Readings readings);
  uint32_t place_of(const match::Reading& reading);

  match::Model model_;
  // An entry has a row's key; and as its payload the first key, the probability and the Readings.
  Spool<spill::Entry> repeats_;
  Spool<Member> members_;
  std::vector<match::Reading> readings_;
  merge::DifferenceCounts differing_;
  uint64_t merged_ = 0;
  uint64_t copies_ = 0;
  bool copies_are_repeats_ = false;
};

// What the planner found, so that the run which follows need not look again if it has the same
// rows. It may have numbered them, so their keys count only if there are verdicts.
struct KnownDuplicates {
  // Of all that decides them: the sum of these two functions' results.
  uint64_t digest = 0;
  Duplicates found = {};
};
uint64_t digest_of(const match::Table& some_rows, const Verdicts& verdicts);
uint64_t digest_of(const Verdicts& verdicts, std::string_view model);

}  // namespace rinse::flow
