#include "core/match/spilled_matcher.h"

#include "core/match/components.h"
#include "core/match/evaluate.h"
#include "core/semantics/value_counts.h"
#include "unit/match/made_up.h"

namespace rinse::match {
namespace {

// A table in memory and in a file. Its keys are in the order of its rows, so both number them
// alike.
struct Both {
  Both(const Data& data, size_t room) : loaded(data), spilled(data.names, room) {
    info = semantics::describe(std::span(loaded.columns));
    spilled.add(loaded.table());
    semantics::ValueCounts counts(data.names, room);
    spilled.for_each_batch([&](const Batch& batch) { counts.add(batch); });
    spilled_info = semantics::describe(counts.evidence());
    spilled.info = &spilled_info;
  }

  Loaded loaded;
  SpilledTable spilled;
  semantics::TableInfo info;
  semantics::TableInfo spilled_info;
};

// All that the verbs would show.
Values report(const Findings& findings, bool two_tables) {
  Values lines = {to_json(findings.model())};
  for (const Notice& notice : findings.notices()) lines.push_back(notice.message);
  std::vector<Verdict> labels;
  findings.for_each_match([&](const Match& match) {
    lines.push_back(fmt::format("match {} {} {}", match.key, match.other_key, match.probability));
    if ((match.row + match.other_row) % 3 == 0)
      labels.push_back({match.row, match.other_row, true});
  });
  if (!two_tables) {
    findings.for_each_member([&](const Member& member) {
      lines.push_back(
          fmt::format("member {} {} {}", member.key, member.cluster, member.probability));
    });
    findings.for_each_part([&](const Table& table, const Matcher& matcher, auto /*verdicts*/) {
      const Clusters clusters = matcher.clusters();
      std::map<uint32_t, std::map<Cell, float>> members;
      for (Row row = 0; row < table.rows(); ++row)
        members[clusters.numbers[row]][table.keys.cell(row)] = clusters.probabilities[row];
      for (const auto& [number, own] : members) {
        if (own.size() == 1) continue;
        std::string& line = lines.emplace_back("cluster");
        for (const auto& [key, probability] : own) line += fmt::format(" {} {}", key, probability);
      }
    });
  }
  const Accuracy accuracy = evaluate(findings, two_tables, labels, true);
  lines.push_back(fmt::format("found {} right {}", accuracy.found, accuracy.right));
  size_t place = 0;
  findings.for_each_doubt(20, [&](Tables tables, const ScoredPair& pair) {
    lines.push_back(fmt::format("doubt {} {} {} {}", ++place, tables[0].keys.cell(pair.row),
                                tables.back().keys.cell(pair.other_row), pair.probability));
  });
  for (const Contribution& line : findings.explain(0, 1))
    lines.push_back(fmt::format("why {} {} {}", line.comparison, line.probability, line.why));
  std::ranges::sort(lines);
  return lines;
}

class Spilling : public MadeUp {
 protected:
  // With copies, duplicates, and relatives at one address.
  Data people(int count) {
    Data data{{"first_name", "last_name", "born", "address", "city"}};
    for (int entity = 0; entity < count; ++entity) {
      Values values = person();
      data.add(entity, values);
      for (size_t more = below(5); more > 2; --more) data.add(entity, spoiled(values));
      for (size_t more = below(20); more > 17; --more) data.add(entity, values);
      values[0] = word(1, 300);
      if (below(10) == 0) data.add(-entity, values);
    }
    return data;
  }

