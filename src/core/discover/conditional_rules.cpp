#include <algorithm>

#include "core/base/function_ref.h"
#include "core/base/host.h"
#include "core/discover/dependence.h"
#include "core/discover/suggestions.h"

// The if-then rules: one value of a category restricts another column. A restriction counts only
// if many of the other rows would break it.
namespace rinse::discover {
namespace {

constexpr size_t min_rows = 20;
constexpr size_t max_allowed_values = 5;
constexpr double min_excluded = 0.4;
// A table has as many of these as it has correlations, so only the best are counted and kept.
constexpr size_t max_rules = 5;
constexpr size_t max_rules_when_asked = 50;

struct Restriction {
  Rule::Test test;
  // The share of the other rows that would break it.
  double excluded;
};

class Restrictor {
 public:
  Restrictor(const Field& field, bool is_category, double tolerance)
      : field_(field),
        codes_(field.column.codes),
        is_category_(is_category),
        tolerance_(std::min(tolerance, 0.05)),
        splitter_(field.distinct()) {}

  std::optional<Restriction> find(std::span<const Row> rows, std::span<const Row> others) {
    const auto is_null = [&](Row row) { return codes_[row] == null_code; };
    const double nulls = share(rows, is_null);
    const double other_nulls = share(others, is_null);
    if (nulls >= 1 - tolerance_ && 1 - other_nulls >= min_excluded)
      return Restriction{IsNull{}, 1 - other_nulls};
    if (nulls <= tolerance_ && other_nulls >= min_excluded)
      return Restriction{NotNull{}, other_nulls};
    if ((1 - nulls) * static_cast<double>(rows.size()) < min_rows) return std::nullopt;
    if (is_category_) return find_values(rows, others);
    return field_.is_quantity() ? find_range(rows, others) : std::nullopt;
  }

 private:
  static double share(std::span<const Row> rows, FunctionRef<bool(Row)> test) {
    return static_cast<double>(std::count_if(rows.begin(), rows.end(), test)) /
           static_cast<double>(rows.size());
  }

  std::optional<Restriction> find_values(std::span<const Row> rows, std::span<const Row> others) {
    OneOf allowed;
    size_t outliers = 0;
    const size_t enough = std::clamp<size_t>(rows.size() / 25, 3, 20 + rows.size() / 500);
    splitter_.tally(rows, codes_, [&](Code code, uint32_t count) {
      if (count >= enough) {
        allowed.codes.push_back(code);
      } else {
        outliers += count;
      }
    });
    if (allowed.codes.empty() || allowed.codes.size() > max_allowed_values ||
        outliers > tolerance_ * rows.size()) {
      return std::nullopt;
    }
    sort_by_value(allowed.codes, field_);
    return Restriction{allowed, share(others, [&](Row row) {
                         return codes_[row] != null_code &&
                                std::count(allowed.codes.begin(), allowed.codes.end(),
                                           codes_[row]) == 0;
                       })};
  }

  std::optional<Restriction> find_range(std::span<const Row> rows, std::span<const Row> others) {
    Vector<Counted> values;
    splitter_.tally(rows, codes_, [&](Code code, uint32_t count) {
      values.push_back({field_.positions[code], count});
    });
    const auto range = usual_range(std::move(values), field_.axis, field_.decimals);
    if (!range) return find_values(rows, others);
    return Restriction{*range, share(others, [&](Row row) {
                         return field_.at(row) < range->low || field_.at(row) > range->high;
                       })};
  }

  const Field& field_;
  std::span<const Code> codes_;
  bool is_category_;
  double tolerance_;
  Splitter splitter_;
};

class ConditionSearch {
 public:
  explicit ConditionSearch(Suggestions& out) : out_(out), fields_(out.fields) {
    for (size_t column = 0; column < fields_.size(); ++column) {
      const Field& field = fields_[column];
      categories_.push_back(field.is_measure ? std::vector<Code>() : usual_values(field));
      if (!field.has_equality || field.is_measure || field.distinct() > fields_.rows() / 2)
        continue;
      const Partition groups = fields_.group_sample({{column}});
      std::vector<bool>& dependents = determinants_.emplace_back(fields_.size());
      for (size_t other = 0; other < fields_.size(); ++other) {
        check_interrupts();
        dependents[other] = other == column || dependence(groups, fields_[other].column).holds();
      }
    }
  }

