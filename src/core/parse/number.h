#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/parse/reading.h"

namespace rinse::parse {

// An exact decimal: its digits times ten to the exponent. "1.50" keeps its last zero.
struct Number {
  static constexpr size_t max_digits = 100;
  static constexpr int max_exponent = 1000;

  std::string_view digits() const { return {digit_bytes.data(), digit_count}; }
  // Written without a fraction, an exponent, a currency or a percent sign.
  bool is_integer() const { return exponent == 0 && !fractional && !currency; }
  // Digits after the point, and before it, as numeric(p, s) counts them.
  int scale() const { return exponent < 0 ? -exponent : 0; }
  int whole_digits() const { return digit_count + exponent > 0 ? digit_count + exponent : 0; }

  double to_double() const;
  // Nothing when it has a fraction other than zero, or does not fit.
  std::optional<int64_t> to_int64() const;
  // As SQL reads it, with no exponent: "-1234.50".
  std::string to_string() const;

  std::array<char, max_digits> digit_bytes;  // without leading zeros, so zero has none
  uint8_t digit_count = 0;
  int16_t exponent = 0;
  bool negative = false;

  // How it was written.
  bool fractional = false;  // with a decimal mark, an exponent or a fraction
  bool percent = false;     // already applied: "12%" is 0.12
  bool currency = false;
  bool grouped = false;
  bool in_words = false;      // "5k", "R2.50" or "1/2", which are also codes, sizes and scores
  bool leading_zero = false;  // "01002", which is a code rather than an amount
};

enum class DecimalMark : uint8_t { unknown, point, comma };

// From "." or ",", as users give it. Raises an error for anything else.
DecimalMark decimal_mark_named(std::string_view mark);

struct NumberOptions {
  NumberOptions(DecimalMark expected = DecimalMark::unknown) : mark(expected) {}

  // When it is unknown, the value decides; "1,234" and "1.234" cannot, and are read as in English.
  DecimalMark mark;
  // Whether the other mark is read too, where it cannot be grouping.
  bool either_mark = false;
};

Reading<Number> read_number(std::string_view value, NumberOptions options = {});

// Whether a word in lower case is a currency, a percent sign or an exponent's letter.
bool may_be_in_number(std::string_view word);

// The decimal mark that a column's values show. Counts add up, so shards can be merged.
struct DecimalMarkEvidence {
  void add(std::string_view value, uint64_t count = 1);
  // Unknown when no value tells, or when they disagree.
  DecimalMark mark() const;

  uint64_t point = 0;
  uint64_t comma = 0;
};

}  // namespace rinse::parse
