#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What is kept of a delivery: a few hundred bytes for each column. The count of rows and the digest
// are exact, and the rest comes from a sample.
namespace rinse::drift {

// The commonest labels, each with its share of all that were counted.
using Tally = std::map<std::string, double>;

struct Moments {
  double count = 0;
  double mean = 0;
  double deviation = 0;
  double kurtosis = 0;
};

// The 50th, 90th and 99th percentile, in days since 1970.
struct DatePercentiles {
  double middle = 0;
  double late = 0;
  double latest = 0;
};

struct ColumnSummary {
  std::string name;
  // Of a column that is not loaded, only the name is kept.
  bool is_measured = false;

  // The share of rows with a value, and the number of independent values behind the other shares.
  double filled = 0;
  double count = 0;
  double commonest = 0;
  double numbers = 0;
  double dates = 0;
  Tally values;
  Tally formats;
  // Of the logarithms of the lengths.
  Moments length;

  // Among the numbers. `size` and `largest` are of the logarithms of those that are not zero.
  double negative = 0;
  double zero = 0;
  Tally units;
  Moments size;
  double largest = 0;

  // By parse::DateOrder, day first and month first: the share of the dates that can be read only
  // so, and where they lie if they are.
  std::array<double, 2> order_votes{};
  std::array<DatePercentiles, 2> days{};
};

struct Summary {
  uint64_t rows = 0;
  // It depends on the order of neither rows nor columns.
  uint64_t digest = 0;
  // The number of independent rows that the sample is worth.
  double sampled = 0;
  // The share of rows that are copies of another.
  double repeats = 0;
  // The smallest hashes of rows, ascending. Deliveries that share rows share these.
  std::vector<uint64_t> first_hashes;
  std::vector<ColumnSummary> columns;
};

std::string to_bytes(const Summary& summary);
// Nothing if the bytes are damaged, or are of a later release.
std::optional<Summary> from_bytes(std::string_view bytes, bool any_encoding = false);

}  // namespace rinse::drift