  void run() {
    for (size_t column = 0; column < fields_.size(); ++column) {
      if (categories_[column].size() < 2) continue;
      std::vector<size_t> others;
      for (size_t other = 0; other < fields_.size(); ++other) {
        if (other != column && !have_common_cause(column, other)) others.push_back(other);
      }
      for (const Code code : categories_[column]) propose({column, code}, others);
    }
    std::stable_sort(proposed_.begin(), proposed_.end(),
                     [](const Rule& a, const Rule& b) { return a.worth > b.worth; });
    size_t room = out_.asks_for(RuleKind::if_then) ? max_rules_when_asked : max_rules;
    for (const Rule& rule : proposed_) {
      if (room > 0 && !has_converse(rule) && settle(rule)) --room;
    }
  }

 private:
  // Where one column determines both, the rows only repeat what a few of its values happen to be.
  bool have_common_cause(size_t a, size_t b) const {
    return std::any_of(determinants_.begin(), determinants_.end(),
                       [&](const auto& dependents) { return dependents[a] && dependents[b]; });
  }

  std::optional<Restriction> restrict(size_t column, std::span<const Row> rows,
                                      std::span<const Row> others) const {
    const Field& field = fields_[column];
    if (field.declared.type == Declared::Type::row) return {};
    const bool is_category = categories_[column].size() > 1 && !field.is_identifier &&
                             !(field.is_quantity() && categories_[column].size() > 4);
    auto found = Restrictor(field, is_category, out_.tolerance()).find(rows, others);
    const bool lists_values = found && std::holds_alternative<OneOf>(found->test);
    if (!found || found->excluded < min_excluded || (lists_values && !field.has_equality))
      return {};
    return found;
  }

  // The rows that meet the condition, and those of the sample that do not.
  std::pair<Vector<Row>, Vector<Row>> part(Rule::Condition when, bool whole_table) const {
    const Vector<Code>& codes = fields_[when.column].column.codes;
    Vector<Row> rows;
    Vector<Row> others;
    for (const Row row : fields_.sample()) (codes[row] == when.code ? rows : others).push_back(row);
    if (!whole_table) return {rows, others};
    rows.clear();
    for (Row row = 0; row < codes.size(); ++row) {
      if (codes[row] == when.code) rows.push_back(row);
    }
    return {rows, others};
  }

  void propose(Rule::Condition when, std::span<const size_t> columns) {
    const auto [rows, others] = part(when, false);
    if (rows.size() < min_rows || others.size() < min_rows) return;
    for (const size_t column : columns) {
      check_interrupts();
      if (const std::optional<Restriction> found = restrict(column, rows, others)) {
        const double support = static_cast<double>(rows.size()) / (rows.size() + 50.0);
        proposed_.push_back(
            {RuleKind::if_then, {column}, found->test, 0.65 * found->excluded * support, when});
      }
    }
  }

  bool has_converse(const Rule& rule) const {
    return std::any_of(out_.rules.begin(), out_.rules.end(), [&](const Rule& other) {
      return other.when && other.when->column == rule.columns[0] &&
             other.columns[0] == rule.when->column;
    });
  }

  // The sample chose the rule; its values or bounds come from all the rows.
  bool settle(Rule rule) {
    const auto [rows, others] = part(*rule.when, true);
    const std::optional<Restriction> found = restrict(rule.columns[0], rows, others);
    if (!found) return false;
    rule.test = found->test;
    return out_.offer(rule);
  }

  Suggestions& out_;
  const Fields& fields_;
  std::vector<std::vector<Code>> categories_;
  // For each column that groups the rows, which columns it determines.
  std::vector<std::vector<bool>> determinants_;
  Vector<Rule> proposed_;
};

}  // namespace

void suggest_conditions(Suggestions& out) {
  if (out.wants(RuleKind::if_then)) ConditionSearch(out).run();
}

}  // namespace rinse::discover
