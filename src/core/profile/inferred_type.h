#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/choice.h"
#include "core/column/dictionary.h"
#include "core/parse/date.h"
#include "core/parse/number.h"

// Type inference: the kind and the notation that a column's values show, and how many fit them.
// What the column means is for semantics::ColumnInfo to say.
namespace rinse::profile {

// The kinds of one value, then those that only a column can be: digits padded with zeros, a few
// values that keep recurring, and nothing but missing values.
// clang-format off
enum class Kind : uint8_t {
  integer, decimal, boolean, date, time, timestamp, email, phone, zip, url, uuid, text,
  code, category, empty,
};
// clang-format on

constexpr bool is_number(Kind kind) { return kind == Kind::integer || kind == Kind::decimal; }
constexpr bool has_date(Kind kind) { return kind == Kind::date || kind == Kind::timestamp; }
constexpr bool is_ordered(Kind kind) {
  return is_number(kind) || has_date(kind) || kind == Kind::time;
}
constexpr bool is_text(Kind kind) { return kind == Kind::text || kind == Kind::category; }

bool is_listed(std::string_view value, std::span<const std::string> stand_ins);

struct InferredType {
  Kind kind = Kind::empty;
  // Rows that are not NULL are present or missing; of the present ones, some fit the kind.
  uint64_t present = 0;
  uint64_t missing = 0;
  uint64_t fitting = 0;

  parse::DateOrder date_order = parse::DateOrder::unknown;
  parse::DecimalMark decimal_mark = parse::DecimalMark::unknown;
  // Some dates need an order, and the column does not settle it.
  bool ambiguous_dates = false;
  // The numbers are not on one scale, or their decimal mark is open.
  bool ambiguous_numbers = false;
  int first_year = parse::DateOptions().first_year;
  // The column's own words for a missing value.
  std::vector<std::string> stand_ins = {};
  // Nothing in it stands for a missing value.
  bool as_written = false;

  bool is_ambiguous() const { return ambiguous_dates || ambiguous_numbers; }

  double fit() const {
    return present == 0 ? 0 : static_cast<double>(fitting) / static_cast<double>(present);
  }

  // "NA" or "none" is missing among numbers or dates, but a value among texts.
  bool is_missing(std::string_view value) const;
  // Whether a value that is present is of the column's kind.
  bool fits(std::string_view value) const;
  // Where a value of an ordered kind lies: the number, or microseconds since 1970 or midnight.
  std::optional<double> position(std::string_view value) const;
};

// By the values alone. What is expected only decides between kinds that they fit equally well.
InferredType infer_type(const Dictionary& values, std::optional<Kind> expected = {});

}  // namespace rinse::profile

template <>
struct rinse::Choices<rinse::profile::Kind> {
  static constexpr std::string_view argument = "kind";
  static constexpr auto names = std::to_array<std::string_view>(
      {"integer", "decimal", "boolean", "date", "time", "timestamp", "email", "phone", "zip", "url",
       "uuid", "text", "code", "category", "empty"});
};
