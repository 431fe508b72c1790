#include "core/discover/rule.h"

#include <charconv>

#include "core/base/function_ref.h"
#include "core/base/sort.h"
#include "core/parse/check.h"
#include "core/parse/missing.h"
#include "core/parse/plain.h"
#include "core/text/utf8.h"

namespace rinse::discover {
namespace {

// As in SQL, a test is true, false or NULL.
using Truth = std::optional<bool>;

Truth unless_nan(double value, bool truth) { return std::isnan(value) ? Truth() : Truth(truth); }

bool is_readable(const Field& field, Code code) {
  if (field.axis != Field::Axis::none) return !std::isnan(field.positions[code]);
  const auto kind = choose<parse::Check>(name_of(field.inferred.kind));
  return parse::why_not(field.column.dictionary.value(code), kind).empty();
}

class Checker {
 public:
  Checker(const Rule& rule, const Fields& fields)
      : rule_(rule), fields_(fields), field_(fields[rule.columns.front()]) {}

  uint64_t tested() const { return tested_; }
  Vector<Row> take_failing() { return std::move(failing_); }

  void operator()(const NotNull& test) {
    if (test.nor_missing) {
      return by_value(
          [&](Code code) {
            return !field_.is_stand_in(code) &&
                   !(field_.is_text() && parse::is_missing(value(code)));
          },
          false);
    }
    by_row([&](Row row) { return is_filled(row); });
  }
  void operator()(const IsNull& /*test*/) {
    by_row([&](Row row) { return !is_filled(row); });
  }
  void operator()(const OneOf& test) {
    by_value([&](Code code) { return std::count(test.codes.begin(), test.codes.end(), code) > 0; });
  }
  void operator()(const Between& test) {
    by_row([&](Row row) {
      const double x = field_.at(row);
      return unless_nan(x, test.low <= x && x <= test.high);
    });
  }
  void operator()(const Length& test) {
    by_present_value([&](Code code) {
      const size_t length = utf8::length(value(code));
      return test.low <= length && length <= test.high;
    });
  }
  void operator()(const HasFormat& test) {
    std::string format;
    by_present_value([&](Code code) {
      format::of(value(code), test.style, format);
      return std::count(test.formats.begin(), test.formats.end(), format) > 0;
    });
  }
  void operator()(const Readable& /*test*/) {
    by_present_value([&](Code code) { return is_readable(field_, code); });
  }
  void operator()(const Sequence& test) {
    by_value([&](Code code) {
      const double x = number_in_sequence(field_, code, test.prefix);
      const auto first = static_cast<double>(test.first);
      return unless_nan(
          x, x >= first &&
                 (test.step == 1 || std::fmod(x - first, static_cast<double>(test.step)) == 0));
    });
  }
  void operator()(const Ordered& /*test*/) {
    const Field& lesser = fields_[rule_.columns[1]];
    by_row([&](Row row) {
      const double a = field_.at(row);
      const double b = lesser.at(row);
      return std::isunordered(a, b) ? Truth() : Truth(a >= b);
    });
  }
  void operator()(const Formula& test) {
    Formula::Operands operands{};
    by_row([&](Row row) {
      for (size_t i = 1; i < rule_.columns.size(); ++i) {
        operands[i - 1] = fields_[rule_.columns[i]].at(row);
      }
      return test.holds(field_.at(row), operands);
    });
  }

  void operator()(const Unique& /*test*/) {
    by_group(rule_.columns, [&](std::span<const Row> group) {
      failing_.insert(failing_.end(), group.begin() + 1, group.end());
    });
  }
  void operator()(const Determined& /*test*/) {
    const Column& dependent = fields_[rule_.columns.back()].column;
    Splitter splitter(dependent.dictionary.size());
    by_group(std::span(rule_.columns).first(rule_.columns.size() - 1), [&](auto group) {
      Code usual = null_code;
      uint32_t most = 0;
      splitter.tally(group, dependent.codes, [&](Code code, uint32_t count) {
        const Dictionary& values = dependent.dictionary;
        if (count > most || (count == most && values.value(code) < values.value(usual))) {
          std::tie(usual, most) = std::pair(code, count);
        }
      });
      for (const Row row : group) {
        const Code code = dependent.codes[row];
        if (code != usual && code != null_code) failing_.push_back(row);
      }
    });
  }

