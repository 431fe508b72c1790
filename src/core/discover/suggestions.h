#pragma once

#include <span>

#include "core/base/function_ref.h"
#include "core/base/spill.h"
#include "core/discover/suggest.h"

// What the parts of suggest_rules share.
namespace rinse::discover {

// The rules accepted so far. Later searches look at them, to leave out what they imply.
class Suggestions {
 public:
  Suggestions(const Fields& table, const RuleOptions& chosen) : fields(table), options(chosen) {}

  const Fields& fields;
  const RuleOptions& options;
  std::vector<Rule> rules;

  bool wants(RuleKind kind) const { return options.kinds.empty() || asks_for(kind); }
  bool asks_for(RuleKind kind) const;
  // The share of failing rows that a rule may have.
  double tolerance() const { return 1 - options.min_confidence + 1e-9; }

  // Counts the rule on the whole table, and says whether it is wanted and holds.
  bool confirm(Rule& rule) const;
  // For a confirmed rule that is of interest only if it is broken or asked for.
  bool is_news(const Rule& rule) const {
    return rule.failed > 0 || asks_for(rule.kind) || options.is_tentative;
  }
  // Keeps the rule if it is confirmed.
  bool offer(Rule rule);
  // Whether one rule of this kind involves all these columns.
  bool has(RuleKind kind, std::span<const size_t> columns) const;
};

struct Counted {
  double position;
  uint64_t rows;
};

// Round bounds about the bulk of the values, which end where a wide gap parts them from the rest.
// Nothing when there are too few values to tell.
std::optional<Between> usual_range(Vector<Counted> values, Field::Axis axis, int decimals);

// The values of a category, without its slips and outliers. Empty for any other column.
std::vector<Code> usual_values(const Field& field);
void sort_by_value(std::vector<Code>& codes, const Field& field);

// Whether a column's values count up. They may come a part at a time.
class SequenceSearch {
 public:
  // Nothing for a column that cannot be a sequence.
  static std::optional<SequenceSearch> of(const Fields& fields, size_t column);

  void add(const Field& field);
  std::optional<Rule> rule();

 private:
  struct Number {
    int64_t value;

    uint64_t number() const { return value; }
    auto operator<=>(const Number&) const = default;
  };

  SequenceSearch(size_t column, std::string prefix) : column_(column), prefix_(std::move(prefix)) {}
  // Each once, ascending, with its rise over the one before.
  void for_each_number(FunctionRef<void(int64_t number, int64_t rise)> visit);

  size_t column_;
  std::string prefix_;
  uint64_t filled_ = 0;
  Sorter<Number> numbers_;
};

// The two halves of suggest_rules().
std::vector<Rule> search_rules(const Fields& fields, const RuleOptions& options);
void rank(std::vector<Rule>& rules);

// In the order in which they run.
void suggest_column_rules(Suggestions& out);
void suggest_sequences(Suggestions& out);
void suggest_keys(Suggestions& out);
void suggest_formulas(Suggestions& out);
void suggest_orders(Suggestions& out);
void suggest_dependencies(Suggestions& out);
void suggest_conditions(Suggestions& out);

}  // namespace rinse::discover
