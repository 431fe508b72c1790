#include "core/semantics/describe.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "core/semantics/draw.h"
#include "core/semantics/settings.h"
#include "unit/discover/columns.h"
#include "unit/property.h"

namespace rinse::semantics {
namespace {

using test::column_of;
using Values = std::vector<std::string>;
using Table = std::vector<std::pair<std::string, Values>>;

// Each column goes through its values again and again.
TableInfo described(const Table& table, size_t rows = 12) {
  std::vector<Column> columns;
  for (const auto& column : table) {
    columns.push_back(column_of(
        column.first, rows, [&](size_t row) { return column.second[row % column.second.size()]; }));
  }
  return describe(columns);
}

std::string holds_of(const TableInfo& table) {
  std::string text;
  for (const ColumnInfo& info : table.columns)
    text += fmt::format("{}{}", text.empty() ? "" : " ", name_of(info.holds));
  return text;
}

std::string holds_of(const Table& table, size_t rows = 12) {
  return holds_of(described(table, rows));
}

TEST(Describe, ANumberWithAMarkIsNoStreet) {
  EXPECT_EQ(holds_of({{"x", {"12.50 CR", "1,200.00 DR", "7.25 DR"}}}), "measure");
  EXPECT_NE(holds_of({{"x", {"12 DR", "250 DR", "7 CT"}}}), "street");
  EXPECT_EQ(holds_of({{"x", {"12 Elm Dr", "250 Oak Dr", "7 Ash Ct"}}}), "street");
}

Table random_people(std::mt19937& random, size_t rows) {
  const Values given = {"Mary",  "John",    "Linda", "Robert", "Susan", "Kevin",
                        "Karen", "Brian",   "Nancy", "Steven", "Betty", "Eric",
                        "Donna", "Kenneth", "Carol", "Larry",  "Zoltan"};
  const Values family = {"Smith", "Miller", "Brown", "Wilson", "Moore", "Clark", "Walker", "Hall",
                         "Young", "Wright", "Hill",  "Green",  "Adams", "Baker", "Okafor", "Varga"};
  const Values towns = {"Chicago", "Houston", "Denver", "Boston", "Seattle", "Ely", "Moab"};
  const auto any = [&](const Values& values) { return values[random() % values.size()]; };
  const auto between = [&](unsigned low, unsigned high) {
    return low + random() % (high - low + 1);
  };
  Table table = {{"id", {}},     {"first_name", {}}, {"surname", {}}, {"born", {}},
                 {"street", {}}, {"city", {}},       {"zip", {}},     {"email", {}}};
  for (size_t row = 0; row < rows; ++row) {
    const Values cells = {
        std::to_string(row + 1),
        any(given),
        any(family),
        fmt::format("{}-{:02}-{:02}", between(1940, 2000), between(1, 12), between(1, 28)),
        fmt::format("{} {} Street", between(1, 999), any(family)),
        any(towns),
        std::to_string(between(10000, 99999)),
        fmt::format("u{}@example.org", random())};
    for (size_t i = 0; i < cells.size(); ++i) {
      table[i].second.push_back(i > 0 && random() % 20 == 0 ? "N/A" : cells[i]);
    }
  }
  return table;
}

TEST(Describe, PeopleNeedNoColumnNames) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    const size_t rows = 30 + random() % 1500;
    Table table = random_people(random, rows);
    const std::string expected =
        "row_id given_name family_name birth_date street city postal_code email";
    EXPECT_EQ(holds_of(table, rows), expected) << seed;
    for (size_t i = 0; i < table.size(); ++i) table[i].first = fmt::format("c{}", i + 1);
    const TableInfo nameless = described(table, rows);
    EXPECT_EQ(holds_of(nameless), expected) << seed;
    EXPECT_EQ(nameless.rows_are, RowsAre::things) << seed;
    EXPECT_EQ(nameless.identified_by, Values({"c2", "c3", "c4", "c5", "c6", "c7", "c8"})) << seed;
  }
}

TEST(Describe, TheOrderOfRowsAndTheMemoryHaveNoSay) {
  for (unsigned seed = 0; seed < 3; ++seed) {
    std::mt19937 random(seed);
    constexpr size_t rows = 6000;
    const Table table = random_people(random, rows);
    const TableInfo exact = described(table, rows);

    std::vector<profile::Summary> summaries;
    std::vector<Recount> recounts;
    std::vector<ColumnEvidence> evidence;
    summaries.reserve(table.size());
    recounts.reserve(table.size());
    for (const auto& [name, values] : table) {
      std::vector<Cell> cells(values.begin(), values.end());
      std::ranges::shuffle(cells, random);
      profile::Summary& summary = summaries.emplace_back("text", 20000);
      summary.add(cells);
      summary.settle();
      evidence.push_back(evidence_of(name, summary));
      if (summary.exact()) continue;
      recounts.emplace_back(summary).add(cells);
      evidence.back().recounted = &recounts.back().values();
    }
    EXPECT_EQ(recounts.size(), 5U);
    const TableInfo sketched = describe(evidence);
    for (size_t i = 0; i < table.size(); ++i) {
      EXPECT_EQ(sketched.columns[i].holds, exact.columns[i].holds);
      EXPECT_EQ(sketched.columns[i].why, exact.columns[i].why);
      EXPECT_NEAR(sketched.columns[i].confidence, exact.columns[i].confidence, 1e-4);
    }
  }
}

