#include "core/match/matcher.h"

#include <set>

#include "core/base/parallel.h"
#include "core/match/fit.h"
#include "core/semantics/describe.h"
#include "unit/match/made_up.h"

namespace rinse::match {
namespace {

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

class Matching : public MadeUp {
 protected:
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
};

bool even(size_t row, int /*entity*/) { return row % 2 == 0; }
bool odd(size_t row, int /*entity*/) { return row % 2 == 1; }

TEST_F(Matching, FindsPeopleThroughErrors) { EXPECT_GT(dedupe(people(1500, 3, 2)).f1(), 0.99); }

TEST_F(Matching, FindsNothingWithoutDuplicates) {
  EXPECT_EQ(dedupe(people(2000, 1, 0)).found, 0);
  EXPECT_EQ(dedupe(products(200).where(even)).found, 0);
}

TEST_F(Matching, KeepsNeighboursWithOneGivenNameApart) {
  Data data{{"first_name", "last_name", "address", "city"}};
  for (int pair = 0; pair < 150; ++pair) {
    const Values one = person();
    const std::string street = word(8, 1000) + " Street";
    data.add(2 * pair, {one[0], one[1], fmt::format("{} {}", 1 + pair, street), one[4]});
    data.add(2 * pair + 1,
             {one[0], word(9, 100'000), fmt::format("{} {}", 777 - pair, street), one[4]});
  }
  EXPECT_EQ(dedupe(data).found, 0);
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
  Model model = fit({&table, 1}, {});
  model.blocking.learned = false;
  model.blocking.blocking_keys = {{"last_name"}};
  const Candidates candidates = find_candidates(Records({&table, 1}, model), model);
  EXPECT_LT(candidates.pairs.size(), 40 * data.rows.size());
  EXPECT_EQ(candidates.crowded_records, 2000);
}

TEST_F(Matching, ScoresAndKeysTwoRowsAloneAsInTheirTable) {
  for (const Data& data : {people(400, 2, 2), products(60)}) {
    const Loaded loaded(data);
    const Table table = loaded.table();
    const Matcher matcher(table, {.threshold = 0.001});
    const Model model = model_from_json(to_json(matcher.model()));
    const Model brief = model_from_json(to_json(model_for_keys(model, 0)));
    const Records records({{table}}, model);
    const Keys in_memory(records, model);
    RowKeys of_row(brief, 0, brief.columns(0));
    const auto keys = [&](Row row) {
      std::vector<Cell> cells;
      for (const std::string& name : brief.columns(0))
        cells.push_back(table.column(name).cell(row));
      of_row.read(cells);
      EXPECT_EQ(of_row.hash_of_record(), records.hash_of(records.record_of(0, row)));
      std::vector<uint64_t> own = in_memory.of(records.record_of(0, row));
      EXPECT_TRUE(std::ranges::equal(own, of_row.keys()));
      return own;
    };
    size_t pairs = 0;
    matcher.for_each_match([&](const ScoredPair& pair) {
      ++pairs;
      EXPECT_NEAR(score(model, table, pair.row, table, pair.other_row), pair.probability, 1e-6);
      EXPECT_NEAR(score(model, table, pair.other_row, table, pair.row), pair.probability, 1e-6);
      const std::vector<uint64_t> own = keys(pair.row);
      EXPECT_NE(std::ranges::find_first_of(own, keys(pair.other_row)), own.end());
    });
    EXPECT_GT(pairs, 100);
  }
}

TEST_F(Matching, ClustersSomeRowsAsItDoesAmongAll) {
  const Data data = people(1500, 3, 3);
  const Loaded all(data);
  const Matcher matcher(all.table(), {});
  const Vector<uint32_t> numbers = matcher.clusters().numbers;
  std::vector<Row> rows;
  for (Row row = 0; row < numbers.size(); ++row) {
    if (numbers[row] % 7 == 0) rows.push_back(row);
  }
  const Vector<uint32_t> alone =
      Matcher(Excerpt(all.table(), rows).table(), {.model = matcher.model()}).clusters().numbers;
  for (size_t i = 0; i < rows.size(); ++i) EXPECT_EQ(alone[i] * 7, numbers[rows[i]]);
}

TEST_F(Matching, FitsTheSameModelFromTheSampleAndTheAnchorsBlocks) {
  Loaded loaded(people(60'000, 4, 1));
  const semantics::TableInfo info = semantics::describe(std::span(loaded.columns));
  const Table whole{loaded.columns, loaded.keys, &info};
  const Options options;
  const Excerpt sample(whole, sampled_rows(whole));
  const std::vector samples = {sample.table()};
  Fitting fitting(samples, options);
  while (!fitting.is_complete()) {
    const Records all({&whole, 1}, fitting.model());
    const Keys keys(all, fitting.model());
    std::set<uint64_t> wanted;
    for (Record record = 0; record < all.size(); ++record) {
      if (!fitting.anchors().has(all, record)) continue;
      for (const uint64_t key : keys.of(record)) wanted.insert(key);
    }
    std::vector<Row> rows;
    for (Record record = 0; record < all.size(); ++record) {
      if (fitting.anchors().has(all, record) ||
          std::ranges::any_of(keys.of(record), [&](uint64_t key) { return wanted.contains(key); }))
        rows.insert(rows.end(), all.rows(record).begin(), all.rows(record).end());
    }
    ASSERT_LT(rows.size(), whole.rows() / 2);
    const Excerpt near(whole, rows);
    const std::vector tables = {near.table()};
    const Records records(tables, fitting.model());
    fitting.learn(tables, records, find_candidates(records, fitting.model()).pairs, {});
  }
  EXPECT_TRUE(to_json(fitting.model()) == to_json(fit({&whole, 1}, options)));
}

TEST_F(Matching, MoreAgreementNeverLowersAScore) {
  for (const Data& data : {people(600, 2, 2), products(100)}) {
    const Model model = Matcher(Loaded(data).table(), {}).model();
    const Scorer scorer(model);
    std::vector<Agreement> agreements(model.comparisons.size());
    for (int trial = 0; trial < 5000; ++trial) {
      for (Agreement& one : agreements)
        one = {static_cast<uint8_t>(below(2) == 0 ? grade::equal : below(grade::equal)),
               static_cast<uint8_t>(below(100))};
      const double before = scorer.log_odds(agreements);
      uint8_t& raised = agreements[below(agreements.size())].similarity;
      raised += below(grade::equal + 1 - raised);
      ASSERT_GE(scorer.log_odds(agreements), before - 1e-3);
    }
  }
}

TEST_F(Matching, TakesAtMostOneRowFromEachDistinctSource) {
  Data data = people(300, 1, 2);
  data.names.emplace_back("origin");
  for (size_t row = 0; row < data.rows.size(); ++row)
    data.rows[row].second.emplace_back(row % 3 == 0 ? "web" : "ledger");
  const Outcome outcome = dedupe(data, {.source_column = "origin", .distinct_sources = {"ledger"}});
  EXPECT_EQ(outcome.right, outcome.found);
  EXPECT_NEAR(outcome.found, 295, 5);
}

TEST_F(Matching, AFewVerdictsRefuteAWholeClass) {
  // Half of the pairs that are equal in all else are in two wards, and so are two people.
  Data data{{"first_name", "last_name", "born", "address", "city", "ward"}};
  for (int entity = 0; entity < 800; entity += 2) {
    Values values = person();
    values.push_back(word(5, 2000));
    data.add(entity, values);
    if (entity % 4 == 0) values.back() = word(6, 2000);
    values[0] += "h";
    data.add(entity % 4 == 0 ? entity + 1 : entity, values);
  }
  EXPECT_LT(dedupe(data).f1(), 0.7);
  std::vector<Verdict> verdicts;
  Matcher(Loaded(data).table(), {})
      .for_each_doubt(12, [&](Tables /*tables*/, const ScoredPair& pair) {
        verdicts.push_back({pair.row, pair.other_row,
                            data.rows[pair.row].first == data.rows[pair.other_row].first});
      });
  EXPECT_GT(dedupe(data, {.verdicts = verdicts}).f1(), 0.98);
}

// Adds two rows to a table with plain duplicates, and judges them.
Relation relation_of(Data data, const Values& one, const Values& other) {
  const auto first = static_cast<Row>(data.rows.size());
  data.add(-1, one);
  data.add(-2, other);
  const Loaded loaded(data);
  return Matcher(loaded.table(), {}).judge({{first, first + 1}}).relation;
}

TEST_F(Matching, SparesTwinsWhoseNamesAreAlike) {
  const Data data = people(300, 3, 1);
  const auto of = [&](const char* name, const char* other) {
    return relation_of(data, {name, "Okafor", "2011-05-04", "17 Birch Street", "Dayton"},
                       {other, "Okafor", "2011-05-04", "17 Birch Street", "Dayton"});
  };
  using Two = std::pair<const char*, const char*>;
  for (const auto& [name, other] :
       {Two{"Mario", "Maria"}, Two{"Daniel", "Danielle"}, Two{"Jayden", "Kayden"},
        Two{"Ramesh", "Rajesh"}, Two{"Adelmo", "Adamo"}, Two{"Baby Boy A", "Baby Boy B"},
        Two{"Anna Maria", "Anna Sofia"}, Two{"燕", "艳"}})
    EXPECT_EQ(of(name, other), Relation::twins) << name;
  for (const auto& [name, other] :
       {Two{"Robert", "Bob"}, Two{"Robert", "R."}, Two{"Robert", "Robret"}, Two{"Laura", "Laur"},
        Two{"Mary Ann", "Mary"}, Two{"Mary Ann", "Maryann"}, Two{"Zoë", "Zoe"}})
    EXPECT_EQ(of(name, other), Relation::records) << other;
}

TEST_F(Matching, SparesAParentAndAChild) {
  const Data data = people(300, 3, 1);
  const auto of = [&](const char* name, const char* born) {
    return relation_of(data, {"John", "Okafor", "1958-05-04", "17 Birch Street", "Dayton"},
                       {name, "Okafor", born, "17 Birch Street", "Dayton"});
  };
  EXPECT_EQ(of("John", "1986-05-04"), Relation::twins);
  EXPECT_EQ(of("John Jr", ""), Relation::twins);
  EXPECT_EQ(of("John", "1958-07-14"), Relation::records);
}

TEST_F(Matching, SparesTwinsOnOnePolicyOrWithTheNextNumber) {
  Data data = people(300, 3, 1);
  data.names.emplace_back("policy_no");
  for (auto& [entity, values] : data.rows)
    values.push_back(fmt::format("P{}", 100'000 + entity * 997));
  for (const char* number : {"P700001", "P700002"}) {
    EXPECT_EQ(
        relation_of(data, {"Emma", "Okafor", "2011-05-04", "17 Birch Street", "Dayton", "P700001"},
                    {"Noah", "Okafor", "2011-05-04", "17 Birch Street", "Dayton", number}),
        Relation::twins);
  }
}

TEST_F(Matching, SparesVariantsAndFlatsAmongDuplicates) {
  Data shirts{{"product_name", "size"}};
  Data firms{{"company", "address", "city"}};
  for (int entity = 0; entity < 300; ++entity) {
    const Values shirt{word(5, 9000) + " " + word(6, 9000) + " shirt",
                       entity % 2 == 0 ? "XL" : "XXL"};
    const Values firm{word(7, 9000) + " Properties LLC", person()[3], word(4, 100)};
    shirts.add(entity, shirt);
    firms.add(entity, firm);
    if (entity % 3 > 0) continue;
    shirts.add(entity, {shirt[0] + "s", shirt[1]});
    firms.add(entity, {firm[0], firm[1], firm[2] + "n"});
  }
  EXPECT_EQ(relation_of(shirts, {"Nordic polo", "XL"}, {"Nordic polo", "XXL"}), Relation::twins);
  EXPECT_EQ(relation_of(shirts, {"Nordic polo red", "XL"}, {"Nordic polo blue", "XL"}),
            Relation::twins);
  EXPECT_EQ(relation_of(shirts, {"Nordic polo", "XL"}, {"Nordci polo", "XL"}), Relation::records);
  const Values flat{"Acme LLC", "9 Park Street Apt 1A", "Akron"};
  EXPECT_EQ(relation_of(firms, flat, {"Acme LLC", "9 Park Street Apt 1B", "Akron"}),
            Relation::twins);
  EXPECT_EQ(relation_of(firms, flat, {"Acme LLC", "9 Park St, Apt 1A", "Akron"}),
            Relation::records);
}

TEST_F(Matching, TellsRecordsFromWhatMayBeTwinsOrEvents) {
  Data data = people(600, 2, 1);
  // So many wrong given names make another one likelier than twins.
  for (size_t row = 1; row < 300; row += 3) {
    data.rows[row].second = data.rows[row - 1].second;
    data.rows[row].second[0] = word(11, 300);
  }
  data.rows[301].second = data.rows[300].second;
  const Loaded loaded(data);
  const Matcher matcher(loaded.table(), {});
  EXPECT_EQ(matcher.judge({{0, 1}}).relation, Relation::twins);
  EXPECT_EQ(matcher.judge({{300, 301}}).relation, Relation::records);

  Data copies{{"first_name", "last_name", "born", "address", "city", "ticket"}};
  for (int entity = 0; entity < 300; ++entity) {
    Values values = person();
    values.emplace_back();
    for (int n = 0; n < 2; ++n) {
      values.back() = fmt::format("T{:07}", below(10'000'000));
      copies.add(entity, values);
    }
  }
  const Loaded with_tickets(copies);
  const Reading reading = Matcher(with_tickets.table(), {}).judge({{0, 1}});
  EXPECT_EQ(reading.relation, Relation::open);
  EXPECT_NE(reading.why.find("ticket"), std::string::npos);
}

}  // namespace
}  // namespace rinse::match
