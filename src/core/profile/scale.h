#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/profile/bytes.h"
#include "core/profile/inferred_type.h"

namespace rinse::profile {

// A way to read values as points on a line.
struct Scale {
  // Stored summaries rely on this order.
  // clang-format off
  enum Way : uint8_t {
    number, number_with_point, number_with_comma, moment_dmy, moment_mdy, moment_ymd, time_of_day,
  };
  // clang-format on

  Scale(Way chosen, int century_from = parse::DateOptions().first_year)
      : way(chosen), first_year(century_from) {}

  Way way;
  int first_year;
};
constexpr size_t scale_count = 7;

// For a column of an ordered kind.
Scale scale_of(const InferredType& inferred);

struct Point {
  double position;
  std::string_view value;
};

std::optional<Point> locate(std::string_view value, Scale scale);

// A total order, exact also where doubles cannot tell two values apart.
bool precedes(const Point& a, const Point& b, Scale scale);

// The value as SQL writes one of its kind; nothing if it does not read.
std::optional<std::string> canonical(std::string_view value, Scale scale, Kind kind);
// The same for a position.
std::string canonical(double position, Kind kind);

// The values that read on a scale, in a form that can be merged.
struct Tally {
  void add(const Dictionary& values, Scale scale, bool skip_missing,
           std::span<const std::string> stand_ins = {});
  void merge(const Tally& other, Scale scale);

  void write(ByteWriter& out) const;
  void read(ByteReader& in, uint64_t rows);

  uint64_t count = 0;
  // As they are written.
  std::string low;
  std::string high;
  double sum = 0;
  double squared_deviations = 0;
  uint64_t negatives = 0;
  // Numbers that are not integers, or dates with a time.
  uint64_t fine = 0;
  uint64_t zero_padded = 0;
  uint64_t zoned = 0;
  // The most digits before and after the decimal mark.
  uint64_t whole_digits = 0;
  uint64_t decimals = 0;
};

}  // namespace rinse::profile
