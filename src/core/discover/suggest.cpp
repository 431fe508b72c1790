#include "core/discover/suggest.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/discover/suggestions.h"

namespace rinse::discover {

// A rule that a few rows break is both credible and useful at once. Each further rule of a kind
// counts for a little less, so that the top of the list shows every kind.
void rank(std::vector<Rule>& rules) {
  const auto by_worth = [](const Rule& a, const Rule& b) { return a.worth > b.worth; };
  for (Rule& rule : rules) {
    rule.worth *= std::pow(rule.confidence(), 3) * (rule.failed > 0 ? 1.5 : 1);
  }
  std::stable_sort(rules.begin(), rules.end(), by_worth);
  std::array<int, Choices<RuleKind>::names.size()> earlier{};
  for (Rule& rule : rules) rule.worth /= 1 + 0.06 * earlier[static_cast<size_t>(rule.kind)]++;
  std::stable_sort(rules.begin(), rules.end(), by_worth);
}

bool Suggestions::asks_for(RuleKind kind) const {
  return std::count(options.kinds.begin(), options.kinds.end(), kind) > 0;
}

bool Suggestions::confirm(Rule& rule) const {
  if (!wants(rule.kind)) return false;
  check(rule, fields);
  return rule.failed < rule.tested && rule.confidence() >= options.min_confidence;
}

bool Suggestions::offer(Rule rule) {
  if (!confirm(rule)) return false;
  rules.push_back(std::move(rule));
  return true;
}

bool Suggestions::has(RuleKind kind, std::span<const size_t> columns) const {
  return std::any_of(rules.begin(), rules.end(), [&](const Rule& rule) {
    return rule.kind == kind && std::all_of(columns.begin(), columns.end(), [&](size_t column) {
             return std::count(rule.columns.begin(), rule.columns.end(), column) > 0;
           });
  });
}

std::vector<Rule> search_rules(const Fields& fields, const RuleOptions& options) {
  constexpr size_t min_rows = 5;
  if (fields.rows() < min_rows) return {};
  constexpr std::array searches = {suggest_column_rules, suggest_sequences, suggest_keys,
                                   suggest_formulas,     suggest_orders,    suggest_dependencies,
                                   suggest_conditions};
  Suggestions out(fields, options);
  for (size_t done = 0; done < searches.size(); ++done) {
    report_progress("searching for rules, by kind", done, searches.size());
    searches[done](out);
  }
  return std::move(out.rules);
}

std::vector<Rule> suggest_rules(const Fields& fields, const RuleOptions& options) {
  std::vector<Rule> rules = search_rules(fields, options);
  rank(rules);
  return rules;
}

}  // namespace rinse::discover
