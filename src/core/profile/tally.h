#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/parse/kind.h"
#include "core/profile/bytes.h"
#include "core/profile/inferred_type.h"
#include "core/profile/type_order.h"

namespace rinse::profile {

// How many rows would be at home in each kind of column. It can be merged.
class KindTally {
 public:
  // Leaves out the value if it is missing.
  void add(std::string_view value, uint64_t count);
  void merge(const KindTally& other);

  // Neither `category` nor, unless no value is counted, `empty`. The expected kind wins if
  // enough values fit it.
  Kind likeliest(std::optional<Kind> expected) const;
  uint64_t fitting(Kind kind) const;

  void write(ByteWriter& out) const;
  void read(ByteReader& in, uint64_t rows);

 private:
  // These follow the counts by parse::Kind.
  enum Counter { judged = parse::kind_count, digits, zero_padded, yeses, initials, counter_count };

  bool is_eligible(Kind kind) const;

  std::array<uint64_t, counter_count> counts_{};
};

// From the common values and a sample of the rest, drawn by hash so that row order plays no part.
KindTally kinds_of_sample(const Dictionary& values, std::span<const std::string> stand_ins = {});

// Whether a value is of a kind that is not ordered.
bool is_of_kind(std::string_view value, Kind kind);

// A word such as "NA" or "none", as against a number such as 9999.
bool is_word(std::string_view doubtful);

// What holds of the values as mere text. It can be merged.
struct TextTally {
  // Counts in `fitting` the present values that are of `kind`, if that is not ordered.
  void add(const Dictionary& values, TypeOrder order, bool skip_missing, Kind kind = Kind::text,
           std::span<const std::string> stand_ins = {});
  void merge(const TextTally& other, TypeOrder order);

  void write(ByteWriter& out) const;
  void read(ByteReader& in, uint64_t rows);

  uint64_t present = 0;
  uint64_t missing = 0;
  // Present, but missing if the column proves not to be text.
  uint64_t doubtful = 0;
  uint64_t fitting = 0;
  uint64_t min_length = 0;
  uint64_t max_length = 0;
  double total_length = 0;
  // Abridged.
  std::string low;
  std::string high;
};

}  // namespace rinse::profile
