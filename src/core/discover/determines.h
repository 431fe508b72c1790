#pragma once

#include <algorithm>
#include <optional>
#include <random>

#include "core/base/host.h"
#include "core/discover/column_sets.h"
#include "core/discover/partition.h"

// The test that the searches for keys and dependencies make, on rows in memory.
namespace rinse::discover {

// The columns' codes, with NULL as one more value.
class CodedRows {
 public:
  explicit CodedRows(std::span<const Column> columns) : copies_(columns.size()) {
    for (const Column& column : columns) {
      const Code null_value = column.dictionary.size();
      Vector<Code>& copy = copies_[codes_.size()];
      if (std::find(column.codes.begin(), column.codes.end(), null_code) != column.codes.end()) {
        copy = column.codes;
        std::replace(copy.begin(), copy.end(), null_code, null_value);
      }
      codes_.emplace_back(copy.empty() ? column.codes : copy);
      values_.push_back(null_value + (copy.empty() ? 0 : 1));
      check_interrupts();
    }
    whole_ = Partition::whole(rows());
  }

  size_t columns() const { return codes_.size(); }
  size_t rows() const { return codes_.front().size(); }
  std::span<const Code> codes(size_t column) const { return codes_[column]; }
  size_t values(size_t column) const { return values_[column]; }
  size_t most_values() const { return *std::max_element(values_.begin(), values_.end()); }
  const Partition& whole() const { return whole_; }

 private:
  std::vector<Vector<Code>> copies_;
  std::vector<std::span<const Code>> codes_;
  std::vector<Code> values_;
  Partition whole_;
};

// Whether columns determine the dependent or, without one, the row.
class Determines final : public Property {
 public:
  Determines(const CodedRows& table, std::optional<uint32_t> dependent, uint64_t allowed)
      : table_(table),
        dependent_(dependent ? table.codes(*dependent) : std::span<const Code>()),
        allowed_(allowed),
        splitter_(table.most_values()),
        partitions_(table.columns()) {
    for (uint32_t column = 0; column < table.columns(); ++column) {
      if (column != dependent && table.values(column) > 1) candidates_.push_back(column);
    }
    std::stable_sort(candidates_.begin(), candidates_.end(),
                     [&](uint32_t a, uint32_t b) { return table.values(a) < table.values(b); });
  }

  // Those with the fewest values first. The search lets only a later branch use an earlier one's
  // column, so the long paths begin with the columns that leave small partitions.
  std::span<const uint32_t> candidates() const { return candidates_; }
  // Of the latest test that succeeded.
  size_t exceptions() const { return exceptions_; }

  bool holds(std::span<const uint32_t> columns, std::vector<ColumnSet>& needs) override {
    const Partition& conflicts = conflicts_within(columns);
    exceptions_ = count_exceptions(conflicts);
    if (exceptions_ <= allowed_) return true;
    if (allowed_ == 0) {
      sample_differences(conflicts, needs);
    } else {
      needs.push_back(columns_that_would_do(conflicts, columns));
    }
    return false;
  }

 private:
  // Successive tests share their first columns, so a partition is kept for each prefix.
  const Partition& conflicts_within(std::span<const uint32_t> columns) {
    const auto stale = std::mismatch(path_.begin(), path_.end(), columns.begin(), columns.end());
    path_.erase(stale.first, path_.end());
    for (size_t depth = path_.size(); depth < columns.size(); ++depth) {
      split(depth == 0 ? table_.whole() : partitions_[depth - 1], columns[depth],
            partitions_[depth]);
      path_.push_back(columns[depth]);
    }
    return columns.empty() ? table_.whole() : partitions_[columns.size() - 1];
  }

  // A group that agrees on the dependent has nothing more to say, and is dropped.
  void split(const Partition& partition, uint32_t column, Partition& result) {
    if (table_.values(column) == table_.rows()) return result.clear();
    splitter_.split(partition, table_.codes(column), result);
    if (!dependent_.empty()) result.drop_groups_that_agree(dependent_);
  }

  // Stops counting once there are too many.
  size_t count_exceptions(const Partition& partition) {
    if (dependent_.empty()) return partition.repeats();
    if (&partition != &table_.whole() && partition.groups() > allowed_) return partition.groups();
    size_t exceptions = 0;
    for (size_t index = 0; index < partition.groups() && exceptions <= allowed_; ++index) {
      uint32_t majority = 0;
      splitter_.tally(partition.group(index), dependent_,
                      [&](Code, uint32_t count) { majority = std::max(majority, count); });
      exceptions += partition.group(index).size() - majority;
    }
    return exceptions;
  }

  // Two rows in conflict can be told apart only by a column in which they differ. The more alike
  // they are, the more that says; so some pairs are compared, at about the cost of the test.
  void sample_differences(const Partition& conflicts, std::vector<ColumnSet>& needs) {
    const size_t pairs = std::clamp<size_t>(conflicts.rows() / table_.columns(), 4, 256);
    std::vector<ColumnSet> differences;
    for (size_t pair = 0; pair < std::min(pairs, conflicts.repeats()); ++pair) {
      const auto [a, b] = pair_in_conflict(conflicts.group(random_() % conflicts.groups()));
      ColumnSet& difference = differences.emplace_back(table_.columns());
      for (const uint32_t column : candidates_) {
        if (table_.codes(column)[a] != table_.codes(column)[b]) difference.add(column);
      }
    }
    std::sort(differences.begin(), differences.end(),
              [](const ColumnSet& a, const ColumnSet& b) { return a.size() < b.size(); });
    for (ColumnSet& difference : differences) {
      const auto implies_it = [&](const ColumnSet& need) { return difference.contains(need); };
      if (std::any_of(needs.begin(), needs.end(), implies_it)) continue;
      needs.push_back(std::move(difference));
      if (needs.size() == max_needs_of_one_test) break;
    }
  }

  std::pair<Row, Row> pair_in_conflict(std::span<const Row> group) {
    size_t at = random_() % group.size();
    const Row first = group[at];
    do {
      at = at + 1 == group.size() ? 0 : at + 1;
      ticker_.tick();
    } while (!dependent_.empty() && dependent_[group[at]] == dependent_[first]);
    return {first, group[at]};
  }

  // Where exceptions are allowed, one pair of rows proves nothing. Instead the columns are added
  // to for as long as they fall short; any set that holds has one of those that were refused.
  ColumnSet columns_that_would_do(const Partition& conflicts, std::span<const uint32_t> columns) {
    ColumnSet refused(table_.columns());
    const Partition* current = &conflicts;
    for (const uint32_t column : candidates_) {
      if (std::find(columns.begin(), columns.end(), column) != columns.end()) continue;
      split(*current, column, trial_);
      if (count_exceptions(trial_) <= allowed_) {
        refused.add(column);
      } else {
        std::swap(trial_, grown_);
        current = &grown_;
      }
      ticker_.tick(current->rows());
    }
    return refused;
  }

  static constexpr size_t max_needs_of_one_test = 8;

  const CodedRows& table_;
  std::span<const Code> dependent_;
  size_t allowed_;
  std::vector<uint32_t> candidates_;
  Splitter splitter_;
  std::vector<uint32_t> path_;
  std::vector<Partition> partitions_;
  Partition trial_;
  Partition grown_;
  size_t exceptions_ = 0;
  // It steers the search, and has no bearing on what is found.
  std::minstd_rand random_;
  InterruptTicker ticker_;
};

}  // namespace rinse::discover
