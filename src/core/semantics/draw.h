#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/column/dictionary.h"
#include "core/profile/summary.h"

// Which of a column's values are examined: the commonest, and a few hundred others that are chosen
// by their hash. So neither the order of the rows nor the memory at hand plays a part.
namespace rinse::semantics {

struct Drawn {
  // Trimmed, and cut short if it is long.
  std::string_view value;
  // The rows that it stands for.
  double rows;
  // It stands only for itself.
  bool is_common;
};

// Sorted by value. The column has `distinct` values in `filled` rows, and `values` has those that
// are to be drawn, at least.
std::vector<Drawn> draw(const Dictionary& values, uint64_t distinct, uint64_t filled);

// Whether draw() takes a value that so many rows have.
bool is_drawn(std::string_view value, uint64_t count, uint64_t distinct, uint64_t filled);

// Collects them in a second pass over a column whose summary is only a sketch.
class Recount {
 public:
  // The summary is settled, and outlives this.
  explicit Recount(const profile::Summary& summary);

  void add(std::span<const Cell> cells);
  const Dictionary& values() const { return values_; }

 private:
  const profile::Sketch* sketch_;
  uint64_t last_hash_;
  Dictionary values_;
};

}  // namespace rinse::semantics
