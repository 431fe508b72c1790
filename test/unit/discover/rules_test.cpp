#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "core/discover/suggestions.h"
#include "unit/discover/columns.h"

namespace rinse::discover {
namespace {

using test::column_of;

std::string as_given(std::string_view text) { return std::string(text); }

std::vector<std::string> definitions(const std::vector<Column>& table, RuleKind kind) {
  const Fields fields(table);
  std::vector<std::string> texts;
  for (const Rule& rule : suggest_rules(fields, {{kind}})) {
    texts.push_back(definition(rule, fields, {as_given, as_given}));
  }
  return texts;
}

// Of 500 whole numbers and some strays.
Between range_of(FunctionRef<double(double uniform)> draw, const std::vector<double>& strays) {
  std::mt19937 random;
  Vector<Counted> values;
  for (int i = 0; i < 500; ++i) values.push_back({std::round(draw((random() + 1.0) / 0x1p32)), 1});
  for (const double stray : strays) values.push_back({stray, 1});
  return *usual_range(values, Field::Axis::number, 0);
}

TEST(SuggestRules, OutliersDoNotStretchARange) {
  const Between ages = range_of([](double u) { return 18 + 70 * u; }, {-3, 200, 999, 999});
  EXPECT_EQ(ages.low, 10);
  EXPECT_EQ(ages.high, 90);
}

TEST(SuggestRules, ALongTailIsNoOutlier) {
  double largest = 0;
  const Between incomes = range_of(
      [&](double u) {
        largest = std::max(largest, 1000 / std::sqrt(u));
        return 1000 / std::sqrt(u);
      },
      {1e9});
  EXPECT_GE(incomes.high, largest);
  EXPECT_LT(incomes.high, 2 * largest);
}

TEST(SuggestRules, ARareValueStaysInTheDomainAndASlipDoesNot) {
  std::vector<Column> table;
  table.push_back(column_of("state", 1000, [](size_t row) {
    return row < 8 ? "Alaska" : row < 10 ? "Alabamma" : row < 300 ? "Ohio" : "Alabama";
  }));
  EXPECT_EQ(definitions(table, RuleKind::domain),
            std::vector<std::string>{"state IN (Alabama, Alaska, Ohio)"});
}

TEST(SuggestRules, ImpliedDependenciesAreLeftOut) {
  std::vector<Column> table;
  for (const auto& [name, zips] : {std::pair("zip", 1), {"city", 4}, {"state", 20}}) {
    table.push_back(column_of(
        name, 1000, [zips = zips](size_t row) { return fmt::format("v{}", row % 100 / zips); }));
  }
  EXPECT_EQ(definitions(table, RuleKind::dependency),
            (std::vector<std::string>{"(zip) DETERMINES city", "(city) DETERMINES state"}));
}

TEST(SuggestRules, ARoundedFormulaKnowsItsFailingRows) {
  const auto price = [](size_t row) { return 1 + static_cast<double>(row * 7919 % 9973) / 100; };
  const auto quantity = [](size_t row) { return static_cast<double>(1 + row % 7); };
  const auto discount = [](size_t row) { return static_cast<double>(row % 4) / 20; };
  std::vector<Column> table;
  const auto add = [&](const char* name, FunctionRef<double(size_t)> value) {
    table.push_back(
        column_of(name, 200, [&](size_t row) { return fmt::format("{:.2f}", value(row)); }));
  };
  add("price", price);
  add("quantity", quantity);
  add("discount", discount);
  add("total", [&](size_t row) {
    return price(row) * quantity(row) * (1 - discount(row)) + (row % 90 == 11 ? 0.02 : 0);
  });

  const Fields fields(table);
  std::vector<Rule> rules = suggest_rules(fields, {{RuleKind::formula}});
  ASSERT_EQ(rules.size(), 1);
  EXPECT_EQ(std::get<Formula>(rules[0].test).shape, Formula::Shape::discounted);
  EXPECT_EQ(check(rules[0], fields), (Vector<Row>{11, 101, 191}));
}

}  // namespace
}  // namespace rinse::discover