  // Gives the report.
  static Values expect_the_same(const std::vector<Data>& data, const Options& options,
                                size_t room = 30'000) {
    std::deque<Both> both;
    std::vector<Table> tables;
    std::vector<SpilledTable*> spilled;
    for (const Data& one : data) {
      Both& table = both.emplace_back(one, room);
      tables.push_back({table.loaded.columns, table.loaded.keys, &table.info});
      spilled.push_back(&table.spilled);
    }
    Values expected = report(Matcher(tables, options), data.size() == 2);
    const Values found = report(SpilledMatcher(spilled, options, room), data.size() == 2);
    Values differences;
    std::ranges::set_symmetric_difference(expected, found, std::back_inserter(differences));
    for (std::string& line : differences) line.resize(std::min<size_t>(line.size(), 200));
    EXPECT_EQ(differences, Values());
    EXPECT_GT(expected.size(), 100U);
    return expected;
  }
};

TEST_F(Spilling, FindsWhatMemoryDoesInOneTable) {
  Data data = people(300);
  expect_the_same({data}, {});

  std::vector<Verdict> verdicts;
  for (Row row = 0; row < 200; row += 7) {
    verdicts.push_back({row, row + 1, row % 2 == 0});
    if (row % 3 == 0) verdicts.push_back({row + 1, row + 200, true});
  }
  expect_the_same({data}, {.threshold = 0.9, .verdicts = verdicts});

  data.names.emplace_back("origin");
  for (auto& [entity, values] : data.rows) values.emplace_back(below(2) == 0 ? "web" : "ledger");
  expect_the_same({data}, {.source_column = "origin", .distinct_sources = {"ledger"}});
}

// In so little room, every component of more than a few pairs has its rows in a file.
TEST_F(Spilling, ClustersLargeComponentsAsMemoryDoes) {
  constexpr size_t room = 1500;
  Data data = people(100);
  const Values often = person();
  for (int copy = 0; copy < 60; ++copy)
    data.add(100, spoiled(copy % 2 == 0 ? often : spoiled(often)));
  data.names.emplace_back("origin");
  for (auto& [entity, values] : data.rows) values.emplace_back(below(8) > 0 ? "web" : "ledger");
  const auto last = static_cast<Row>(data.rows.size() - 1);
  const std::vector<Verdict> verdicts = {{last, last - 1, false}, {last - 2, 0, true}};
  expect_the_same({data}, {.verdicts = verdicts}, room);
  expect_the_same({data}, {.source_column = "origin", .distinct_sources = {"ledger"}}, room);

  Data chain{{"company"}};
  for (int entity = 0; entity < 300; ++entity)
    chain.add(entity, {fmt::format("{} {} {}", word(1, 12), word(2, 12), word(3, 12))});
  expect_the_same({chain}, {.model = rule_by_name("company")}, 10 * room);
}

TEST_F(Spilling, FindsWhatMemoryDoesByANameAlone) {
  Data data{{"company"}};
  for (int entity = 0; entity < 200; ++entity) {
    const Values name = {fmt::format("{} {} {}", word(1, 30), word(2, 40), word(3, 5))};
    data.add(entity, name);
    for (size_t more = below(4); more > 1; --more) data.add(entity, spoiled(name));
  }
  expect_the_same({data}, {});
  expect_the_same({data}, {.model = rule_by_name("company")});
}

TEST_F(Spilling, ComparesTheSameNeighboursInCrowdedBlocks) {
  const Data data = people(300);
  Model model = Matcher(Loaded(data).table(), {}).model();
  model.blocking.keys = {{{"city", Cut::start}}, {{"born", Cut::end}}};
  model.blocking.largest_block = 3;
  model.blocking.sorted_neighborhood = {{{"last_name", "first_name"}, 3}};
  const Values lines = expect_the_same({data}, {.model = model});
  EXPECT_TRUE(std::ranges::any_of(lines, [](const std::string& line) {
    return line.find("too many others") != std::string::npos;
  }));
  model.cardinality = Cardinality::automatic;
  expect_the_same({data.where([](size_t row, int) { return row % 2 == 0; }),
                   data.where([](size_t row, int) { return row % 2 == 1; })},
                  {.model = model});
}

TEST_F(Spilling, LinksAsMemoryDoesAtEachCardinality) {
  const Data data = people(300);
  const std::vector halves = {data.where([](size_t row, int) { return row % 2 == 0; }),
                              data.where([](size_t row, int) { return row % 2 == 1; })};
  const std::vector<Verdict> verdicts = {{3, 3, false}, {10, 200, true}, {11, 200, true}};
  for (const Cardinality cardinality : {Cardinality::one_to_one, Cardinality::many_to_one,
                                        Cardinality::one_to_many, Cardinality::many_to_many})
    expect_the_same(halves, {.verdicts = verdicts, .cardinality = cardinality});
}

// The table is larger than its sample, and its anchors have too many candidates.
TEST_F(Spilling, FitsTheSameModelFromASample) {
  const Data data = people(28'000);
  ASSERT_GT(data.rows.size(), 45'000U);
  Model model;
  model.blocking.blocking_keys = {{"last_name"}};
  const std::vector<Verdict> verdicts = {{5, 900, true}, {6, 7, false}};
  const Options options{.model = model, .verdicts = verdicts};
  Both both(data, 500'000);
  const Table table{both.loaded.columns, both.loaded.keys, &both.info};
  EXPECT_TRUE(to_json(SpilledMatcher({&both.spilled}, options, 500'000).model()) ==
              to_json(Matcher(table, options).model()));
}

TEST_F(Spilling, FindsConnectedComponentsInAnyRoom) {
  for (int round = 0; round < 30; ++round) {
    const size_t nodes = 1 + below(300);
    Groups groups(nodes);
    Spool<Link> links;
    for (size_t edges = below(nodes); edges > 0; --edges) {
      const Pair pair = Pair::of(below(nodes), below(nodes));
      groups.join(groups.find(pair.a), groups.find(pair.b));
      links.add({pair});
    }
    const Spool<Link> sorted = by_component(links, 1 + below(500));
    ASSERT_EQ(sorted.size(), links.size());
    std::map<uint32_t, uint32_t> unit_of_group;
    std::map<uint32_t, uint32_t> group_of_unit;
    for (auto link = sorted.read(); link; ++link) {
      const uint32_t group = groups.find(link->pair.a);
      ASSERT_EQ(unit_of_group.emplace(group, link->unit).first->second, link->unit);
      ASSERT_EQ(group_of_unit.emplace(link->unit, group).first->second, group);
    }
  }
}

}  // namespace
}  // namespace rinse::match
