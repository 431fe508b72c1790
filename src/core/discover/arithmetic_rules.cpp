#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/base/function_ref.h"
#include "core/base/host.h"
#include "core/discover/suggestions.h"

// The rules that compare the numbers or dates of one row: formulas and orders. Each must hold far
// better than it does when a column's values are taken from other rows.
namespace rinse::discover {
namespace {

using Shape = Formula::Shape;

constexpr size_t trial_rows = 600;
// Formulas of three operands are sought among this many columns, and of two among this many.
constexpr size_t max_columns_for_three = 24;
constexpr size_t max_columns_for_two = 100;

// The first rows of the sample, laid out for trying many rules on.
class Trial {
 public:
  explicit Trial(const Fields& fields)
      : rows_(std::min(trial_rows, fields.sample().size())), values_(fields.size() * rows_) {
    for (size_t column = 0; column < fields.size(); ++column) {
      if (fields[column].axis == Field::Axis::none) continue;
      for (size_t i = 0; i < rows_; ++i) {
        values_[column * rows_ + i] = fields[column].at(fields.sample()[i]);
      }
    }
  }

  size_t rows() const { return rows_; }
  double at(size_t column, size_t row, bool shuffled = false) const {
    return values_[column * rows_ + (shuffled ? (row + rows_ / 2) % rows_ : row)];
  }

 private:
  size_t rows_;
  Vector<double> values_;
};

struct Score {
  double tested = 0;
  double failed = 0;

