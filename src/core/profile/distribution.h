#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/profile/stats.h"

// How the values that fit a column's kind are spread. Dates that lack their order have no spread.
namespace rinse::profile {

// As percentile_disc: the first value with a share `q` of the values at or below it.
std::optional<std::string> quantile(const Summary& summary, const Stats& stats, double q);

struct Bin {
  // Integers, dates and lengths include `high`; otherwise only the last bin does.
  std::string low;
  std::string high;
  uint64_t count = 0;
};

// Of an ordered kind; otherwise of the lengths. A narrow range has fewer bins.
std::vector<Bin> histogram(const Summary& summary, const Stats& stats, size_t bins);

// The most that the share of a quantile, or of the bins up to any one, may be off.
double rank_error(const Summary& summary, const Stats& stats);

}  // namespace rinse::profile
