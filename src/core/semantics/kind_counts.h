#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "core/semantics/describe.h"

namespace rinse::semantics {

// What a value may be. One value can be several of these.
// clang-format off
enum class Trait : uint8_t {
  number, whole, digits, zero_led, round, currency, two_places, cents, fine, year, with_unit,
  boolean, date, with_time, time, clock, uuid, email, url, phone, phone_digits, postal, checked,
  code, capitals, with_digit, wordy, short_words, prose,
  given, family, full_name, organization, street, numbered_street, address, city, region, country,
  short_code, currency_code, source, count,
};
// clang-format on

// A few hundred of a column's values, counted by what they may be.
struct KindCounts {
  explicit KindCounts(const ColumnEvidence& column);

  // Of the rows that have a value.
  double share(Trait trait) const { return shares_[static_cast<size_t>(trait)]; }

  // Of the rows that have a number.
  double share_of_numbers(Trait trait) const {
    return share(trait) > 0 ? share(trait) / std::max(share(trait), share(Trait::number)) : 0;
  }
  // A few values, each in many rows.
  bool recur() const;

  uint64_t rows = 0;
  // Without NULL and its stand-ins.
  uint64_t present = 0;
  uint64_t distinct = 0;
  // Distinct values for each present one.
  double variety = 0;
  double mean_words = 0;
  // The commonest length, and its share.
  size_t usual_length = 0;
  double of_usual_length = 0;
  // Of the numbers, or of the dates' years; the outermost hundredths of the rows are left out.
  double low = 0;
  double median = 0;
  double high = 0;

  // The rows that have a comma, and whether separators part its values into items.
  uint64_t with_comma = 0;
  bool has_lists = false;

  // Words such as "NA", which may or may not stand for a missing value here.
  std::vector<std::string> doubtful;
  parse::DateOrderEvidence date_orders;
  parse::DecimalMarkEvidence decimal_marks;

 private:
  void find_range(std::vector<std::pair<double, double>> positions);

  std::array<double, static_cast<size_t>(Trait::count)> shares_{};
};

}  // namespace rinse::semantics
