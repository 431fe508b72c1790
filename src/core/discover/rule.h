#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/choice.h"
#include "core/discover/fields.h"
#include "core/format/format.h"

namespace rinse::discover {

// clang-format off
enum class RuleKind {
  not_null, unique, domain, range, length, format, dependency, order, formula, if_then, sequence,
};
// clang-format on

// What a rule asks of its columns. As in a CHECK, a NULL passes unless it is what is asked about.

// Of each of the columns.
struct NotNull {
  // Blanks and stand-ins fail too.
  bool nor_missing = false;
};
struct IsNull {};
struct Unique {
  // With a greater share of repeated rows, the columns would not be meant as a key.
  double most_repeated = 1;
};
struct OneOf {
  // In the order of their values.
  std::vector<Code> codes;
};
// Of Field::positions. An infinite bound is none.
struct Between {
  double low;
  double high;
};
struct Length {
  size_t low;
  size_t high;
};
struct HasFormat {
  format::Style style;
  std::vector<std::string> formats;
};
// The text reads as what its field looks like.
struct Readable {};
// The last column follows from the others.
struct Determined {};
// The first column is at least the second.
struct Ordered {};
// The first column is computed from the others.
struct Formula {
  // clang-format off
  enum class Shape {
    copy, scaled, sum, product, sum_of_three, sum_less, product_plus, product_less, discounted,
  };
  // clang-format on
  using Operands = std::array<double, 3>;

  Shape shape;
  double factor = 1;
  double tolerance = 0;

  double result(const Operands& operands) const;
  // Nothing when one of the values is NaN.
  std::optional<bool> holds(double result, const Operands& operands) const;
};
// Values are the prefix and a number, which counts up from `first`. No row is to blame for a gap.
struct Sequence {
  std::string prefix;
  int64_t first;
  int64_t last;
  int64_t step;
  uint64_t gaps = 0;
  int64_t missing = 0;
  // The first and the last number of each.
  static constexpr size_t most_listed = 5;
  std::vector<std::pair<int64_t, int64_t>> first_gaps = {};
};

struct Rule {
  struct Condition {
    size_t column;
    Code code;
  };
  using Test = std::variant<NotNull, IsNull, Unique, OneOf, Between, Length, HasFormat, Readable,
                            Determined, Ordered, Formula, Sequence>;

  RuleKind kind;
  std::vector<size_t> columns;
  Test test;
  // How much a reader should care, between 0 and about 1.
  double worth = 0;
  // The test applies only to the rows that have this value.
  std::optional<Condition> when = {};

  // The rows that the rule has something to say about, and those that break it.
  uint64_t tested = 0;
  uint64_t failed = 0;

  // Rounded down, so that 1 means no failures.
  double confidence() const;
};

// Sets `tested` and `failed`, and returns the failing rows in ascending order. Of rows that
// repeat a unique value, the first passes; where a dependency has no majority, the least value.
Vector<Row> check(Rule& rule, const Fields& fields);

// The number in a value of a sequence whose values have this prefix; NaN if it has none.
double number_in_sequence(const Field& field, Code code, std::string_view prefix);

// How the server quotes.
struct Quoting {
  std::string (*name)(std::string_view);
  std::string (*text)(std::string_view);
};

// What rinse.add_rule takes.
std::string definition(const Rule& rule, const Fields& fields, const Quoting& quote);
// Short enough to be numbered, should two rules have the same.
std::string suggested_name(const Rule& rule, const Fields& fields);

// The commonest of the values that fail a rule.
class FailingValues {
 public:
  // Values that start alike in so many characters are one.
  static constexpr size_t most_characters = 100;

  // Each value once.
  void add(std::string_view value, uint64_t rows);
  std::string in_words() const;

 private:
  // With one more than is shown.
  std::vector<std::pair<uint64_t, std::string>> commonest_;
};

// A sequence's gaps, or the commonest failing values of a rule on one column. It may be empty.
std::string detail(const Rule& rule, const Fields& fields);

}  // namespace rinse::discover

template <>
struct rinse::Choices<rinse::discover::RuleKind> {
  static constexpr std::string_view argument = "kind";
  static constexpr auto names =
      std::to_array<std::string_view>({"not_null", "unique", "domain", "range", "length", "format",
                                       "dependency", "order", "formula", "if_then", "sequence"});
};
