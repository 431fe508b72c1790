#include <algorithm>

#include "core/base/function_ref.h"
#include "core/base/host.h"
#include "core/discover/dependence.h"
#include "core/discover/suggestions.h"

// The rules about rows that share values: keys and dependencies.
namespace rinse::discover {
namespace {

// Pairs of columns are tried among this many, identifiers first.
constexpr size_t max_paired_columns = 16;

double repeated_share(const Field& field) {
  return 1 - static_cast<double>(field.distinct()) / static_cast<double>(field.filled);
}

double collision_chance(const Field& field) { return 1 - variety(field.column.dictionary); }

// The columns that part the rows into groups, identifiers first.
std::vector<size_t> grouping_columns(const Fields& fields) {
  std::vector<size_t> columns;
  for (size_t column = 0; column < fields.size(); ++column) {
    const Field& field = fields[column];
    if (field.has_equality && field.distinct() > 1 && repeated_share(field) >= 0.1) {
      columns.push_back(column);
    }
  }
  std::stable_partition(columns.begin(), columns.end(),
                        [&](size_t column) { return fields[column].is_identifier; });
  return columns;
}

// Amounts and moments are left out, but a day is often part of a key.
bool can_determine(const Field& field) {
  return !field.is_measure || field.declared.type == Declared::Type::date ||
         field.inferred.kind == profile::Kind::date;
}

void for_each_pair(const Fields& fields, FunctionRef<void(const std::vector<size_t>&)> visit) {
  std::vector<size_t> columns = grouping_columns(fields);
  std::erase_if(columns, [&](size_t column) { return !can_determine(fields[column]); });
  columns.resize(std::min(columns.size(), max_paired_columns));
  std::sort(columns.begin(), columns.end());
  for (size_t i = 0; i < columns.size(); ++i) {
    for (size_t j = i + 1; j < columns.size(); ++j) visit({columns[i], columns[j]});
  }
}

// Nothing unless the column's being unique may be meant, as that of names and amounts seldom is.
std::optional<Unique> meant_as_key(const Fields& fields, size_t column) {
  const Field& field = fields[column];
  const auto provided = [](bool is_meant, double most_repeated) {
    return is_meant ? std::optional(Unique{most_repeated}) : std::nullopt;
  };
  using semantics::Holds;
  if (field.is_measure || field.holds == Holds::postal_code || field.holds == Holds::phone)
    return std::nullopt;
  if (field.is_identifier) return provided(column == 0 || field.filled >= 20, 1);
  if (field.holds == Holds::email) return Unique{};
  if (column == 0) return Unique{0.02};
  return provided(field.axis == Field::Axis::none && (field.filled >= 200 || fields.size() <= 3),
                  0);
}

void suggest_composite_key(Suggestions& out) {
  const Fields& fields = out.fields;
  const auto rows = static_cast<double>(fields.rows());
  std::optional<Rule> best;
  for_each_pair(fields, [&](const std::vector<size_t>& pair) {
    // Any two columns of many values are unique together; a key is so against the odds.
    const double by_chance =
        rows * rows / 2 * collision_chance(fields[pair[0]]) * collision_chance(fields[pair[1]]);
    const double allowed = std::min(out.tolerance() * rows, (by_chance - 8) / 20);
    if (static_cast<double>(fields.group_sample(pair).repeats()) > allowed) return;
    Rule rule{RuleKind::unique, pair, Unique{allowed / rows}, 0.85};
    if (!out.confirm(rule) || rule.tested < 0.9 * rows || rule.failed > allowed) return;
    if (!best || rule.failed < best->failed) best = rule;
  });
  if (best) out.rules.push_back(*best);
}

class DependencyGraph {
 public:
  explicit DependencyGraph(Suggestions& out)
      : out_(out),
        fields_(out.fields),
        columns_(grouping_columns(fields_)),
        min_strength_(std::clamp(2 * out.options.min_confidence - 1, discover::strength::weak,
                                 discover::strength::firm)),
        strengths_(fields_.size() * fields_.size()),
        entities_(fields_.size()),
        explained_(fields_.size()) {}

  void find_single_determinants() {
    for (const size_t from : columns_) {
      if (!can_determine(fields_[from])) continue;
      Groups groups{{from}, fields_.group_sample({{from}})};
      for (const size_t to : columns_) {
        if (to != from) strength(from, to) = measure(groups, to);
      }
      if (groups.of_table) entities_[from] = static_cast<double>(groups.of_table->groups());
    }
    drop_coincidences();
    for (const size_t from : columns_) {
      for (const size_t to : columns_) {
        check_interrupts();
        if (!holds(from, to) || (!out_.options.keep_implied && is_implied(from, to))) continue;
        out_.offer({RuleKind::dependency, {from, to}, Determined{}, 0.8 * strength(from, to)});
      }
    }
  }

