#include "core/repair/examination.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "unit/discover/columns.h"

namespace rinse::test {
namespace {

using Lines = std::vector<std::string>;
using Table = std::vector<Lines>;

std::vector<Column> columns_of(const Lines& names, const Table& rows) {
  std::vector<Column> columns;
  for (size_t i = 0; i < names.size(); ++i) {
    columns.push_back(column_of(names[i], rows.size(), [&](size_t row) { return rows[row][i]; }));
  }
  return columns;
}

// Each distinct finding as "value: action kind suggestion".
Lines findings_in(const Lines& names, const Table& rows) {
  const repair::Examination examination(columns_of(names, rows));
  Lines lines;
  for (size_t column = 0; column < names.size(); ++column) {
    examination.for_each_suspect(column, [&](const repair::Suspect& suspect) {
      const repair::Finding& found = suspect.finding;
      lines.push_back(fmt::format("{}: {} {} {}", suspect.value, name_of(found.action),
                                  name_of(found.fault), found.suggestion.value_or("-")));
    });
  }
  std::sort(lines.begin(), lines.end());
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

// In a column that has each usual value sixty times, and each odd one once.
Lines findings_among(const Lines& usual, const Lines& odd) {
  Table rows;
  for (const std::string& value : usual) rows.insert(rows.end(), 60, {value});
  for (const std::string& value : odd) rows.push_back({value});
  return findings_in({"value"}, rows);
}

TEST(Repair, TakesOffAUnitOnlyWhereThatLosesNothing) {
  EXPECT_EQ(
      findings_among({"12 oz", "16 ounces"}, {"8 oz. can"}),
      (Lines{"12 oz: replace unit 12", "16 ounces: replace unit 16", "8 oz. can: review unit 8"}));
  EXPECT_EQ(findings_among({"2 kg", "3 kg"}, {"500 g"}), Lines{"500 g: review unit 0.5 kg"});
  EXPECT_EQ(findings_among({"0.04", "0.09"}, {"5%"}), Lines{"5%: replace unit 0.05"});
  EXPECT_EQ(findings_among({"4", "9"}, {"5%"}), Lines{"5%: replace unit 5"});
  EXPECT_EQ(findings_among({"97%", "85%"}, {}), Lines{});
}

TEST(Repair, AnotherUnitIsNoMisspelling) {
  EXPECT_EQ(
      findings_among({"5 mg", "10 mg", "50 mg"}, {"50 mcg", "10 g", "5 ml"}),
      (Lines{"10 g: review unit 10000 mg", "5 ml: review unit -", "50 mcg: review unit 0.05 mg"}));
  EXPECT_EQ(findings_among({"5 mg", "10 mg"}, {"5 ml"}), Lines{"5 ml: review unit -"});
  EXPECT_EQ(findings_among({"8 GB", "16 GB"}, {"8 TB", "16 Gb"}), Lines{"16 Gb: review format -"});
  EXPECT_EQ(findings_among({"8 GB", "16 GB"}, {"8 gb"}), Lines{"8 gb: replace case 8 GB"});
  EXPECT_EQ(findings_among({"8 megabytes", "16 megabytes"}, {"8 gigabytes"}), Lines{});
  EXPECT_EQ(findings_among({"Zinc 50mg tablet", "Iron 5 mg/ml"},
                           {"Zinc 50mcg tablet", "Iron 5 mg/l", "Zinc 50mg tablt"}),
            Lines{"Zinc 50mg tablt: replace spelling Zinc 50mg tablet"});
}

TEST(Repair, TakesOffAMisspeltUnitWithTheOthers) {
  EXPECT_EQ(findings_among({"12 ounces", "16 ounces"}, {"12 ounecs"}),
            (Lines{"12 ounces: replace unit 12", "12 ounecs: replace unit 12",
                   "16 ounces: replace unit 16"}));
}

TEST(Repair, KeepsAWordThatMayBeASign) {
  EXPECT_EQ(findings_among({"10.25", "200.25"}, {"80.00 CR", "99.00 CR", "75.00 DR"}),
            (Lines{"75.00 DR: review illegal -", "80.00 CR: review illegal -",
                   "99.00 CR: review illegal -"}));
  EXPECT_EQ(findings_among({"10.25", "200.25"}, {"75.00 DR"}), Lines{"75.00 DR: review unit -"});
  EXPECT_EQ(findings_among({"20", "40"}, {"30 years"}), Lines{"30 years: replace unit 30"});
}

TEST(Repair, RewritesOnlyWhatTheUsualFormatCanHold) {
  EXPECT_EQ(findings_among({"25/12/2020", "13/01/2021"}, {"2021-03-04"}),
            Lines{"2021-03-04: replace format 04/03/2021"});
  EXPECT_EQ(findings_among({"2020-12-25", "2021-01-13"}, {"03/04/2021"}),
            Lines{"03/04/2021: review format -"});
  EXPECT_EQ(findings_among({"7:10 PM", "9:05 AM"}, {"19:30", "19:30:15"}),
            Lines{"19:30: replace format 7:30 PM"});
  EXPECT_EQ(findings_among({"(205) 325-8100", "(334) 793-8701"}, {"256.593.8310"}),
            Lines{"256.593.8310: replace format (256) 593-8310"});
}

TEST(Repair, ARareValueIsNotAWrongOne) {
  EXPECT_EQ(findings_among({"Alabama", "Georgia"}, {"Alaska"}), Lines{});
  EXPECT_EQ(findings_among({"AL", "GA"}, {"AK"}), Lines{});
  EXPECT_EQ(findings_among({"Iran", "Austria"}, {"Iraq", "Australia"}), Lines{});
  EXPECT_EQ(findings_among({"England", "France"}, {"Scotland"}), Lines{});
  EXPECT_EQ(findings_among({"Grade A", "Level 10"}, {"Grade B", "Level 11"}), Lines{});
  EXPECT_EQ(findings_among({"pending", "shipped"}, {"shiped"}),
            Lines{"shiped: replace spelling shipped"});
}

TEST(Repair, AContrastIsNoMisspelling) {
  EXPECT_EQ(findings_among({"Type A cable", "Java", "C"}, {"Type C cable", "C#"}), Lines{});
  EXPECT_EQ(findings_among({"Engineer I", "Analyst"}, {"Engineer III"}), Lines{});
  for (const auto& [usual, odd] : {std::pair("Payment authorized", "Payment unauthorized"),
                                   {"Knee abduction", "Knee adduction"},
                                   {"Rate increase", "Rate decrease"},
                                   {"AUD", "AED"},
                                   {"湖南省", "湖北省"}}) {
    EXPECT_EQ(findings_among({usual, "Other", "Open", "Closed"}, {odd}),
              Lines{fmt::format("{}: review spelling {}", odd, usual)});
  }
}

TEST(Repair, AReturnJourneyIsNoTransposition) {
  EXPECT_EQ(findings_among({"Oslo - Rome", "San Diego"}, {"Rome - Oslo", "Diego San"}),
            (Lines{"Diego San: replace word_order San Diego",
                   "Rome - Oslo: review word_order Oslo - Rome"}));
}

TEST(Repair, CaseTellsIdsApart) {
  Table rows(60, {"001Dn0aBcD"});
  rows.insert(rows.end(), 10, {"001Dn0aBCD"});
  EXPECT_EQ(findings_in({"account"}, rows), Lines{});
  EXPECT_EQ(findings_among({"/login", "/cart"}, {"/Login"}), Lines{});
}

TEST(Repair, KeepsSignsAndTheRootPath) {
  EXPECT_EQ(findings_among({"/", "/login", "/cart"}, {"-"}), Lines{"-: replace stand_in "});
  EXPECT_EQ(findings_among({"+", "-", "/"}, {}), Lines{});
  EXPECT_EQ(findings_among({"red", "blue"}, {"/"}), Lines{"/: replace stand_in "});
}

TEST(Repair, AFormatDoesNotChangeTheMeaning) {
  EXPECT_EQ(findings_among({"1:02:11", "1:15:40"}, {"19:18"}), Lines{"19:18: review format -"});
  EXPECT_EQ(findings_among({"123-45", "678-90"}, {"55-512", "555 12"}),
            (Lines{"55-512: review format 555-12", "555 12: replace format 555-12"}));
}

// Twelve months of forty people.
Table payroll() {
  const Lines teams = {"Sales", "Finance", "Support", "Design"};
  Table rows;
  for (int month = 1; month <= 12; ++month) {
    for (int person = 0; person < 40; ++person) {
      rows.push_back({fmt::format("2024-{:02}-28", month), fmt::format("E{}", person),
                      teams[person % 4], fmt::format("{}.50", 4000 + person % 17 * 100)});
    }
  }
  return rows;
}

TEST(Repair, AsksAboutAnAmountOrAChangeOverTime) {
  const Lines names = {"month", "employee", "team", "salary"};
  Table rows = payroll();
  rows[200][2] = "Legal";
  rows[241][3] = "4321.50";
  EXPECT_EQ(findings_in(names, rows),
            (Lines{"4321.50: review dependency 4100.50", "Legal: replace dependency Sales"}));
  rows = payroll();
  rows[440][2] = "Legal";
  EXPECT_EQ(findings_in(names, rows), Lines{"Legal: review dependency Sales"});
}

const Lines shop_columns = {"shop", "owner", "town", "street"};

Table shops(std::mt19937& random) {
  const auto word = [&] {
    std::string letters(8, ' ');
    for (char& c : letters) c = static_cast<char>('a' + random() % 26);
    return letters;
  };
  Table rows;
  for (int shop = 0; shop < 40; ++shop)
    rows.insert(rows.end(), 15, {word(), word(), word(), word()});
  return rows;
}

// One cell in every seventh row: a slip, another row's value, a gap, or capitals.
Table spoiled(const Table& clean, std::mt19937& random) {
  Table rows = clean;
  for (size_t row = 0; row < rows.size(); row += 7) {
    const size_t column = random() % shop_columns.size();
    std::string& cell = rows[row][column];
    switch (random() % 4) {
      case 0: cell.erase(random() % cell.size(), 1); break;
      case 1: cell = clean[random() % clean.size()][column]; break;
      case 2: cell = random() % 2 == 0 ? "" : "N/A"; break;
      default: cell[0] = static_cast<char>(cell[0] - 'a' + 'A');
    }
  }
  return rows;
}

TEST(Repair, RestoresARedundantTableInAnyOrderOfRows) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    std::mt19937 random(seed);
    const Table clean = shops(random);
    EXPECT_EQ(findings_in(shop_columns, clean), Lines{});
    Table dirty = spoiled(clean, random);
    const repair::Examination examination(columns_of(shop_columns, dirty));
    for (size_t row = 0; row < clean.size(); ++row) {
      for (size_t column = 0; column < shop_columns.size(); ++column) {
        ASSERT_EQ(examination.repaired()[column].cell(row), clean[row][column]) << "seed " << seed;
      }
    }
    const Lines findings = findings_in(shop_columns, dirty);
    std::shuffle(dirty.begin(), dirty.end(), random);
    EXPECT_EQ(findings_in(shop_columns, dirty), findings) << "seed " << seed;
  }
}

TEST(Repair, LeavesTheSecondPortlandAlone) {
  Table rows;
  for (int town = 0; town < 30; ++town) {
    rows.insert(rows.end(), 20, {fmt::format("town {}", town), fmt::format("region {}", town / 3)});
  }
  rows.insert(rows.end(), 5, {"town 0", "region 7"});
  EXPECT_EQ(findings_in({"town", "region"}, rows), Lines{});
}

TEST(Repair, AsksAboutAFewExceptionsThatAgree) {
  Table rows;
  for (const Lines& row :
       Table{{"London", "UK"}, {"Leeds", "UK"}, {"Paris", "France"}, {"Toronto", "Canada"}}) {
    rows.insert(rows.end(), 100, row);
  }
  rows.push_back({"London", "Canada"});
  EXPECT_EQ(findings_in({"city", "country"}, rows), Lines{"Canada: replace dependency UK"});
  rows.insert(rows.end(), 2, {"London", "Canada"});
  EXPECT_EQ(findings_in({"city", "country"}, rows), Lines{"Canada: review dependency UK"});
}

TEST(Repair, NamesTheColumnsThatDuplicatesDifferIn) {
  Table rows;
  for (int row = 0; row < 100; ++row) {
    const int owner = row % 90;
    rows.push_back({fmt::format("P{}", 1000 + row), fmt::format("owner {}", owner),
                    fmt::format("o{}@example.com", owner), fmt::format("ABC{}", 100 + row)});
  }
  const repair::Examination examination(columns_of({"permit_no", "name", "email", "plate"}, rows));
  EXPECT_EQ(examination.problems(nullptr).at(0).description,
            "duplicate rows, apart from permit_no and plate");
}

// Two sources are always right. Three each have a third of the things wrong, and agree on one.
Table reports() {
  Table rows;
  for (int thing = 0; thing < 30; ++thing) {
    for (int source = 0; source < 5; ++source) {
      int value = 100 + thing;
      if (source >= 2 && (thing == 0 || thing % 3 == source - 2 || thing % 4 == source - 2)) {
        value += thing == 0 ? 50 : 100 * source;
      }
      rows.push_back(
          {fmt::format("feed {}", source), fmt::format("part {}", thing), std::to_string(value)});
    }
  }
  return rows;
}

TEST(Repair, TrustedSourcesOutweighAMajority) {
  const auto has = [](const Lines& lines, std::string_view line) {
    return std::count(lines.begin(), lines.end(), line) > 0;
  };
  const Lines found = findings_in({"source", "part", "weight"}, reports());
  EXPECT_TRUE(has(found, "150: replace conflict 100") || has(found, "150: review conflict 100"));
  EXPECT_TRUE(has(found, "407: replace conflict 107"));
  // Shops may differ.
  for (const std::string& line : findings_in({"shop", "part", "price"}, reports())) {
    EXPECT_EQ(line.find("replace"), std::string::npos) << line;
  }
}

}  // namespace
}  // namespace rinse::test
