#pragma once

#include <span>

#include "core/base/function_ref.h"
#include "core/match/cluster.h"
#include "core/match/records.h"
#include "core/match/scorer.h"

namespace rinse::match {

// A verdict, as one on records.
struct Decided {
  Pair pair;
  bool same;
};

// The verdicts and all that follows from them: rows that are the same as one row are the same, and
// differ from whatever it differs from.
class Settled {
 public:
  explicit Settled(std::span<const Decided> verdicts);
  Settled(const Records& records, std::span<const Verdict> verdicts);
  std::optional<bool> same(Pair pair) const;

 private:
  std::optional<uint32_t> place_of(Record record) const;

  // Those that have a verdict, sorted, and the group of each.
  Vector<Record> records_;
  Vector<uint32_t> groups_;
  Vector<Pair> apart_;
};

// By record.
struct Linkage {
  Vector<uint32_t> groups;
  Vector<float> probabilities;
};

// The least log odds of a pair along which two clusters may join. Members can fill each other's
// gaps, so weak pairs count, but not if there is only a name to weigh, or a rule.
double least_to_join(const Model& model);

// Joins clusters along the likeliest pairs first, but only when their members match as a whole, so
// that one ambiguous record cannot chain two things together.
Linkage link_records(const Records& records, const Model& model, std::span<const Pair> pairs,
                     std::span<const float> log_odds, std::span<const Verdict> verdicts);

// Records whose values lie in a file, and are loaded some at a time.
class FiledRecords {
 public:
  virtual ~FiledRecords() = default;

  virtual Record size() const = 0;
  virtual Code distinct_source(Record record) const = 0;
  // Asks for a record to be in the next load.
  virtual void want(Record record) = 0;
  virtual bool has_room_for_more() const = 0;
  virtual void load() = 0;
  // For two records of the last load.
  virtual void compare(Pair pair, std::span<Agreement> agreements) const = 0;
};

// Shows sorted pairs with their log odds, each time that it is called.
using ScoredPairs = FunctionRef<void(FunctionRef<void(Pair, float)>)>;

// The same clusters, with only a few numbers for each record in memory. `room` is for a sort.
Linkage link_records(FiledRecords& records, const Model& model, ScoredPairs pairs,
                     std::span<const Decided> verdicts, size_t room);

}  // namespace rinse::match
