#include "unit/discover/columns.h"

#include <gtest/gtest.h>

#include <random>

#include "core/discover/column_pairs.h"
#include "core/discover/dependence.h"
#include "core/semantics/names.h"

namespace rinse::discover {
namespace {

using std::to_string;
using test::column_of;

Column numbers(FunctionRef<size_t(size_t)> value, std::string name = "") {
  return column_of(std::move(name), 1000, [&](size_t row) { return to_string(value(row)); });
}

TEST(Dependence, SurvivesAFewWrongValues) {
  const Column zip = numbers([](size_t row) { return row % 100; });
  const Column city = numbers([](size_t row) { return row % 37 == 0 ? 1000 + row : row % 20; });
  const Dependence found = dependence(zip, city);
  EXPECT_TRUE(found.holds());
  EXPECT_EQ(found.tests, 900);
  EXPECT_EQ(found.exceptions, 28);
  EXPECT_FALSE(dependence(city, zip).holds());
}

TEST(Dependence, IsNotFooledByANearKeyOrANearConstant) {
  std::mt19937 random;
  const Column any = numbers([&](size_t) { return random() % 10; });
  const Column near_key = numbers([](size_t row) { return row < 20 ? row / 2 : row; });
  const Column near_constant = numbers([&](size_t) { return random() % 100 == 0; });
  EXPECT_FALSE(dependence(near_key, any).holds());
  EXPECT_FALSE(dependence(any, near_constant).holds());
  EXPECT_FALSE(dependence(near_key, near_constant).holds());
}

TEST(Dependence, LeavesNullsOut) {
  const Column zip = numbers([](size_t row) { return row % 100; });
  const Column city =
      column_of("", 1000, [](size_t row) { return row % 3 == 0 ? "" : to_string(row % 20); });
  EXPECT_EQ(dependence(zip, city).strength, 1);
}

TEST(Names, HabitsAreTakenOut) {
  const std::vector<std::string> words = {"customer", "id"};
  for (const char* name : {"CustomerID", "customers_id", "CUST KEY", "clientId"}) {
    EXPECT_EQ(semantics::Name(name).words, words) << name;
  }
  EXPECT_GT(likeness(semantics::Name("date_of_birth"), semantics::Name("DOB")), 0.9);
  EXPECT_LT(likeness(semantics::Name("first_name"), semantics::Name("last_name")), 0.5);
}

TEST(ColumnPairs, SeeThroughNamesCodingsAndUnits) {
  const auto email = [](size_t row) { return "user" + to_string(row) + "@example.org"; };
  std::vector<Column> ours;
  ours.push_back(column_of("contact", 500, email));
  ours.push_back(column_of("sex", 500, [](size_t row) { return row % 2 ? "M" : "F"; }));
  ours.push_back(numbers([](size_t row) { return 50 + row % 90; }, "weight"));
  ours.push_back(column_of("code", 500, [](size_t row) { return "AB-" + to_string(row); }));
  std::vector<Column> theirs;
  theirs.push_back(numbers([](size_t row) { return 7000000 + 13 * row; }, "code"));
  theirs.push_back(numbers([](size_t row) { return 50000 + row * 90; }, "weight"));
  theirs.push_back(numbers([](size_t row) { return row % 2; }, "gender"));
  theirs.push_back(column_of("login", 500, [&](size_t row) { return email(row + 250); }));

  const auto pointers = [](const std::vector<Column>& columns) {
    std::vector<const Column*> all;
    for (const Column& column : columns) all.push_back(&column);
    return all;
  };
  const std::vector<ColumnPair> pairs = pair_columns(pointers(ours), pointers(theirs));
  ASSERT_EQ(pairs.size(), 3);
  for (const ColumnPair& pair : pairs) EXPECT_EQ(pair.other_column, 3 - pair.column);
  EXPECT_EQ(pairs[0].difference, ColumnPair::Difference::none);
  EXPECT_EQ(pairs[1].difference, ColumnPair::Difference::coding);
  EXPECT_EQ(pairs[2].difference, ColumnPair::Difference::unit);
}

}  // namespace
}  // namespace rinse::discover