TEST(Describe, AnyNameAndValueGetAnAnswerThatSuitsTheType) {
  EXPECT_TRUE(
      test::for_all_pairs({U"ab id_19 ,.:-/@éA東"}, [](const std::string& a, const std::string& b) {
        const Column column = column_of(a, 3, [&](size_t row) { return row == 0 ? a : b; });
        return std::ranges::all_of(
            std::array{Declared::Type::text, Declared::Type::integer, Declared::Type::date},
            [&](Declared::Type type) {
              const ColumnInfo info = infos_of({&column, 1}, {{Declared{type}}})[0];
              return can_hold(info.declared, info.holds) && info.confidence > 0 &&
                     info.confidence < 1 && !info.why.empty();
            });
      }));
}

TEST(Describe, ValuesDecideAndNamesHelp) {
  const Values digits = {"35233", "10018", "90210", "60614", "73301", "35233"};
  EXPECT_EQ(holds_of({{"phone", {"ann@example.org", "bo@example.org"}}}), "email");
  EXPECT_EQ(holds_of({{"first_language", {"German", "Tamil", "Dutch"}}}), "category");
  EXPECT_EQ(holds_of({{"plz", digits}, {"Einwohner", digits}, {"prezzo", digits}}),
            "postal_code measure amount");
  EXPECT_EQ(
      holds_of({{"county", {"Adams", "Baker", "Clark", "Jefferson", "Marshall", "Lewis"}}}, 6),
      "region");
  EXPECT_EQ(holds_of({{"total_discharges", {"14", "67", "230"}}}), "measure");
}

TEST(Describe, AMonthAndADayGoWithTheirYear) {
  const Values months = {"1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"};
  EXPECT_EQ(holds_of({{"c1", {"2019", "2020"}}, {"c2", months}}, 24), "event_time event_time");
  EXPECT_EQ(holds_of({{"c2", months}}, 24), "measure");
}

TEST(Neighbours, ShareTheirWordForMissing) {
  const Values words = {"red", "NA", "blue", "green"};
  const TableInfo table = described(
      {{"c1", {"4.5", "NA", "12.25", "7"}}, {"c2", words}, {"c3", {"EU", "NA", "AS", "AF"}}});
  EXPECT_EQ(table.columns[1].nearby.missing, Values({"NA"}));
  EXPECT_EQ(table.columns[2].nearby.missing, Values());
  EXPECT_EQ(described({{"c2", words}}).columns[0].nearby.missing, Values());
}

TEST(Neighbours, ShareTheirDecimalMarkAndDateOrder) {
  const Values open = {"1,348", "2,500", "17,250"};
  const auto mark_beside = [&](const Values& other) {
    return described({{"c1", other}, {"c2", open}}).columns[1].nearby.decimal_mark;
  };
  EXPECT_EQ(mark_beside({"2,076,894", "910"}), parse::DecimalMark::point);
  EXPECT_EQ(mark_beside({"2,5", "9,75"}), parse::DecimalMark::comma);
  EXPECT_EQ(mark_beside(open), parse::DecimalMark::unknown);
  EXPECT_EQ(
      described({{"c1", {"25/12/2020"}}, {"c2", {"01/02/2021"}}}).columns[1].nearby.date_order,
      parse::DateOrder::dmy);
}

TEST(Neighbours, ACountrySettlesItsOwnPhones) {
  const Values phones = {"030 1234567", "0171 9876543", "01 42 68 53 00"};
  const Values countries = {"Germany", "Austria", "France"};
  EXPECT_EQ(described({{"c1", phones}, {"c2", countries}}).columns[0].country_column, "c2");
  const TableInfo two = described({{"billing_country", countries},
                                   {"shipping_country", countries},
                                   {"shipping_phone", phones}});
  EXPECT_EQ(two.columns[2].country_column, "shipping_country");
  EXPECT_EQ(described({{"birth_country", countries}, {"phone", phones}}).columns[1].country_column,
            "");
}

TEST(Rows, AreNotTakenForThingsWhenTheyMayBeEvents) {
  const Values names = {"Mary Smith", "John Hill",   "Linda Baker",
                        "Eric Young", "Carol Green", "Kevin Hall"};
  const Values days = {"2024-03-01", "2024-03-09", "2024-04-17"};
  const Values sums = {"19.99", "250.00", "7.50"};
  const auto rows_are = [](const Table& table) { return name_of(described(table, 6).rows_are); };
  EXPECT_EQ(rows_are({{"name", names}, {"visit_date", days}}), "events");
  EXPECT_EQ(rows_are({{"name", names}, {"date", days}}), "unknown");
  EXPECT_EQ(rows_are({{"c1", names}, {"c2", days}, {"c3", sums}}), "unknown");
  EXPECT_EQ(rows_are({{"name", names}, {"signup_date", days}, {"balance", sums}}), "things");
  EXPECT_EQ(rows_are({{"name", names}, {"last_visit", days}, {"payment_method", {"cash", "card"}}}),
            "things");
}

}  // namespace
}  // namespace rinse::semantics
