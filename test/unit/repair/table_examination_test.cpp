#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "core/base/parallel.h"
#include "core/parse/name_words.h"
#include "unit/repair/examined_rows.h"

namespace rinse::test {
namespace {

using Texts = ExaminedRows::Texts;

constexpr PartSize small_parts{.cells = 5000, .rows_despite_cells = 100};
const Texts order_columns = {"customer_id", "region", "city", "weight", "day"};

// Each of 2,000 customers has three orders.
std::vector<Texts> orders() {
  const Texts cities = {"Boston", "Chicago", "Denver", "Houston", "Seattle"};
  std::mt19937 random;
  std::vector<Texts> rows;
  for (int customer = 0; customer < 2000; ++customer) {
    const std::string region = fmt::format("Region {}", random() % 12);
    for (int order = 0; order < 3; ++order) {
      rows.push_back({fmt::format("C{:04}", customer), region, cities[random() % cities.size()],
                      std::to_string(10 + random() % 80),
                      fmt::format("2024-{:02}-{:02}", 1 + random() % 12, 1 + random() % 28)});
    }
  }
  return rows;
}

// As "value: action suggestion", with how many cells have each.
std::map<std::string, int> suspects_in(const ExaminedRows& table) {
  std::map<std::string, int> suspects;
  table->for_each_suspect([&](const repair::SuspectCell& cell) {
    ++suspects[fmt::format("{}: {} {}", cell.value, name_of(cell.finding.action),
                           cell.finding.suggestion.value_or("-"))];
  });
  return suspects;
}

Texts problems_in(ExaminedRows&& table) {
  Texts lines;
  for (const repair::Problem& problem : table.problems())
    lines.push_back(fmt::format("{} {} {}", problem.count, problem.description, problem.example));
  return lines;
}

TEST(RepairInParts, FindsLoneErrorsAsInTheWholeTableInAnyOrder) {
  std::vector<Texts> rows = orders();
  rows[100][1] = rows[100][1] == "Region 3" ? "Region 4" : "Region 3";
  rows[2000][2] = "Chicgao";
  rows[3000][2] = "DENVER";
  rows[4000][3] = "heavy";
  rows[5000][4] = "4 Mar 2024";
  rows[5500][4] = "";
  const auto whole = suspects_in(ExaminedRows(order_columns, rows));
  EXPECT_EQ(whole.size(), 5);
  const Texts problems = problems_in(ExaminedRows(order_columns, rows));
  for (int round = 0; round < 2; ++round) {
    ExaminedRows parts(order_columns, rows, small_parts);
    ASSERT_GT(parts.parts().size(), 5);
    EXPECT_EQ(suspects_in(parts), whole);
    EXPECT_EQ(problems_in(std::move(parts)), problems);
    std::shuffle(rows.begin(), rows.end(), std::mt19937());
  }
}

Texts long_names() {
  Texts names;
  parse::for_each_census_name([&](std::string_view name) {
    if (name.size() >= 7) names.emplace_back(name);
  });
  std::ranges::sort(names);
  return names;
}

TEST(RepairInParts, WeighsMisspellingsByTheCountsOfTheWholeTable) {
  const Texts names = long_names();
  std::mt19937 random;
  std::vector<Texts> rows;
  // Half the rows have names that are rare in a part, though not in the table. Every hundredth has
  // a typo of a common one.
  for (int row = 0; row < 24'000; ++row) {
    std::string name = names[random() % (row % 2 == 0 ? 100 : 2000) * 97 % names.size()];
    if (row % 100 == 0) name.insert(1 + random() % 5, "q");
    rows.push_back({name});
  }
  const auto replaced = [](const ExaminedRows& table) {
    std::set<uint64_t> places;
    table->for_each_suspect([&](const repair::SuspectCell& cell) {
      if (cell.finding.action == repair::Action::replace) places.insert(cell.place);
    });
    return places;
  };
  const auto whole = replaced(ExaminedRows({"x"}, rows));
  const auto parts = replaced(ExaminedRows({"x"}, rows, small_parts));
  EXPECT_GT(whole.size(), 50);
  EXPECT_NEAR(parts.size(), whole.size(), 0.05 * static_cast<double>(whole.size()));
  for (const uint64_t place : parts) EXPECT_EQ(place % 100, 0);
}

TEST(RepairInParts, FindsTheSameWithAnyNumberOfThreads) {
  const Texts names = long_names();
  std::mt19937 random;
  std::vector<Texts> rows;
  for (int row = 0; row < 24'000; ++row) {
    std::string name = names[random() % (row % 2 == 0 ? 100 : names.size())];
    if (row % 100 == 0) name.insert(1 + random() % 5, "q");
    const std::string street = fmt::format("{} {} Road{}", row, name, row % 90 == 0 ? " " : "");
    const size_t town = random() % 300;
    rows.push_back({name, row % 70 == 0 ? "N/A" : street, fmt::format("T{}", town),
                    fmt::format("Region {}", row % 1000 == 0 ? 12 : town % 12)});
  }
  const auto suspects_with = [&](size_t threads) {
    const size_t before = parallel::threads();
    parallel::set_threads(threads);
    const ExaminedRows table({"x", "street", "town", "region"}, rows, {.cells = 60'000});
    parallel::set_threads(before);
    return suspects_in(table);
  };
  const auto alone = suspects_with(1);
  EXPECT_GT(alone.size(), 300);
  EXPECT_EQ(suspects_with(3), alone);
}

TEST(RepairInParts, TakesNoUnitOffIfAnotherPartHasAnother) {
  std::vector<Texts> rows = orders();
  for (size_t row = 0; row < rows.size(); row += 60) rows[row][3] = "20 kg";
  EXPECT_EQ(suspects_in(ExaminedRows(order_columns, rows, small_parts)),
            (std::map<std::string, int>{{"20 kg: replace 20", 100}}));
  rows[7][3] = "44 lb";
  EXPECT_EQ(
      suspects_in(ExaminedRows(order_columns, rows, small_parts)),
      (std::map<std::string, int>{{"20 kg: review -", 100}, {"44 lb: review 19.9581 kg", 1}}));
}

TEST(RepairInParts, ChoosesOneWayOfWritingForAllParts) {
  std::vector<Texts> rows = orders();
  int bostons = 0;
  for (Texts& row : rows) {
    if (row[2] == "Boston" && ++bostons % 2 == 0) row[2] = "BOSTON";
  }
  const ExaminedRows parts(order_columns, rows, small_parts);
  EXPECT_EQ(suspects_in(parts).size(), 1);
  const repair::Model model = parts->model();
  EXPECT_EQ(
      std::ranges::count(model.corrections(), repair::Method::value, &repair::Correction::method),
      1);
}

TEST(RepairInParts, ObeysAStatedDependencyByTheWholeGroup) {
  std::vector<Texts> rows = orders();
  for (size_t row = 0; row < rows.size(); row += 30) rows[row][1] = "Elsewhere";
  int replaced = 0;
  ExaminedRows(order_columns, rows, small_parts, {.dependencies = {{{0}, 1}}})
      ->for_each_suspect([&](const repair::SuspectCell& cell) {
        EXPECT_EQ(cell.finding.suggestion, rows[cell.place + 1][1]);
        replaced += cell.finding.action == repair::Action::replace ? 1 : 0;
      });
  EXPECT_EQ(replaced, 200);
}

TEST(RepairInParts, CountsCopiesThatLieInDifferentParts) {
  std::vector<Texts> rows = orders();
  for (size_t row = 0; row < 40; ++row) rows.push_back(rows[row * 100]);
  const Texts whole = problems_in(ExaminedRows(order_columns, rows));
  EXPECT_TRUE(whole.at(0).starts_with("40 duplicate rows"));
  EXPECT_EQ(problems_in(ExaminedRows(order_columns, rows, small_parts)), whole);
}

}  // namespace
}  // namespace rinse::test
