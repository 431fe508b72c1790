#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/profile/summary.h"

// What a settled summary says of its column.
namespace rinse::profile {

struct Stats {
  // As SQL writes the column's kind; texts in byte order.
  std::optional<std::string> min;
  std::optional<std::string> max;
  InferredType inferred;
  // Whether the column's SQL type settled its kind.
  bool typed = false;
  uint64_t distinct = 0;
  // Whether no value occurs twice; a sketch may not know.
  std::optional<bool> is_unique;
  TextTally text;
  // For an ordered kind.
  Tally tally;

  // Of numbers, or of positions in time.
  std::optional<double> mean() const;
  std::optional<double> standard_deviation() const;
};

// A sketch was tallied before its column's stand-ins and century were known. This tallies the rows
// again, with those.
class Retally {
 public:
  // Whether that would make a difference.
  static bool is_needed(const Summary& summary, const Stats& stats);

  Retally(const Summary& summary, const Stats& stats)
      : inferred_(stats.inferred), typed_(stats.typed), order_(summary.type()) {}

  void add(std::span<const Cell> cells);

  TextTally text;
  std::array<Tally, scale_count> tallies;

 private:
  InferredType inferred_;
  bool typed_;
  TypeOrder order_;
};

// `settled` has the kind and the conventions. The values decide them if its kind is `empty`.
Stats stats_of(const Summary& summary, const InferredType& settled = {},
               const Retally* again = nullptr);
// The same for texts, and the counts in Looks alone.
InferredType counted(const Dictionary& values, const InferredType& settled);

// The `n` commonest, in a dictionary that has them commonest first.
Dictionary top_values(const Summary& summary, size_t n);
Dictionary top_formats(const Summary& summary, size_t n);

}  // namespace rinse::profile
