#include "core/discover/table_rules.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "core/discover/dependence.h"
#include "core/discover/rule_counts.h"
#include "core/discover/suggestions.h"

namespace rinse::discover {
namespace {

using semantics::ColumnInfo;

std::vector<Column> described(std::vector<Column> columns, std::span<const ColumnInfo> infos) {
  for (size_t i = 0; i < columns.size(); ++i)
    columns[i].info = std::make_shared<const ColumnInfo>(infos[i]);
  return columns;
}

std::vector<WrittenRule> written(std::span<const Rule> rules, const Fields& fields,
                                 const Quoting& quote,
                                 FunctionRef<std::string(const Rule&)> detail) {
  std::vector<WrittenRule> list;
  std::set<std::string> names;
  for (const Rule& rule : rules) {
    const std::string stem = suggested_name(rule, fields);
    std::string name = stem;
    for (int number = 2; !names.insert(name).second; ++number)
      name = fmt::format("{}_{}", stem.substr(0, 56), number);
    list.push_back({rule.kind, name, definition(rule, fields, quote), rule.confidence(),
                    rule.failed, detail(rule)});
  }
  return list;
}

bool is_composite_key(const Rule& rule) {
  return rule.kind == RuleKind::unique && rule.columns.size() > 1;
}

class LargeTableRules {
 public:
  LargeTableRules(const Parts& table, std::span<const ColumnInfo> infos, const RuleOptions& options,
                  const Quoting& quote)
      : table_(table), infos_(infos), options_(options), quote_(quote) {}

  std::vector<WrittenRule> find() {
    std::vector<Rule> beyond_sample;
    for (const size_t column : thin_columns()) add_rules_of_groups(column, beyond_sample);

    std::vector<Column> sample = described(table_.sample(), infos_);
    std::vector<uint64_t> refuting;
    {
      const Fields fields(sample);
      RuleOptions tentative = options_;
      tentative.is_tentative = true;
      std::vector<Rule> rules = search_rules(fields, tentative);
      add_sequences(fields, beyond_sample);
      refuting = count(rules, fields);
    }
    std::ranges::sort(refuting);
    table_.for_each_row([&](uint64_t hash, std::span<const Cell> row) {
      if (!std::ranges::binary_search(refuting, hash) || table_.is_in_sample(hash)) return;
      for (size_t i = 0; i < row.size(); ++i) sample[i].append(row.subspan(i, 1));
    });

    const Fields fields(sample);
    std::vector<Rule> rules = search_rules(fields, options_);
    std::erase_if(rules, [](const Rule& rule) { return rule.kind == RuleKind::sequence; });
    for (const Rule& rule : beyond_sample) {
      const auto is_it = [&](const Rule& other) {
        return other.kind == rule.kind && other.columns == rule.columns;
      };
      if (std::ranges::none_of(rules, is_it)) rules.push_back(rule);
    }
    count(rules, fields);
    keep_those_that_hold(rules);
    rank(rules);
    return written(rules, fields, quote_, [&](const Rule& rule) {
      return counts_.at(definition(rule, fields, quote_)).detail;
    });
  }

 private:
  // Those that may be the first column of a key or a determinant. Each costs a pass and a search.
  std::vector<size_t> thin_columns() const {
    constexpr size_t most = 6;
    const std::vector<Column> sample = table_.sample();
    std::vector<std::pair<int, size_t>> ranked;
    for (size_t column = 0; column < sample.size(); ++column) {
      if (!table_.has_thin_groups(sample[column])) continue;
      const Partition groups = Partition::of(sample[column]);
      int worth = semantics::is_label(infos_[column].holds) ? 1 : 0;
      for (const Column& other : sample)
        worth +=
            &other != &sample[column] && dependence(groups, other).holds(strength::fair) ? 1 : 0;
      if (worth > 0) ranked.emplace_back(-worth, column);
    }
    std::ranges::sort(ranked);
    std::vector<size_t> columns;
    for (size_t i = 0; i < std::min(most, ranked.size()); ++i) columns.push_back(ranked[i].second);
    return columns;
  }

  // They name no values, and so suit any sample.
  void add_rules_of_groups(size_t column, std::vector<Rule>& rules) const {
    const std::vector<Column> sample = described(table_.sample({{column}}), infos_);
    const Fields fields(sample);
    Suggestions out(fields, options_);
    suggest_keys(out);
    suggest_formulas(out);
    suggest_dependencies(out);
    for (const Rule& rule : out.rules) {
      const auto left = std::span(rule.columns).first(std::max<size_t>(rule.columns.size() - 1, 1));
      if (is_composite_key(rule) ||
          (rule.kind == RuleKind::dependency && std::ranges::count(left, column) > 0))
        rules.push_back(rule);
    }
  }

  // A sample of a sequence is mostly gaps.
  void add_sequences(const Fields& fields, std::vector<Rule>& rules) const {
    if (!Suggestions(fields, options_).wants(RuleKind::sequence)) return;
    for (size_t column = 0; column < fields.size(); ++column) {
      if (const std::optional<Rule> rule = sequence_in_table(table_, fields, column))
        rules.push_back(*rule);
    }
  }

  // Gives each its counts in the table. Returns the hashes of rows that the sample should have.
  std::vector<uint64_t> count(std::vector<Rule>& rules, const Fields& fields) {
    constexpr uint64_t fair_share = 10;
    std::vector<Rule> fresh;
    for (const Rule& rule : rules) {
      if (!counts_.contains(definition(rule, fields, quote_))) fresh.push_back(rule);
    }
    std::vector<RuleCounts> counted = count_in_table(table_, fields, fresh);
    std::vector<uint64_t> refuting;
    for (size_t i = 0; i < fresh.size(); ++i) {
      if (fresh[i].failed < fair_share)
        refuting.insert(refuting.end(), counted[i].failing.begin(), counted[i].failing.end());
      counts_[definition(fresh[i], fields, quote_)] = std::move(counted[i]);
    }
    for (Rule& rule : rules) {
      const RuleCounts& counts = counts_.at(definition(rule, fields, quote_));
      std::tie(rule.tested, rule.failed) = std::pair(counts.tested, counts.failed);
    }
    return refuting;
  }

  void keep_those_that_hold(std::vector<Rule>& rules) const {
    std::erase_if(rules, [&](const Rule& rule) {
      const auto* key = std::get_if<Unique>(&rule.test);
      return rule.failed == rule.tested || rule.confidence() < options_.min_confidence ||
             (key != nullptr && static_cast<double>(rule.failed) >
                                    key->most_repeated * static_cast<double>(rule.tested));
    });
    std::optional<Rule> best;
    for (const Rule& rule : rules) {
      if (is_composite_key(rule) && (!best || rule.failed < best->failed)) best = rule;
    }
    std::erase_if(rules, is_composite_key);
    if (best) rules.push_back(*best);
  }

  const Parts& table_;
  std::span<const ColumnInfo> infos_;
  const RuleOptions& options_;
  const Quoting& quote_;
  // By definition.
  std::map<std::string, RuleCounts> counts_;
};

}  // namespace

std::vector<WrittenRule> write_rules(Parts& table, std::span<const ColumnInfo> infos,
                                     const RuleOptions& options, const Quoting& quote) {
  if (!table.is_whole()) return LargeTableRules(table, infos, options, quote).find();
  const std::vector<Column> columns = described(std::move(table.whole()), infos);
  const Fields fields(columns);
  return written(suggest_rules(fields, options), fields, quote,
                 [&](const Rule& rule) { return detail(rule, fields); });
}

}  // namespace rinse::discover
