#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "core/discover/suggest.h"
#include "core/repair/detectors.h"

// Cells that break the owner's rules, or those that the rest of the table obeys.
namespace rinse::repair {
namespace {

using discover::Fields;
using discover::Rule;

// Identifiers that are issued have a format. Free words that seldom repeat may be a mere attribute,
// unless they lead the table.
bool is_meant_as_key(const Draft& draft, size_t column) {
  const semantics::Holds holds = draft.info(column).holds;
  if (holds > semantics::Holds::identifier) return holds == semantics::Holds::email;
  if (!draft.is_text(column) || !profile::is_text(draft.inferred(column).kind)) return true;
  return draft.text_columns().front() == column;
}

// For reading, not for running.
std::string in_words(const Rule& rule, const Fields& fields) {
  const auto as_is = [](std::string_view text) { return std::string(text); };
  const std::string sql = definition(rule, fields, {as_is, as_is});
  std::string words;
  constexpr std::string_view reader = "rinse.read_";
  for (size_t at = 0; at < sql.size();) {
    const size_t call = std::min(sql.find(reader, at), sql.size());
    const size_t open = sql.find('(', call);
    const size_t close = sql.find(')', open);
    if (close == std::string::npos) return words + sql.substr(at);
    words +=
        sql.substr(at, call - at) + sql.substr(open + 1, sql.find_first_of(",)", open) - open - 1);
    at = close + 1;
  }
  return words;
}

std::vector<size_t> all_but(std::vector<size_t> columns, size_t column) {
  std::erase(columns, column);
  return columns;
}

void propose_for_all(Draft& draft, size_t column, std::span<const Row> rows, const Finding& finding,
                     Evidence evidence) {
  InterruptTicker ticker;
  for (const Row row : rows) {
    ticker.tick(32);
    draft.propose_for_row(column, row, finding, evidence);
  }
}

// The more rows break a rule that was only discovered, the likelier is it no rule.
double odds_of_breaking(const Rule& rule) {
  constexpr double failures_for_even_odds = 0.05;
  // That one column mostly equals another is seldom a law.
  const double odds = failures_for_even_odds / share(rule.failed + 1, rule.tested);
  const bool is_copy = rule.kind == discover::RuleKind::formula && rule.columns.size() < 3;
  return std::min(is_copy ? odds / prior::likely : odds, 2 * prior::likely);
}

// NaN if the sample has no value.
double median_of(const Draft& draft, const discover::Field& field) {
  Vector<double> values;
  for (const Row row : draft.sample()) {
    if (!std::isnan(field.at(row))) values.push_back(field.at(row));
  }
  if (values.empty()) return NAN;
  std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
  return values[values.size() / 2];
}

// A value is the more suspect, the further it lies outside the others, in units of their range. A
// skewed column has a long tail, in which that counts for less.
void check_range(Draft& draft, const Fields& fields, const Rule& rule,
                 std::span<const Row> failing) {
  constexpr double ranges_for_even_odds = 5;
  const size_t column = rule.columns.front();
  const auto [low, high] = std::get<discover::Between>(rule.test);
  // More than a few are another sort of value.
  const bool are_many =
      failing.size() > prior::established && share(failing.size(), rule.tested) > 0.02;
  if (are_many || semantics::is_label(draft.info(column).holds)) return;
  const std::string reason = "the other rows have " + in_words(rule, fields);
  const double evenness =
      std::min(1.0, 2 * (median_of(draft, fields[column]) - low) / (high - low));
  InterruptTicker ticker;
  for (const Row row : failing) {
    ticker.tick(32);
    const double x = fields[column].at(row);
    const double beyond = std::max(low - x, (x - high) * evenness * evenness) / (high - low);
    const bool has_wrong_sign = x < 0 && low >= 0;
    const double odds =
        has_wrong_sign
            ? prior::likely
            : prior::unlikely +
                  (beyond > 0 ? std::min(beyond / ranges_for_even_odds, prior::likely) : 0);
    draft.propose_for_row(column, row, {Fault::outlier, Basis::guess, {}, reason},
                          Evidence::odds(odds));
  }
}

// Any of the columns could be the wrong one, unless the result is missing.
void check_formula(Draft& draft, const Fields& fields, const Rule& rule,
                   std::span<const Row> failing) {
  const auto& formula = std::get<discover::Formula>(rule.test);
  const size_t column = rule.columns.front();
  const discover::Field& field = fields[column];
  const std::string reason = "the other rows have " + in_words(rule, fields);
  std::string operand_names;
  for (size_t i = 1; i < rule.columns.size(); ++i) {
    operand_names += (i > 1 ? ", " : "") + draft[rule.columns[i]].name;
  }
  const std::vector<size_t> given = all_but(rule.columns, column);
  const auto mark = [&](Row row, Fault fault, double share) {
    std::array<double, 3> operands{};
    for (size_t i = 1; i < rule.columns.size(); ++i)
      operands[i - 1] = fields[rule.columns[i]].at(row);
    const double result = formula.result(operands);
    if (!(std::abs(result) < 1e12)) return;
    std::string text = fmt::format("{:.{}f}", result, field.decimals);
    if (field.inferred.decimal_mark == parse::DecimalMark::comma) {
      std::replace(text.begin(), text.end(), '.', ',');
    }
    draft.propose_for_row(column, row, {fault, Basis::guess, text, reason, operand_names, given},
                          Evidence::odds(odds_of_breaking(rule), share));
  };
  InterruptTicker ticker;
  for (const Row row : failing) {
    ticker.tick(32);
    mark(row, Fault::formula, 0.5);
  }
  if (share(field.filled, draft.rows()) < prior::nearly_all || rule.columns.size() < 3) return;
  for (Row row = 0; row < draft.rows(); ++row, ticker.tick()) {
    if (field.column.codes[row] == null_code) mark(row, Fault::missing, rule.confidence());
  }
}

}  // namespace

void find_broken_rules(Draft& draft) {
  for (const BrokenRule& rule : draft.knowledge().broken_rules) {
    for (const size_t column : rule.columns) {
      propose_for_all(draft, column, rule.rows,
                      {Fault::rule,
                       rule.blames_one_cell ? Basis::invalid : Basis::guess,
                       {},
                       "it breaks the rule " + rule.name,
                       rule.name,
                       all_but(rule.columns, column)},
                      rule.blames_one_cell ? Evidence::certain() : Evidence::odds(prior::even));
    }
  }
}

std::vector<std::vector<size_t>> check_apparent_rules(Draft& draft) {
  using enum discover::RuleKind;
  const Fields fields(draft.repairs().columns());
  std::vector<std::vector<size_t>> keys;
  for (Rule& rule : suggest_rules(fields, {.kinds = {unique, range, order, formula}})) {
    // The rows that repeat a key may lie in other parts.
    if (rule.failed == 0 && rule.kind != formula &&
        (rule.kind != unique || !draft.knowledge().is_of_part()))
      continue;
    if (rule.kind == unique) {
      // Only what is known to name things is expected never to repeat.
      const auto names = [&](size_t column) {
        return draft.is_examined(column) && is_meant_as_key(draft, column);
      };
      if (std::ranges::all_of(rule.columns, names)) keys.push_back(rule.columns);
      continue;
    }
    const Vector<Row> failing = check(rule, fields);
    if (rule.kind == formula) {
      check_formula(draft, fields, rule, failing);
    } else if (rule.kind == range) {
      check_range(draft, fields, rule, failing);
    } else if (is_on_calendar(fields[rule.columns[0]])) {
      // One amount may be below another only as a rule, and times of day wrap.
      propose_for_all(draft, rule.columns[0], failing,
                      {Fault::order,
                       Basis::guess,
                       {},
                       "the other rows have " + in_words(rule, fields),
                       draft[rule.columns[1]].name,
                       all_but(rule.columns, rule.columns[0])},
                      Evidence::odds(odds_of_breaking(rule)));
    }
  }
  return keys;
}

}  // namespace rinse::repair
