#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "core/match/matcher.h"

namespace rinse::match {

using Values = std::vector<std::string>;

// Rows that know which thing they are.
struct Data {
  Values names;
  std::vector<std::pair<int, Values>> rows = {};

  void add(int entity, Values values) { rows.emplace_back(entity, std::move(values)); }
  template <typename Keep>
  Data where(const Keep& keep) const {
    Data some{names};
    for (size_t i = 0; i < rows.size(); ++i) {
      if (keep(i, rows[i].first)) some.rows.push_back(rows[i]);
    }
    return some;
  }
};

struct Loaded {
  explicit Loaded(const Data& data, bool backwards = false) : columns(data.names.size()) {
    for (size_t i = 0; i < columns.size(); ++i) columns[i].name = data.names[i];
    for (size_t n = 0; n < data.rows.size(); ++n) {
      const size_t row = backwards ? data.rows.size() - 1 - n : n;
      keys.codes.push_back(keys.dictionary.add(std::to_string(row)));
      for (size_t i = 0; i < columns.size(); ++i) {
        columns[i].codes.push_back(columns[i].dictionary.add(data.rows[row].second[i]));
      }
    }
  }
  Table table() const { return {columns, keys}; }

  std::vector<Column> columns;
  Column keys;
};

struct Outcome {
  double found = 0;
  double right = 0;
  double truth = 0;
  double f1() const { return 2 * right / (found + truth); }
};

inline Outcome dedupe(const Data& data, const Options& options = {}) {
  const Loaded loaded(data);
  const Clusters clusters = Matcher(loaded.table(), options).clusters();
  std::map<int, int> by_entity;
  std::map<uint32_t, int> by_cluster;
  std::map<std::pair<int, uint32_t>, int> by_both;
  Outcome outcome;
  for (size_t row = 0; row < data.rows.size(); ++row) {
    outcome.truth += by_entity[data.rows[row].first]++;
    outcome.found += by_cluster[clusters.numbers[row]]++;
    outcome.right += by_both[{data.rows[row].first, clusters.numbers[row]}]++;
  }
  return outcome;
}

// Makes up values, the same in each run.
class MadeUp : public testing::Test {
 protected:
  size_t below(size_t bound) { return random_() % bound; }

  // One of `choices` made-up words, the early ones commoner.
  std::string word(size_t list, size_t choices) {
    std::mt19937 letters(list * 100'000 + std::min(below(choices), below(choices)));
    std::string made;
    for (size_t syllables = 3 + letters() % 2; syllables > 0; --syllables) {
      made += "bdfghklmnprstvz"[letters() % 15];
      made += "aeiou"[letters() % 5];
    }
    return made;
  }
  std::string date() {
    return fmt::format("{}-{:02}-{:02}", 1930 + below(80), 1 + below(12), 1 + below(28));
  }
  Values person() {
    return {word(1, 300), word(2, 2000), date(),
            fmt::format("{} {} Street", 1 + below(200), word(3, 1000)), word(4, 100)};
  }

  Values spoiled(Values values) {
    for (size_t errors = 1 + below(2); errors > 0; --errors) {
      std::string& value = values[below(values.size())];
      if (value.size() < 4 || below(5) == 0) {
        value.clear();
      } else {
        const size_t at = value.size() - 2 - below(2);
        std::swap(value[at], value[at + 1]);
      }
    }
    return values;
  }

 private:
  std::mt19937_64 random_;
};

}  // namespace rinse::match
