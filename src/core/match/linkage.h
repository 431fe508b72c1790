#pragma once

#include <span>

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

}  // namespace rinse::match
