#include "core/match/matcher.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "core/base/parallel.h"

namespace rinse::match {
namespace {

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

Outcome dedupe(const Data& data) {
  const Loaded loaded(data);
  const Clusters clusters = Matcher(loaded.table(), {}).clusters();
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

Outcome link(const Data& data, const Data& other, Cardinality* inferred = nullptr) {
  const Loaded first(data);
  const Loaded second(other);
  const Matcher matcher(first.table(), second.table(), {});
  if (inferred != nullptr) *inferred = matcher.model().cardinality;
  Outcome outcome;
  matcher.for_each_match([&](const ScoredPair& pair) {
    ++outcome.found;
    outcome.right += data.rows[pair.row].first == other.rows[pair.other_row].first ? 1 : 0;
  });
  for (const auto& row : data.rows) {
    for (const auto& other_row : other.rows) outcome.truth += row.first == other_row.first ? 1 : 0;
  }
  return outcome;
}

class Matching : public testing::Test {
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

  // Every `one_in`th person has `copies` more rows.
  Data people(int count, int one_in, int copies) {
    Data data{{"first_name", "last_name", "born", "address", "city"}};
    for (int entity = 0; entity < count; ++entity) {
      const Values values = person();
      data.add(entity, values);
      for (int n = 0; n < copies && entity % one_in == 0; ++n) data.add(entity, spoiled(values));
    }
    return data;
  }

  // Ranges of products that differ in size and code, as two shops list them in turn.
  Data products(int ranges) {
    Data data{{"title", "price"}};
    for (int range = 0; range < ranges; ++range) {
      const std::string brand = word(5, 20);
      const std::string line = word(6, 300);
      const std::string sort = word(7, 30);
      for (int model = 0; model < 3; ++model) {
        const int number = 1000 + (range * 3 + model) * 7 % 9000;
        const auto price = static_cast<double>(20 + below(900));
        const std::string series = line.substr(0, 2);
        data.add(range * 3 + model,
                 {fmt::format("{} {} {} {} - {}{}", brand, line, word(8, 8), sort, series, number),
                  fmt::format("{:.2f}", price + 0.99)});
        data.add(range * 3 + model,
                 {fmt::format("{} {}-{} {} {}", brand, series, number, line, word(9, 30)),
                  fmt::format("${:.2f}", price * 0.93)});
      }
    }
    return data;
  }

 private:
  std::mt19937_64 random_;
};

bool even(size_t row, int /*entity*/) { return row % 2 == 0; }
bool odd(size_t row, int /*entity*/) { return row % 2 == 1; }

TEST_F(Matching, FindsPeopleThroughErrors) { EXPECT_GT(dedupe(people(1500, 3, 2)).f1(), 0.99); }

TEST_F(Matching, FindsNothingWithoutDuplicates) {
  EXPECT_EQ(dedupe(people(2000, 1, 0)).found, 0);
  EXPECT_EQ(dedupe(products(200).where(even)).found, 0);
}

TEST_F(Matching, KeepsTheOrdersOfOneCustomerApart) {
  const Data customers = people(300, 1, 0);
  Data orders{{"first_name", "last_name", "address", "city", "placed", "total"}};
  for (int order = 0; order < 1200; ++order) {
    const Values& buyer = customers.rows[below(300)].second;
    orders.add(order, {buyer[0], buyer[1], buyer[3], buyer[4], date(),
                       fmt::format("{}.{:02}", below(500), below(100))});
  }
  EXPECT_EQ(dedupe(orders).found, 0);
  EXPECT_EQ(Matcher(Loaded(orders).table(), {}).notices().size(), 1);
}

TEST_F(Matching, KeepsRelativesApart) {
  Data data = people(800, 5, 1);
  for (size_t row = 0; row < 900; row += 2) {
    Values relative = data.rows[row].second;
    relative[0] = word(10, 300);
    relative[2] = date();
    data.add(10'000 + static_cast<int>(row), relative);
  }
  const Outcome outcome = dedupe(data);
  EXPECT_GT(outcome.right / outcome.found, 0.98);
  EXPECT_GT(outcome.right / outcome.truth, 0.95);
}

TEST_F(Matching, KeepsAFewSpousesAndSonsApart) {
  Data data{{"name", "address", "phone"}};
  const Values given = {"Mary", "James", "Linda", "Robert", "Susan", "David", "Karen", "Paul"};
  for (int entity = 0; entity < 300; ++entity) {
    const auto add = [&, family = word(2, 2000), address = person()[3],
                      phone = 6175550000 + below(9999)](int who, int name, const char* suffix) {
      data.add(who, {fmt::format("{} {}{}", given[name % 8], family, suffix), address,
                     std::to_string(phone)});
    };
    add(entity, entity, entity % 30 == 1 ? " Sr." : "");
    if (entity % 5 == 0) add(entity, entity, entity % 50 == 0 ? ", Jr" : "");
    if (entity % 30 == 1) add(1000 + entity, entity, " Jr.");
    if (entity % 30 == 2) add(1000 + entity, entity + 1, "");
  }
  EXPECT_EQ(dedupe(data).f1(), 1);
}

TEST_F(Matching, IsNotMisledByANumberInEveryName) {
  Data data{{"name", "address", "city"}};
  for (int entity = 0; entity < 300; ++entity) {
    const Values values = {word(2, 20'000) + " Capital Fund II LP", person()[3], word(4, 100)};
    for (int n = 0; n < (entity % 5 == 0 ? 2 : 1); ++n) data.add(entity, values);
  }
  EXPECT_GT(dedupe(data).f1(), 0.97);
}

TEST_F(Matching, TakesOnlyEqualMeasurementsForDuplicates) {
  Data data{{"length", "width", "depth", "kind"}};
  for (int entity = 0; entity < 150; ++entity) {
    const auto size = [&](int tenths) { return fmt::format("{:.1f}", 2 + tenths / 10.0); };
    const Values values = {size(entity / 5), size(entity % 5 + entity / 15), size(entity / 10),
                           word(1, 3)};
    for (int n = 0; n < (entity % 50 == 0 ? 2 : 1); ++n) data.add(entity, values);
  }
  EXPECT_EQ(dedupe(data).f1(), 1);
  EXPECT_EQ(Matcher(Loaded(data).table(), {}).notices().size(), 1);
}

TEST_F(Matching, LinksNextToNothingWithoutPartners) {
  for (const Data& data : {people(900, 1, 1), products(300)}) {
    const Data left =
        data.where([](size_t row, int entity) { return row % 2 == 0 && entity % 2 == 0; });
    const Data right =
        data.where([](size_t row, int entity) { return row % 2 == 1 && entity % 2 == 1; });
    EXPECT_LE(link(left, right).found, 2);
  }
}

TEST_F(Matching, StaysPreciseWithATenthInCommon) {
  for (const Data& data : {people(900, 1, 1), products(300)}) {
    const Data left =
        data.where([](size_t row, int entity) { return row % 2 == 0 && entity % 19 < 10; });
    const Data right =
        data.where([](size_t row, int entity) { return row % 2 == 1 && entity % 19 >= 9; });
    EXPECT_GT(link(left, right).f1(), 0.95);
  }
}

TEST_F(Matching, InfersTheCardinality) {
  const Data data = people(300, 1, 3);
  Cardinality inferred{};
  EXPECT_GT(link(data.where(even), data.where(odd), &inferred).f1(), 0.97);
  EXPECT_EQ(inferred, Cardinality::many_to_many);
  const Data originals = data.where([](size_t row, int) { return row % 4 == 0; });
  EXPECT_GT(link(data.where(odd), originals, &inferred).f1(), 0.98);
  EXPECT_EQ(inferred, Cardinality::many_to_one);
}

TEST_F(Matching, DedupesStackedListsNearlyAsWellAsItLinksThem) {
  const Data data = products(200);
  EXPECT_GT(link(data.where(even), data.where(odd)).f1(), 0.98);
  EXPECT_GT(dedupe(data).f1(), 0.95);
}

TEST_F(Matching, ManagesWithOneColumn) {
  Data data{{"company"}};
  for (int entity = 0; entity < 500; ++entity) {
    const std::string name = fmt::format("{} {} {}", word(2, 2000), word(3, 2000), word(4, 5));
    data.add(entity, {name});
    if (entity % 5 == 0) data.add(entity, {name + "."});
    if (entity % 10 == 0) data.add(entity, {name.substr(0, 4) + name.substr(5)});
  }
  EXPECT_GT(dedupe(data).f1(), 0.95);
}

TEST_F(Matching, ManagesWithTwentyRows) {
  EXPECT_EQ(dedupe(people(16, 4, 1)).f1(), 1);
  EXPECT_EQ(dedupe(people(20, 1, 0)).found, 0);
}

TEST_F(Matching, DependsNeitherOnRowOrderNorOnThreads) {
  for (const Data& data : {people(1000, 3, 2), products(100)}) {
    const Clusters forwards = Matcher(Loaded(data).table(), {}).clusters();
    parallel::set_threads(3);
    Clusters backwards = Matcher(Loaded(data, true).table(), {}).clusters();
    parallel::set_threads(1);
    std::reverse(backwards.numbers.begin(), backwards.numbers.end());
    std::reverse(backwards.probabilities.begin(), backwards.probabilities.end());
    EXPECT_EQ(forwards.numbers, backwards.numbers);
    EXPECT_EQ(forwards.probabilities, backwards.probabilities);
  }
}

TEST_F(Matching, GivesTheSameAnswerWithItsOwnModel) {
  const Loaded loaded(products(100));
  const Matcher learned(loaded.table(), {});
  const Matcher given(loaded.table(), {.model = model_from_json(to_json(learned.model()))});
  EXPECT_EQ(learned.clusters().numbers, given.clusters().numbers);
  EXPECT_EQ(learned.clusters().probabilities, given.clusters().probabilities);
}

TEST_F(Matching, AValueInHalfTheRowsMakesFewCandidates) {
  Data data = people(4000, 1, 0);
  for (size_t row = 0; row < data.rows.size(); row += 2) data.rows[row].second[1] = "Smith";
  const Loaded loaded(data);
  const Table table = loaded.table();
  Model model;
  model.comparisons = design(table, false);
  model.blocking.blocking_keys = {{"last_name"}};
  const Candidates candidates = find_candidates(Records({&table, 1}, model, {}), model.blocking);
  EXPECT_LT(candidates.pairs.size(), 40 * data.rows.size());
  EXPECT_GE(candidates.crowded_records, 2000);
}

}  // namespace
}  // namespace rinse::match
