#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/column/column.h"
#include "core/discover/value_set.h"
#include "core/profile/inferred_type.h"
#include "core/semantics/name_likeness.h"

namespace rinse::discover {

// How a column's rows are spread over some features, such as their formats.
class Spread {
 public:
  void add(uint64_t feature, double weight) {
    weights_[feature % weights_.size()] += static_cast<float>(weight);
  }
  // Call once, after the last add().
  void finish();
  // The Bhattacharyya coefficient: 1 for equal spreads, 0 for those with nothing in common.
  double affinity(const Spread& other) const;

 private:
  std::array<float, 1021> weights_{};
};

// What is compared of a column when it is paired with another: a few kilobytes drawn from a
// sample, and a hash of each value.
struct ColumnSignature {
  explicit ColumnSignature(const Column& column);

  struct Category {
    std::string value;
    double share;
  };

  semantics::ComparableName name;
  profile::InferredType inferred;
  // Folded, and without the missing ones.
  ValueSet values;
  Spread formats;
  Spread lengths;
  Spread trigrams;
  // Evenly spaced quantiles; empty unless the column holds numbers, dates or times.
  std::vector<double> quantiles;

  // The known unit that the numbers are written with, if they are.
  std::string unit;
  // Commonest first; empty unless a few values repeat.
  std::vector<Category> categories;

  bool numeric() const {
    return !quantiles.empty() && (profile::is_number(inferred.kind) || !unit.empty());
  }
  bool integers() const { return inferred.kind == profile::Kind::integer; }
};

}  // namespace rinse::discover