  void find_double_determinants() {
    for (const size_t to : columns_) {
      if (out_.has(RuleKind::formula, {{to}})) explained_[to] = true;
    }
    for_each_pair(fields_, [&](const std::vector<size_t>& pair) {
      Groups groups{pair, fields_.group_sample(pair)};
      for (const size_t to : columns_) {
        if (explained_[to] || to == pair[0] || to == pair[1]) continue;
        // So many are tried that they must do better than single columns.
        if (measure(groups, to) < (1 + min_strength_) / 2) continue;
        explained_[to] =
            out_.offer({RuleKind::dependency, {pair[0], pair[1], to}, Determined{}, 0.6});
      }
    });
  }

 private:
  struct Groups {
    std::vector<size_t> columns;
    Partition of_sample;
    std::optional<Partition> of_table = {};
  };

  float& strength(size_t from, size_t to) { return strengths_[from * fields_.size() + to]; }
  bool holds(size_t from, size_t to) { return strength(from, to) >= min_strength_; }

  // 0 where there is too little to go by.
  float measure(Groups& groups, size_t to) {
    check_interrupts();
    const Field& dependent = fields_[to];
    if (dependence(groups.of_sample, dependent.column).rules_out(min_strength_)) return 0;
    if (!groups.of_table) groups.of_table = fields_.group(groups.columns);
    const Dependence found = dependence(*groups.of_table, dependent.column);
    const bool is_tested = found.is_tested_among(dependent.filled) && found.expected_failures >= 8;
    if (is_tested && groups.columns.size() == 1 && found.strength >= discover::strength::fair)
      explained_[to] = true;
    const bool is_contested = 3 * found.runners_up > found.exceptions &&
                              !out_.options.keep_implied && !out_.asks_for(RuleKind::dependency);
    // Amounts that happen to repeat bring much else along with them.
    const Field& determinant = fields_[groups.columns.front()];
    const bool is_loose =
        determinant.is_quantity() && determinant.distinct() > 1000 && found.strength < 0.95;
    return is_tested && !is_contested && !is_loose ? static_cast<float>(found.strength) : 0;
  }

  // Where each shop has many rows, "town determines owner" is put to the test only by the towns
  // that have a second shop.
  void drop_coincidences() {
    std::vector<double> variety(fields_.size());
    for (const size_t column : columns_) variety[column] = 1 - collision_chance(fields_[column]);
    for (const size_t from : columns_) {
      check_interrupts();
      for (const size_t to : columns_) {
        const auto explains = [&](size_t finer) {
          return holds(finer, from) && !holds(from, finer) && holds(finer, to) &&
                 (entities_[finer] - entities_[from]) * variety[to] < 4;
        };
        if (holds(from, to) && !holds(to, from) &&
            std::any_of(columns_.begin(), columns_.end(), explains)) {
          strength(from, to) = 0;
        }
      }
    }
  }

  // Columns that determine each other, as an id and a name do, are spoken for by the first.
  size_t leader_of(size_t column) {
    return *std::find_if(columns_.begin(), columns_.end(), [&](size_t other) {
      return other == column || (holds(column, other) && holds(other, column) &&
                                 is_as_good(strength(other, column), strength(column, other)));
    });
  }

  static bool is_as_good(double strength, double as) { return 1 - strength <= 2 * (1 - as) + 0.03; }

  bool is_implied(size_t from, size_t to) {
    const size_t leader = leader_of(from);
    if (leader != from) return leader == to || holds(leader, to);
    if (leader_of(to) == from) return false;
    return std::any_of(columns_.begin(), columns_.end(), [&](size_t via) {
      const bool is_between = holds(from, via) && !holds(via, from) && holds(via, to) &&
                              (!holds(to, via) || leader_of(to) == via);
      return is_between && is_as_good(strength(via, to), strength(from, to));
    });
  }

  Suggestions& out_;
  const Fields& fields_;
  std::vector<size_t> columns_;
  double min_strength_;
  Vector<float> strengths_;
  // How many of each column's values repeat.
  std::vector<double> entities_;
  // Columns that one other goes far to determine; a second would only mop up its exceptions.
  std::vector<bool> explained_;
};

}  // namespace

void suggest_keys(Suggestions& out) {
  if (!out.wants(RuleKind::unique)) return;
  for (size_t column = 0; column < out.fields.size(); ++column) {
    const Field& field = out.fields[column];
    if (!field.has_equality || field.declared.unique || field.filled < 5) continue;
    const std::optional<Unique> key = meant_as_key(out.fields, column);
    if (key && repeated_share(field) <= std::min(out.tolerance(), key->most_repeated)) {
      out.offer({RuleKind::unique, {column}, *key, field.is_identifier ? 1 : 0.6});
    }
  }
  suggest_composite_key(out);
}

void suggest_dependencies(Suggestions& out) {
  if (!out.wants(RuleKind::dependency)) return;
  DependencyGraph graph(out);
  graph.find_single_determinants();
  graph.find_double_determinants();
}

}  // namespace rinse::discover
