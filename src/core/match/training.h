#pragma once

#include <span>

#include "core/match/records.h"

namespace rinse::match {

// The records around which a model is fitted: a few thousand of each table, chosen by their hashes.
class Anchors {
 public:
  explicit Anchors(Tables tables);
  // The share of a table's records that are anchors.
  double share(size_t table) const { return shares_[table]; }
  // With `thinning`, only one in so many of them.
  bool has(size_t table, uint64_t hash, double thinning = 1) const;
  bool has(const Records& records, Record record, double thinning = 1) const {
    return has(record < records.split() ? 0 : 1, records.hash_of(record), thinning);
  }

 private:
  std::array<double, 2> shares_{1, 1};
};

// Compared pairs that together stand for all the pairs there are. Rows drawn at random would hold
// hardly any matches, so these are all the candidates of the anchors, and then a draw from the
// rest.
struct TrainingPairs {
  // `sizes` are the numbers of records in the whole relations. While the anchors have too many
  // candidates they are thinned, from `thinning` on.
  TrainingPairs(const Records& records, std::span<const Pair> candidates, const Anchors& anchors,
                std::array<double, 2> sizes, double thinning = 1);

  static constexpr double thinning_step = 1.5;
  static bool are_too_many(size_t candidates, size_t width);
  // Between two tables the smaller one's anchors are taken, so that each comes with all its rivals.
  static size_t anchored_side(bool two_tables, std::array<double, 2> sizes) {
    return two_tables && sizes[1] < sizes[0] ? 1 : 0;
  }

  size_t size() const { return pairs.size(); }
  std::span<const Pair> candidates() const { return std::span(pairs).first(first_drawn); }
  std::span<const Agreement> agreements(size_t index) const {
    return std::span(cells).subspan(index * width, width);
  }

  size_t width;
  std::array<double, 2> sizes;
  double possible_pairs;
  // The pairs from here on are the draw.
  size_t first_drawn = 0;
  // A record with several rows is also paired with itself.
  Vector<Pair> pairs;
  // How many pairs each one stands for.
  Vector<float> weights;
  Vector<Agreement> cells;
};

}  // namespace rinse::match
