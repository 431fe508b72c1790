#include "core/discover/rule_counts.h"

#include "core/column/group_totals.h"
#include "core/column/hash.h"
#include "core/discover/suggestions.h"
#include "core/text/utf8.h"

namespace rinse::discover {
namespace {

// Hands over some rows at a time, with their hashes. Columns that are not wanted are NULL.
void for_each_stretch(const Parts& table, const Fields& sample, const std::vector<bool>& is_wanted,
                      FunctionRef<void(const Fields&, std::span<const uint64_t>)> visit) {
  const size_t most_bytes = std::min<size_t>(memory::limit() / 16, 16 << 20);
  std::vector<Column> columns(sample.size());
  Vector<uint64_t> hashes;
  Batch batch(columns.size());
  const auto flush = [&](bool is_last) {
    size_t bytes = 0;
    for (size_t i = 0; i < columns.size(); ++i) {
      if (is_wanted[i]) columns[i].append(batch.column(i));
      columns[i].codes.resize(hashes.size(), null_code);
      bytes += columns[i].dictionary.bytes() + hashes.size() * sizeof(Code);
    }
    batch.clear();
    if (bytes < most_bytes && !is_last) return;
    visit(Fields(columns, sample), hashes);
    columns = std::vector<Column>(sample.size());
    hashes.clear();
  };
  table.for_each_row([&](uint64_t hash, std::span<const Cell> row) {
    hashes.push_back(hash);
    for (size_t i = 0; i < row.size(); ++i) batch.set(i, is_wanted[i] ? row[i] : Cell());
    batch.end_row();
    if (batch.full()) flush(false);
  });
  flush(true);
}

// The same rule with the codes of other fields. Nothing if it applies to none of their rows.
std::optional<Rule> translated(Rule rule, const Fields& from, const Fields& to) {
  const auto code_in = [&](size_t column, Code code) {
    return to[column].column.dictionary.find(from[column].column.dictionary.value(code));
  };
  if (rule.when) {
    const std::optional<Code> code = code_in(rule.when->column, rule.when->code);
    if (!code) return std::nullopt;
    rule.when->code = *code;
  }
  if (auto* domain = std::get_if<OneOf>(&rule.test)) {
    for (Code& code : domain->codes) code = code_in(rule.columns[0], code).value_or(null_code);
  }
  return rule;
}

bool compares_rows(const Rule& rule) {
  return rule.kind == RuleKind::unique || rule.kind == RuleKind::dependency;
}

class Counter {
 public:
  Counter(const Parts& table, const Fields& sample, std::span<const Rule> rules)
      : table_(table), sample_(sample), rules_(rules), counts_(rules.size()) {}

  std::vector<RuleCounts> count() && {
    std::vector<bool> is_wanted(sample_.size());
    for (size_t i = 0; i < rules_.size(); ++i) {
      const Rule& rule = rules_[i];
      report_progress("counting rules on all rows", i, rules_.size());
      if (compares_rows(rule)) {
        count_groups(i);
        continue;
      }
      for (const size_t column : rule.columns) is_wanted[column] = true;
      if (rule.when) is_wanted[rule.when->column] = true;
    }
    if (std::ranges::count(is_wanted, true) > 0) {
      for_each_stretch(table_, sample_, is_wanted, [&](const Fields& fields, auto hashes) {
        for (size_t i = 0; i < rules_.size(); ++i) count_rows(i, fields, hashes);
      });
    }
    add_details();
    return std::move(counts_);
  }

 private:
  void count_rows(size_t index, const Fields& fields, std::span<const uint64_t> hashes) {
    constexpr size_t most_failing = 100;
    std::optional<Rule> rule = translated(rules_[index], sample_, fields);
    if (!rule || compares_rows(*rule)) return;
    RuleCounts& counts = counts_[index];
    InterruptTicker ticker;
    for (const Row row : check(*rule, fields)) {
      ticker.tick(16);
      counts.failing.insert(hashes[row]);
      if (counts.failing.size() > most_failing)
        counts.failing.erase(std::prev(counts.failing.end()));
      if (rule->columns.size() == 1)
        note_failing(index, fields[rule->columns[0]].column.cell(row), 1);
    }
    counts.tested += rule->tested;
    counts.failed += rule->failed;
  }

  void count_groups(size_t index) {
    const Rule& rule = rules_[index];
    RuleCounts& counts = counts_[index];
    const bool is_key = rule.kind == RuleKind::unique;
    GroupVotes votes;
    GroupTotals values;
    table_.for_each_row([&](uint64_t own, std::span<const Cell> row) {
      const auto is_missing = [&](size_t column) { return is_null(row[column]); };
      if (std::ranges::any_of(rule.columns, is_missing)) return;
      ++counts.tested;
      if (rule.columns.size() == 1) return values.add(row[rule.columns[0]]);
      uint64_t group = 0;
      for (size_t i = 0; i + (is_key ? 0 : 1) < rule.columns.size(); ++i)
        group = hash(row[rule.columns[i]], group);
      votes.add(group, is_key ? own : hash(row[rule.columns.back()]));
    });
    counts.failed = votes.exceptions();
    values.drain([&](std::string_view value, GroupTotals::Total total) {
      if (total.rows == 1) return;
      counts.failed += total.rows - 1;
      note_failing(index, value, total.rows - 1);
    });
  }

  void note_failing(size_t index, Cell value, uint64_t rows) {
    if (is_null(value)) return;
    key_.clear();
    spill::put(key_, index);
    failing_values_.add(key_.append(utf8::prefix(value, FailingValues::most_characters)), rows);
  }

  void add_details() {
    std::vector<FailingValues> failing(rules_.size());
    failing_values_.drain([&](std::string_view key, GroupTotals::Total total) {
      const auto index = spill::take<size_t>(key);
      failing[index].add(key, total.rows);
    });
    for (size_t i = 0; i < rules_.size(); ++i) {
      counts_[i].detail =
          rules_[i].kind == RuleKind::sequence ? detail(rules_[i], sample_) : failing[i].in_words();
    }
  }

  const Parts& table_;
  const Fields& sample_;
  std::span<const Rule> rules_;
  std::vector<RuleCounts> counts_;
  // By rule and value.
  GroupTotals failing_values_;
  std::string key_;
};

}  // namespace

std::vector<RuleCounts> count_in_table(const Parts& table, const Fields& sample,
                                       std::span<const Rule> rules) {
  return Counter(table, sample, rules).count();
}

std::optional<Rule> sequence_in_table(const Parts& table, const Fields& sample, size_t column) {
  std::optional<SequenceSearch> search = SequenceSearch::of(sample, column);
  if (!search) return std::nullopt;
  std::vector<bool> is_wanted(sample.size());
  is_wanted[column] = true;
  for_each_stretch(table, sample, is_wanted,
                   [&](const Fields& fields, auto /*hashes*/) { search->add(fields[column]); });
  return search->rule();
}

}  // namespace rinse::discover