  void add(bool holds) {
    ++tested;
    failed += holds ? 0 : 1;
  }
  // With room for the luck of a sample.
  bool is_hopeless(double tolerance) const { return failed > 4 + 1.5 * tolerance * tested; }
  bool beats(const Score& shuffled) const {
    return shuffled.failed >= 4 * failed * shuffled.tested / tested + 4;
  }
};

double with_digits(double value, int digits) {
  const std::string text = fmt::format("{:.{}g}", value, digits);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

class FormulaSearch {
 public:
  explicit FormulaSearch(Suggestions& out) : out_(out), fields_(out.fields), trial_(fields_) {
    // The later of two columns is the likelier result, so it is tried first.
    for (size_t column = fields_.size(); column-- > 0;) {
      const Field& field = fields_[column];
      const bool is_finite = std::none_of(field.positions.begin(), field.positions.end(),
                                          [](double x) { return std::abs(x) > 1e13; });
      const bool is_amount = field.is_quantity() && field.distinct() > 1 && is_finite;
      if (is_amount && columns_.size() < max_columns_for_two) columns_.push_back(column);
    }
  }

  // Simpler formulas first: they make the longer ones with the same columns redundant.
  void run() {
    for_each_choice(2, [&](const Columns& columns) { attempt(columns, {Shape::copy}); });
    for (const int digits : {2, 4, 6}) {
      for_each_choice(2, [&](const Columns& columns) { attempt_factor(columns, digits); });
    }
    for_each_choice(3, [&](const Columns& columns) {
      if (columns[1] > columns[2]) return;
      for (const Shape shape : {Shape::product, Shape::sum}) attempt(columns, {shape});
    });
    columns_.resize(std::min(columns_.size(), max_columns_for_three));
    for_each_choice(4, [&](const Columns& columns) {
      if (columns[1] > columns[2]) return;
      if (columns[2] < columns[3]) attempt(columns, {Shape::sum_of_three});
      for (const Shape shape :
           {Shape::sum_less, Shape::product_plus, Shape::product_less, Shape::discounted}) {
        attempt(columns, {shape});
      }
    });
  }

 private:
  // The result, then the operands.
  using Columns = std::vector<size_t>;

  void for_each_choice(size_t size, FunctionRef<void(const Columns&)> visit) {
    ticker_.tick(64);
    if (chosen_.size() == size) return visit(chosen_);
    for (const size_t column : columns_) {
      if (std::count(chosen_.begin(), chosen_.end(), column) > 0) continue;
      chosen_.push_back(column);
      for_each_choice(size, visit);
      chosen_.pop_back();
    }
  }

  // `shuffled` is the place of an operand to take from other rows, or 0 for none.
  Score score(const Columns& columns, const Formula& formula, size_t shuffled = 0) const {
    Score score;
    Formula::Operands operands{};
    for (size_t row = 0; row < trial_.rows(); ++row) {
      for (size_t i = 1; i < columns.size(); ++i) {
        operands[i - 1] = trial_.at(columns[i], row, i == shuffled);
      }
      if (const auto holds = formula.holds(trial_.at(columns[0], row), operands)) score.add(*holds);
      if (shuffled == 0 && score.is_hopeless(out_.tolerance())) break;
    }
    return score;
  }

  void attempt_factor(const Columns& columns, int digits) {
    std::vector<double> ratios;
    for (size_t row = 0; row < trial_.rows(); ++row) {
      const double ratio = trial_.at(columns[0], row) / trial_.at(columns[1], row);
      if (std::isnormal(ratio)) ratios.push_back(ratio);
    }
    // Columns of a few values are proportional by luck.
    if (ratios.empty() || fields_[columns[0]].distinct() < 10) return;
    const auto middle = ratios.begin() + std::ssize(ratios) / 2;
    std::nth_element(ratios.begin(), middle, ratios.end());
    attempt(columns, {Shape::scaled, with_digits(*middle, digits)});
  }

  void attempt(const Columns& columns, Formula formula) {
    const bool inexact = std::any_of(columns.begin(), columns.end(),
                                     [&](size_t column) { return fields_[column].is_inexact; });
    const bool adds = formula.shape == Shape::copy || formula.shape == Shape::sum ||
                      formula.shape == Shape::sum_of_three || formula.shape == Shape::sum_less;
    const int decimals = fields_[columns[0]].decimals;
    // Half a unit of the last place. Inexact numbers get more, so that no row sits right on the
    // limit.
    const double rounding = (inexact ? 6 : 5) / std::pow(10, decimals + 1);
    formula.tolerance = adds && !inexact ? 0 : rounding;

    const Score real = score(columns, formula);
    if (real.tested < 8 || real.is_hopeless(out_.tolerance())) return;
    for (size_t operand = 1; operand < columns.size(); ++operand) {
      if (!real.beats(score(columns, formula, operand))) return;
    }
    if (is_redundant(columns)) return;
    Rule rule{RuleKind::formula, columns, formula, 1};
    if (!out_.confirm(rule)) return;
    if (!inexact && formula.tolerance > 0) {
      formula.tolerance = 0;
      Rule exact{RuleKind::formula, columns, formula, 1};
      if (out_.confirm(exact) && exact.failed == rule.failed) rule = exact;
    }
    out_.rules.push_back(rule);
  }

  // Whether the formulas found so far already tie these columns together.
  bool is_redundant(const Columns& columns) const {
    const auto is_among = [&](size_t column) {
      return std::count(columns.begin(), columns.end(), column) > 0;
    };
    size_t results = 0;
    for (const Rule& rule : out_.rules) {
      if (rule.kind != RuleKind::formula || !is_among(rule.columns[0])) continue;
      // One of two proportional columns can stand for the other in any formula.
      if (rule.columns.size() == 2 || rule.columns[0] == columns[0] ||
          std::all_of(rule.columns.begin(), rule.columns.end(), is_among)) {
        return true;
      }
      results += std::count_if(rule.columns.begin(), rule.columns.end(), is_among) > 1 ? 1 : 0;
    }
    return results > 1;
  }

  Suggestions& out_;
  const Fields& fields_;
  Trial trial_;
  Columns columns_;
  Columns chosen_;
  InterruptTicker ticker_;
};

// 0 unless the first column seems to be at least the second by design.
double worth_of_order(const Suggestions& out, const Trial& trial, size_t greater, size_t lesser) {
  const Field& field = out.fields[greater];
  if (field.axis == Field::Axis::none || field.axis != out.fields[lesser].axis) return 0;
  for (const size_t column : {greater, lesser}) {
    if (out.fields[column].is_identifier || out.fields[column].distinct() < 3) return 0;
  }
  Score real;
  Score shuffled;
  bool differ = false;
  for (size_t row = 0; row < trial.rows() && !real.is_hopeless(out.tolerance()); ++row) {
    const double value = trial.at(greater, row);
    const double own = trial.at(lesser, row);
    const double other = trial.at(lesser, row, true);
    if (!std::isunordered(value, own)) real.add(value >= own);
    if (!std::isunordered(value, other)) shuffled.add(value >= other);
    differ = differ || value > own;
  }
  if (real.tested < 5 || real.is_hopeless(out.tolerance()) || !differ) return 0;
  // Measurements that grow together are in order most of the time.
  const bool dates = field.axis == Field::Axis::calendar || field.axis == Field::Axis::instant;
  const double few = 0.02 * real.tested;
  if (!dates && real.failed > 1 + few && !out.asks_for(RuleKind::order)) return 0;
  const bool numbers = field.axis == Field::Axis::number;
  const bool overlap = shuffled.failed >= 0.1 * shuffled.tested;
  if (real.beats(shuffled) && (overlap || !numbers)) return numbers ? 0.6 : 0.9;
  // Any size in bytes exceeds any price, which is no rule. That all were born before any was
  // hired is as true, but a rule all the same.
  return dates && real.failed <= few ? 0.4 : 0;
}

}  // namespace

void suggest_formulas(Suggestions& out) {
  if (out.wants(RuleKind::formula)) FormulaSearch(out).run();
}

void suggest_orders(Suggestions& out) {
  if (!out.wants(RuleKind::order)) return;
  const size_t columns = out.fields.size();
  const Trial trial(out.fields);
  Vector<float> worths(columns * columns);
  const auto worth = [&](size_t a, size_t b) -> float& { return worths[a * columns + b]; };
  for (size_t a = 0; a < columns; ++a) {
    check_interrupts();
    for (size_t b = 0; b < columns; ++b) worth(a, b) = worth_of_order(out, trial, a, b);
  }
  const auto is_above = [&](size_t a, size_t b) { return worth(a, b) > 0 && worth(b, a) == 0; };
  for (size_t a = 0; a < columns; ++a) {
    check_interrupts();
    for (size_t b = 0; b < columns; ++b) {
      if (!is_above(a, b) || out.has(RuleKind::formula, {{a, b}})) continue;
      bool is_implied = false;
      for (size_t via = 0; via < columns && !is_implied; ++via) {
        // A NULL between them would break the chain.
        is_implied = is_above(a, via) && is_above(via, b) &&
                     out.fields[via].filled >= std::min(out.fields[a].filled, out.fields[b].filled);
      }
      if (!is_implied) out.offer({RuleKind::order, {a, b}, Ordered{}, worth(a, b)});
    }
  }
}

}  // namespace rinse::discover