 private:
  std::string_view value(Code code) const { return field_.column.dictionary.value(code); }

  bool is_filled(Row row) const {
    return std::none_of(rule_.columns.begin(), rule_.columns.end(), [&](size_t column) {
      return fields_[column].column.codes[row] == null_code;
    });
  }

  void by_row(FunctionRef<Truth(Row)> test) {
    for (Row row = 0; row < fields_.rows(); ++row) {
      ticker_.tick();
      if (rule_.when && fields_[rule_.when->column].column.codes[row] != rule_.when->code) continue;
      const Truth truth = test(row);
      tested_ += truth ? 1 : 0;
      if (truth == false) failing_.push_back(row);
    }
  }

  void by_value(FunctionRef<Truth(Code)> test, Truth of_null = {}) {
    Vector<Truth> truths(field_.distinct());
    for (Code code = 0; code < truths.size(); ++code) {
      ticker_.tick(1 + value(code).size());
      truths[code] = test(code);
    }
    by_row([&](Row row) {
      const Code code = field_.column.codes[row];
      return code == null_code ? of_null : truths[code];
    });
  }

  void by_present_value(FunctionRef<Truth(Code)> test) {
    by_value([&](Code code) { return field_.is_stand_in(code) ? Truth() : test(code); });
  }

  void by_group(std::span<const size_t> columns, FunctionRef<void(std::span<const Row>)> test) {
    by_row([&](Row row) { return is_filled(row) ? Truth(true) : Truth(); });
    const Partition groups = fields_.group(columns);
    for (size_t index = 0; index < groups.groups(); ++index) {
      ticker_.tick(groups.group(index).size());
      test(groups.group(index));
    }
    interruptible_sort(failing_);
  }

  const Rule& rule_;
  const Fields& fields_;
  const Field& field_;
  uint64_t tested_ = 0;
  Vector<Row> failing_;
  InterruptTicker ticker_;
};

double compute(const Formula& formula, double a, double b, double c) {
  switch (formula.shape) {
    using enum Formula::Shape;
    case copy: return a;
    case scaled: return a * formula.factor;
    case sum: return a + b;
    case product: return a * b;
    case sum_of_three: return a + b + c;
    case sum_less: return a + b - c;
    case product_plus: return a * b + c;
    case product_less: return a * b - c;
    case discounted: return a * b * (1 - c);
  }
  return NAN;
}

}  // namespace

double Formula::result(const Operands& operands) const {
  return compute(*this, operands[0], operands[1], operands[2]);
}

std::optional<bool> Formula::holds(double result, const Operands& operands) const {
  const auto [a, b, c] = operands;
  if (std::isunordered(result, a) || std::isunordered(b, c)) return std::nullopt;
  // SQL's decimals have none of the rounding errors of these doubles.
  const double noise = 4e-15 * (std::abs(result) + std::abs(a) + std::abs(b) + std::abs(c));
  return std::abs(result - compute(*this, a, b, c)) <= tolerance + noise;
}

double Rule::confidence() const {
  if (tested == 0) return 0;
  constexpr uint64_t steps = 10'000;
  const uint64_t rounded_down = steps * (tested - failed) / tested;
  return static_cast<double>(rounded_down) / steps;
}

Vector<Row> check(Rule& rule, const Fields& fields) {
  Checker checker(rule, fields);
  std::visit(checker, rule.test);
  Vector<Row> failing = checker.take_failing();
  rule.tested = checker.tested();
  rule.failed = failing.size();
  return failing;
}

double number_in_sequence(const Field& field, Code code, std::string_view prefix) {
  if (field.axis == Field::Axis::number) return field.positions[code];
  std::string_view value = field.column.dictionary.value(code);
  uint64_t number = 0;
  if (!parse::take_prefix(value, prefix) || value.size() > 15) return NAN;
  const auto [end, error] = std::from_chars(value.begin(), value.end(), number);
  return error == std::errc() && end == value.end() ? static_cast<double>(number) : NAN;
}

}  // namespace rinse::discover
