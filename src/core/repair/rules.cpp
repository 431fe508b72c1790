#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "core/discover/suggest.h"
#include "core/repair/passes.h"

// Cells that break the owner's rules, or those that the rest of the table obeys.
namespace rinse::repair {
namespace {

using discover::Fields;
using discover::Rule;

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

void mark_all(Draft& draft, size_t column, std::span<const Row> rows, const Finding& finding) {
  const Draft::Note note = draft.note(column, finding);
  for (const Row row : rows) draft.mark(column, row, note);
}

// Any of the columns could be the wrong one, so a result is replaced only where it is missing.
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
  const auto mark = [&](Row row, Fault fault, Action action) {
    std::array<double, 3> operands{};
    for (size_t i = 1; i < rule.columns.size(); ++i)
      operands[i - 1] = fields[rule.columns[i]].at(row);
    const double result = formula.result(operands);
    if (!(std::abs(result) < 1e12)) return;
    std::string text = fmt::format("{:.{}f}", result, field.decimals);
    if (field.looks.decimal_mark == parse::DecimalMark::comma) {
      std::replace(text.begin(), text.end(), '.', ',');
    }
    draft.mark(column, row, {fault, action, 0.9 * rule.confidence(), text, reason, operand_names});
  };
  InterruptTicker ticker;
  for (const Row row : failing) {
    ticker.tick(32);
    mark(row, Fault::formula, Action::review);
  }
  if (share(field.filled, draft.rows()) < 0.9 || rule.columns.size() < 3) return;
  for (Row row = 0; row < draft.rows(); ++row, ticker.tick()) {
    if (field.column.codes[row] == null_code) mark(row, Fault::missing, Action::replace);
  }
}

}  // namespace

void find_broken_rules(Draft& draft) {
  for (const BrokenRule& rule : draft.knowledge().broken_rules) {
    for (const size_t column : rule.columns) {
      mark_all(draft, column, rule.rows,
               {Fault::rule, Action::review, rule.blames_one_cell ? 1 : 0.5, std::nullopt,
                "it breaks the rule " + rule.name, rule.name});
    }
  }
}

std::vector<std::vector<size_t>> check_apparent_rules(Draft& draft) {
  using enum discover::RuleKind;
  const Fields& fields = draft.survey();
  std::vector<std::vector<size_t>> repeated_keys;
  for (Rule& rule : suggest_rules(fields, {.kinds = {unique, range, order, formula}})) {
    if (rule.failed == 0 && rule.kind != formula) continue;
    if (rule.kind == unique) {
      repeated_keys.push_back(rule.columns);
      continue;
    }
    const Vector<Row> failing = check(rule, fields);
    if (rule.kind == formula) {
      check_formula(draft, fields, rule, failing);
    } else if (rule.kind == range) {
      mark_all(draft, rule.columns[0], failing,
               {Fault::outlier, Action::review, 0.6 * rule.confidence(), std::nullopt,
                "the other rows have " + in_words(rule, fields)});
    } else if (rule.confidence() >= 0.95 && is_on_calendar(fields[rule.columns[0]])) {
      // One amount may be below another only as a rule, and times of day wrap.
      mark_all(draft, rule.columns[0], failing,
               {Fault::order, Action::review, 0.6 * rule.confidence(), std::nullopt,
                "the other rows have " + in_words(rule, fields), draft[rule.columns[1]].name});
    }
  }
  return repeated_keys;
}

}  // namespace rinse::repair
