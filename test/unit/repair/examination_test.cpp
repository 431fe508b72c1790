#include "core/repair/examination.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "unit/discover/columns.h"
#include "unit/repair/examined_rows.h"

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

class SomeWords final : public errors::Lexicon {
 public:
  bool knows(std::string_view word) override {
    return text_.find(fmt::format(" {} ", word)) != std::string_view::npos;
  }

 private:
  std::string_view text_ =
      " pending shipped tablet zinc iron ounces repair the fence near station nation stating gate "
      "paint wall behind granite boulder boulders chalk cliff slate quarry open closed other "
      "sergio ";
};

// Each distinct finding as "value: action kind suggestion".
Lines findings_in(const Lines& names, const Table& rows, bool with_words = true) {
  SomeWords words;
  const repair::Examination examination(columns_of(names, rows),
                                        {.lexicon = with_words ? &words : nullptr});
  Lines lines;
  for (size_t column = 0; column < names.size(); ++column) {
    examination.repairs().for_each_suspect(column, [&](const repair::Suspect& suspect) {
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
Lines findings_among(const Lines& usual, const Lines& odd, bool with_words = true) {
  Table rows;
  for (const std::string& value : usual) rows.insert(rows.end(), 60, {value});
  for (const std::string& value : odd) rows.push_back({value});
  return findings_in({"value"}, rows, with_words);
}

Lines replacements(Lines findings) {
  std::erase_if(findings, [](const std::string& line) {
    return line.find(": replace ") == std::string::npos;
  });
  return findings;
}

Lines problems_in(const Lines& names, const Table& rows) {
  Lines lines;
  for (const repair::Problem& problem : ExaminedRows(names, rows).problems()) {
    lines.push_back(fmt::format("{} {} {}", problem.count, problem.description, problem.example));
  }
  return lines;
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

TEST(Repair, AMarkerThatBlendsInMayBeAValue) {
  EXPECT_EQ(findings_among({"string", "number", "object", "null"}, {}),
            Lines{"null: review stand_in "});
  EXPECT_EQ(findings_among({"A", "B+", "C", "-"}, {}), Lines{"-: review stand_in "});
  // It is written otherwise, is far rarer, or is none of the known answers.
  EXPECT_EQ(findings_among({"Red", "Green", "Blue", "null"}, {}), Lines{"null: replace stand_in "});
  EXPECT_EQ(findings_among({"red", "green", "blue"}, {"null"}), Lines{"null: replace stand_in "});
  EXPECT_EQ(findings_among({"M", "F", "X", "-"}, {}), Lines{"-: replace stand_in "});
  // Another column shows that the table's writer uses it for a missing value.
  Table rows;
  for (int row = 0; row < 80; ++row) {
    rows.push_back({Lines{"red", "green", "blue", "null"}[row % 4],
                    row % 9 == 0 ? "null" : std::to_string(row % 7)});
  }
  EXPECT_EQ(findings_in({"colour", "size"}, rows), Lines{"null: replace stand_in "});
}

TEST(Repair, KeepsAWordThatMayBeASign) {
  EXPECT_EQ(findings_among({"10.25", "200.25"}, {"80.00 CR", "99.00 CR", "75.00 DR"}),
            (Lines{"75.00 DR: review illegal -", "80.00 CR: review illegal -",
                   "99.00 CR: review illegal -"}));
  EXPECT_EQ(findings_among({"10.25", "200.25"}, {"75.00 DR"}), Lines{"75.00 DR: review unit -"});
}

TEST(Repair, ARareSpanOrPackMayBeAnException) {
  EXPECT_EQ(findings_among({"10", "45"}, {"14 days"}), Lines{"14 days: review illegal -"});
  EXPECT_EQ(findings_among({"1", "8"}, {"4 crates"}), Lines{"4 crates: review unit -"});
  Table rows(60, {"20"});
  rows.insert(rows.end(), 60, {"40"});
  rows.push_back({"30 years"});
  EXPECT_EQ(findings_in({"age"}, rows), Lines{"30 years: replace unit 30"});
  EXPECT_EQ(findings_in({"term_years"}, rows), Lines{"30 years: replace unit 30"});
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
    EXPECT_EQ(replacements(findings_among({usual, "Other", "Open", "Closed"}, {odd})), Lines{});
  }
}

TEST(Repair, AReturnJourneyIsNoTransposition) {
  EXPECT_EQ(findings_among({"Oslo - Rome", "San Diego"}, {"Rome - Oslo", "Diego San"}),
            Lines{"Diego San: review word_order San Diego"});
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

double suspicion_of(const Lines& names, const Table& rows, size_t column, repair::Row row) {
  const repair::Examination examination(columns_of(names, rows));
  const repair::Finding* finding = examination.repairs().finding(column, row);
  return finding == nullptr ? 0 : finding->suspicion;
}

TEST(Repair, DoubtsAnAmountOrAChangeOverTimeLess) {
  const Lines names = {"month", "employee", "team", "salary"};
  Table rows = payroll();
  rows[200][2] = "Legal";
  rows[241][3] = "4321.50";
  EXPECT_EQ(findings_in(names, rows),
            (Lines{"4321.50: review dependency 4100.50", "Legal: review dependency Sales"}));
  const double amid_the_year = suspicion_of(names, rows, 2, 200);
  EXPECT_LT(suspicion_of(names, rows, 3, 241), amid_the_year);
  rows = payroll();
  rows[440][2] = "Legal";
  EXPECT_EQ(findings_in(names, rows), Lines{"Legal: review dependency Sales"});
  EXPECT_LT(suspicion_of(names, rows, 2, 440), amid_the_year);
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

// Its value once every suggestion is taken.
Cell suggested(const repair::Repairs& repairs, size_t column, repair::Row row) {
  const repair::Finding* finding = repairs.finding(column, row);
  return finding != nullptr && finding->suggestion ? *finding->suggestion
                                                   : repairs.columns()[column].cell(row);
}

TEST(Repair, RestoresARedundantTableInAnyOrderOfRows) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    std::mt19937 random(seed);
    const Table clean = shops(random);
    EXPECT_EQ(findings_in(shop_columns, clean), Lines{});
    Table dirty = spoiled(clean, random);
    const repair::Examination examination(columns_of(shop_columns, dirty));
    for (repair::Row row = 0; row < clean.size(); ++row) {
      for (size_t column = 0; column < shop_columns.size(); ++column) {
        // A stand-in is cleared first, and filled by the next examination.
        if (dirty[row][column] == "N/A") continue;
        ASSERT_EQ(suggested(examination.repairs(), column, row), clean[row][column])
            << "seed " << seed << ", row " << row << ", column " << column;
        const repair::Finding* finding = examination.repairs().finding(column, row);
        if (finding != nullptr && finding->action == repair::Action::replace) {
          EXPECT_NE(finding->basis, repair::Basis::guess);
          EXPECT_GE(finding->confidence, 0.99);
        }
      }
    }
    const Lines findings = findings_in(shop_columns, dirty);
    std::shuffle(dirty.begin(), dirty.end(), random);
    EXPECT_EQ(findings_in(shop_columns, dirty), findings) << "seed " << seed;
  }
}

std::string told(const repair::Repairs& repairs, size_t column, repair::Row row) {
  const repair::Finding* found = repairs.finding(column, row);
  const Cell value = repairs.columns()[column].cell(row);
  if (found == nullptr) return std::string(value);
  return fmt::format("{}: {} {} {}", value, name_of(found->action), found->suggestion.value_or("-"),
                     found->confidence);
}

TEST(Repair, AModelGivesEachBatchWhatTheFitGaveItsRows) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    std::mt19937 random(seed);
    const Table dirty = spoiled(shops(random), random);
    const repair::Examination examination(columns_of(shop_columns, dirty));
    repair::Model stored;
    for (const repair::Correction& correction : examination.model().corrections())
      stored.add(correction);
    for (size_t first = 0, size = 0; first < dirty.size(); first += size) {
      size = std::min<size_t>(1 + random() % 40, dirty.size() - first);
      const std::span rows = std::span(dirty).subspan(first, size);
      const repair::Repairs batch(columns_of(shop_columns, {rows.begin(), rows.end()}), stored);
      for (repair::Row row = 0; row < size; ++row) {
        for (size_t column = 0; column < shop_columns.size(); ++column) {
          ASSERT_EQ(told(batch, column, row), told(examination.repairs(), column, first + row));
        }
      }
    }
  }
}

TEST(Repair, AModelAppliesToRowsThatItNeverSaw) {
  const Lines names = {"town", "region", "day", "weight"};
  Table rows;
  for (int row = 0; row < 300; ++row) {
    rows.push_back({fmt::format("town {}", row % 30), fmt::format("region {}", row % 10),
                    fmt::format("2024-03-{:02}", 1 + row % 23),
                    fmt::format("{} kg", 10 + row % 7)});
  }
  const repair::Examination examination(columns_of(names, rows));
  const repair::Repairs later(columns_of(names, {{" town 3", "region 8", "30 Apr 2024", "99 kg"}}),
                              examination.model());
  EXPECT_EQ(later.columns()[0].cell(0), "town 3");
  EXPECT_EQ(later.columns()[1].cell(0), "region 8");
  EXPECT_EQ(later.columns()[2].cell(0), "2024-04-30");
  EXPECT_EQ(later.columns()[3].cell(0), "99");
}

TEST(Repair, AValidValueIsNeverReplacedForBeingRare) {
  for (const bool with_words : {true, false}) {
    const Lines landforms = {"Granite boulder", "Chalk cliff", "Slate quarry"};
    EXPECT_EQ(replacements(findings_among(landforms, {"Granite boulders"}, with_words)), Lines{});
    EXPECT_EQ(
        replacements(findings_among({"REV", "OPEN", "SHUT"}, {"REV2", "REVB", "RXV"}, with_words)),
        Lines{});
    EXPECT_EQ(replacements(findings_among({"5 oz bag", "2 lb bag"}, {".5 oz bag"}, with_words)),
              Lines{});
    EXPECT_EQ(replacements(findings_among({"Mill Brewery", "Open"}, {"Mill Brewer's"}, with_words)),
              Lines{});
    // These two are in no list.
    EXPECT_EQ(replacements(findings_among({"Boulder", "Granite"}, {"Moulder"}, with_words)),
              Lines{});
    Table jobs;
    for (int job = 0; job < 300; ++job)
      jobs.push_back({fmt::format("Repair the fence near station {}", job)});
    jobs[8][0] = "Paint the wall behind the stanion gate";
    jobs[7][0] = "Paint the wall stating gate 7";
    EXPECT_EQ(replacements(findings_in({"job"}, jobs, with_words)), Lines{});
  }
}

TEST(Repair, CaseTellsSymbolsApart) {
  EXPECT_EQ(findings_among({"Hz", "mV", "dB"}, {"MV"}), Lines{"MV: review case mV"});
  EXPECT_EQ(findings_among({"SI", "Fe", "Zn"}, {"Si"}), Lines{"Si: review case SI"});
  EXPECT_EQ(replacements(findings_among({"RR", "Rr", "TT"}, {})), Lines{});
  EXPECT_EQ(findings_among({"BOX", "BAG"}, {"box"}), Lines{"box: replace case BOX"});
}

TEST(Repair, AnAccentThatWasTypedStays) {
  EXPECT_EQ(replacements(findings_among({"marche", "côte", "où"}, {"marché", "côté", "ou"})),
            Lines{});
  EXPECT_EQ(findings_among({"crème", "beurre"}, {"creme"}), Lines{"creme: replace case crème"});
}

TEST(Repair, PunctuationMayMakeAnotherWord) {
  EXPECT_EQ(replacements(findings_among({"opengate", "index", "a <> b"},
                                        {"open gate", "_index", ".index", "a <-> b"})),
            Lines{});
  EXPECT_EQ(findings_among({"Mill Co", "Forge"}, {"Mill Co."}),
            Lines{"Mill Co.: replace spelling Mill Co"});
}

TEST(Repair, AWordThatNoListHasMayExist) {
  EXPECT_EQ(replacements(findings_among({"pentane", "LFPG", "toluol"}, {"pentene", "LFPB"}, false)),
            Lines{});
  Table towns(200, {"Bloomsberg"});
  towns.insert(towns.end(), 200, {"Harrisville"});
  towns.insert(towns.end(), {{"Bloomsburg"}, {"Harisville"}, {"Harrisvqlle"}});
  EXPECT_EQ(replacements(findings_in({"city"}, towns)),
            Lines{"Harrisvqlle: replace spelling Harrisville"});
}

TEST(Repair, ALoneWordIsMendedOnlyBesideOtherSlips) {
  const Lines usual = {"Marlington", "Quarry", "tgarner"};
  EXPECT_EQ(findings_among(usual, {"Marlingston"}),
            Lines{"Marlingston: review spelling Marlington"});
  EXPECT_EQ(replacements(findings_among(usual, {"pgarner"})), Lines{});
  EXPECT_EQ(findings_among(usual, {"Marlingston", "Marlinqgton"}),
            (Lines{"Marlingston: replace spelling Marlington",
                   "Marlinqgton: replace spelling Marlington"}));
}

// "tilsno" is two slips from "wilson", but one from a name that the column happens to lack.
TEST(Repair, TwoSlipsInANameAreOnlyAGuess) {
  Table rows;
  for (const char* name : {"wilson", "anderson", "thompson", "martinez", "robinson", "campbell"})
    rows.insert(rows.end(), 2000, {name});
  for (const char* slip : {"andesron", "thmopson", "martniez", "robnison", "camblpel", "tilsno"})
    rows.push_back({slip});
  EXPECT_EQ(replacements(findings_in({"surname"}, rows)),
            (Lines{"andesron: replace spelling anderson", "martniez: replace spelling martinez",
                   "robnison: replace spelling robinson", "thmopson: replace spelling thompson"}));
}

TEST(Repair, ANameThatMayBeAnotherIsLeftForReview) {
  Table rows;
  for (const char* name : {"Gill", "Anderson", "Thompson", "Martinez", "Robinson", "Erickson"})
    rows.insert(rows.end(), 500, {name});
  // The last are as near to McGill, and another spelling.
  for (const char* slip : {"Andesron", "Thmopson", "Martniez", "Robnison", "Mgill", "Erikkson"})
    rows.push_back({slip});
  const Lines findings = findings_in({"surname"}, rows);
  EXPECT_EQ(replacements(findings).size(), 4);
  EXPECT_EQ(std::ranges::count(findings, "Mgill: review spelling Gill"), 1);
  EXPECT_EQ(std::ranges::count(findings, "Erikkson: review spelling Erickson"), 1);
}

TEST(Repair, ANameWithAnotherEndingIsAnotherName) {
  Table rows;
  for (const char* name : {"Sergio", "Anthony", "Margaret", "Patricia", "Jennifer"})
    rows.insert(rows.end(), 500, {name});
  for (const char* rare : {"Anhtony", "Magraret", "Patrciia", "Jennfier", "Sergej"})
    rows.push_back({rare});
  const Lines findings = findings_in({"first_name"}, rows);
  EXPECT_EQ(std::ranges::count(findings, "Sergej: replace spelling Sergio"), 0);
  EXPECT_EQ(std::ranges::count(findings, "Anhtony: replace spelling Anthony"), 1);
}

TEST(Repair, NamesOfAnotherLanguageAreNotJudgedByTheirLetters) {
  Table rows;
  for (const char* name : {"Virtanen", "Korhonen", "Nieminen", "Koskinen", "Heikkinen"})
    rows.insert(rows.end(), 500, {name});
  for (const char* rare : {"Korh0nen", "Niem1nen", "Kosk1nen", "Viitanen"}) rows.push_back({rare});
  const Lines findings = findings_in({"surname"}, rows);
  EXPECT_EQ(replacements(findings).size(), 3);
  EXPECT_EQ(std::ranges::count(findings, "Viitanen: review spelling Virtanen"), 1);
}

TEST(Repair, ASlipMayBeForAValueWithAnotherLabel) {
  const Lines usual = {"Engineer I", "Engineer II", "Analyst", "Manager"};
  Table rows;
  for (const std::string& title : usual) rows.insert(rows.end(), 400, {title});
  for (const char* slip : {"EngineerII", "Mangaer", "Anlayst", "Analsyt"}) rows.push_back({slip});
  EXPECT_EQ(replacements(findings_in({"job_title"}, rows)),
            (Lines{"Analsyt: replace spelling Analyst", "Anlayst: replace spelling Analyst",
                   "Mangaer: replace spelling Manager"}));
}

TEST(Repair, CaseMayCarryMeaning) {
  EXPECT_EQ(findings_among({"HH:mm:ss", "dd.MM.yy"}, {"hh:mm:ss"}),
            Lines{"hh:mm:ss: review case HH:mm:ss"});
  EXPECT_EQ(replacements(findings_among({"RR", "Rr"}, {"rr"})), Lines{});
  EXPECT_EQ(replacements(findings_among({"mW", "kN", "km"}, {"MW"})), Lines{});
  Table rows(60, {"sunshine"});
  rows.insert(rows.end(), {{"Sunshine"}, {"sunshine "}});
  EXPECT_EQ(replacements(findings_in({"user_password"}, rows)), Lines{});
  EXPECT_EQ(replacements(findings_in({"weather"}, rows)).size(), 2);
}

TEST(Repair, NullMayBeAnEntryInAListOfWords) {
  Table rows = {{"null"}};
  for (const std::string stem : {"re", "un", "de", "pre", "over", "out"}) {
    for (const char* verb : {"load", "set", "lock", "pack", "code", "mount"})
      rows.push_back({stem + verb});
  }
  EXPECT_EQ(findings_in({"term"}, rows), Lines{"null: review stand_in "});
  rows[0] = {"NULL"};
  EXPECT_EQ(findings_in({"term"}, rows), Lines{"NULL: replace stand_in "});
}

TEST(Repair, AnEscapeThatIsSpokenOfStays) {
  EXPECT_EQ(findings_among({"Open"}, {R"(Type "\'" here)", R"(Ann\'s)"}),
            Lines{R"(Ann\'s: replace artefact Ann's)"});
}

TEST(Repair, ALoneExceptionIsAProblemOnlyAmongErrors) {
  const Lines regions = {"Highland", "Lowland", "Seaboard", "Midwest", "Plateau"};
  Table rows;
  for (int town = 0; town < 30; ++town)
    rows.insert(rows.end(), 20, {fmt::format("town {}", town), regions[town % 5]});
  rows[0][1] = "Plateau";
  const auto is_listed = [&] {
    return std::ranges::count(problems_in({"town", "area"}, rows),
                              R"(1 at odds with town "Plateau" -> "Highland")") > 0;
  };
  EXPECT_EQ(findings_in({"town", "area"}, rows), Lines{"Plateau: review dependency Highland"});
  EXPECT_FALSE(is_listed());
  rows[40][1] = "Seabqard";
  EXPECT_TRUE(is_listed());
}

TEST(Repair, ACoinedNameIsNoMisspelling) {
  Table jobs;
  for (int job = 0; job < 300; ++job)
    jobs.push_back({fmt::format("Repair the fence near station {}", job)});
  jobs[7][0] = "Paint the wall behind xstation gate";
  jobs[8][0] = "Paint the QFence gate";
  jobs[9][0] = "Paint the Statn wall behind the Repar gate";
  EXPECT_EQ(replacements(findings_in({"job"}, jobs)), Lines{});
}

TEST(Repair, ANameMayEndInAValueOfAnotherColumn) {
  std::vector<Column> columns;
  const Lines lands = {"Norway", "Peru", "Japan"};
  const Lines firms = {"Radio Norway", "Bank of Peru", "Rail Japan", "Team Japan"};
  columns.push_back(column_of("company", 400, [&](size_t row) {
    return row < firms.size() ? firms[row]
                              : fmt::format("{} Trading Ltd", lands[row % 3].substr(0, 3));
  }));
  columns.push_back(column_of(
      "country", 400, [&](size_t row) { return row < firms.size() ? "" : lands[row / 9 % 3]; }));
  size_t suspects = 0;
  repair::Examination(std::move(columns))
      .repairs()
      .for_each_suspect(0, [&](const repair::Suspect& suspect) {
        ++suspects;
        EXPECT_EQ(suspect.finding.action, repair::Action::review);
      });
  EXPECT_EQ(suspects, firms.size());
}

TEST(Repair, LeavesProgramsAndSignsAsTheyAre) {
  EXPECT_EQ(replacements(findings_among({"n = 0", "stop()", "go(n);"},
                                        {"  n = 0", R"(say(\"hi\"))", "t = '&lt;'"})),
            Lines{});
  EXPECT_EQ(findings_among({"<p>One"}, {"1 &lt; 2"}), Lines{});
  EXPECT_EQ(replacements(findings_among({"<", ">=", "&&", "*"}, {"?", "#", "-"})), Lines{});
}

TEST(Repair, KeepsWhatMayBeMillionsOrNotDetected) {
  EXPECT_EQ(findings_among({"3m", "25m"}, {}), Lines{});
  EXPECT_EQ(findings_among({"3", "25"}, {"4m", "9m"}),
            (Lines{"4m: review unit -", "9m: review unit -"}));
  EXPECT_EQ(replacements(findings_among({"0.25", "1.75"}, {"ND"})), Lines{});
}

TEST(Repair, AWordListMakesAMisspellingSure) {
  Table jobs;
  for (int job = 0; job < 300; ++job)
    jobs.push_back({fmt::format("Repair the fence near station {}", job)});
  jobs[7][0] = "Paint the wall behind statqon gate";
  EXPECT_EQ(findings_in({"job"}, jobs), Lines{"Paint the wall behind statqon gate: replace "
                                              "spelling Paint the wall behind station gate"});
  EXPECT_EQ(replacements(findings_in({"job"}, jobs, false)), Lines{});
}

TEST(Repair, ASlipInAFirstLetterKeepsTheCapital) {
  Table jobs;
  for (int job = 0; job < 300; ++job)
    jobs.push_back({fmt::format("Repair the fence near Granite station {}", job)});
  jobs[7][0] = "Paint the qranite wall";
  jobs[8][0] = "Paint the xtation gate";
  jobs[9][0] = "Paint the graqite gate";
  EXPECT_EQ(findings_in({"job"}, jobs),
            (Lines{"Paint the graqite gate: replace spelling Paint the granite gate",
                   "Paint the qranite wall: replace spelling Paint the Granite wall",
                   "Paint the xtation gate: replace spelling Paint the station gate"}));
}

TEST(Repair, VariantsThatGoWithAnotherColumnAreMeant) {
  Table rows;
  for (int row = 0; row < 600; ++row) {
    const std::string test = fmt::format("assay {}", row % 12);
    rows.push_back({row < 12 ? "annex" : "main", test,
                    fmt::format("{}-{}", row < 12 ? "lbrx" : "lbry", row % 12)});
  }
  EXPECT_EQ(findings_in({"site", "test", "series"}, rows), Lines{});
}

TEST(Repair, UndoesEscapesButNotInMarkup) {
  EXPECT_EQ(
      findings_among({"Open"}, {"Salt &amp;amp; Co", "Caf&eacute; &#39;9", "O''Neil",
                                R"(the ""Ark"" inn)", "5'' nail", "Q&A; more"}),
      (Lines{"Caf&eacute; &#39;9: replace artefact Café '9", "O''Neil: replace artefact O'Neil",
             "Salt &amp;amp; Co: replace artefact Salt & Co",
             R"(the ""Ark"" inn: replace artefact the "Ark" inn)"}));
  EXPECT_EQ(findings_among({"<p>One</p>"}, {"1 &lt; 2"}), Lines{});
}

TEST(Repair, FindsJunkInAndAfterValues) {
  EXPECT_EQ(findings_among({"Open", "Closed"}, {"Mill;", "Forge;", "Dairy;", "Tan#nery"}),
            (Lines{"Dairy;: review artefact Dairy", "Forge;: review artefact Forge",
                   "Mill;: review artefact Mill", "Tan#nery: review stray_character Tannery"}));
}

TEST(Repair, FindsLinesThatAreNoRecordsAndManyCopies) {
  const Lines names = {"code", "place", "cases", "seen"};
  Table rows;
  for (int row = 0; row < 400; ++row) {
    rows.push_back({std::to_string(5000 + row * 7), fmt::format("Place {}", row),
                    std::to_string(row * 13 % 97), fmt::format("2021-05-{:02}", 1 + row % 28)});
  }
  Table with_junk = rows;
  with_junk.push_back({"*****", "", "", ""});
  with_junk.push_back(names);
  EXPECT_EQ(problems_in(names, with_junk), Lines{R"(2 lines that are no records "*****")"});
  rows.insert(rows.end(), 500, Lines(rows[3]));
  EXPECT_EQ(problems_in(names, rows), Lines{R"(500 duplicate rows "Place 3")"});
}

TEST(Repair, BlamesTheCodesThatLostTheirZero) {
  Table rows;
  for (int row = 0; row < 300; ++row) rows.push_back({std::to_string(20000 + row * 97)});
  rows.push_back({"04417"});
  rows.push_back({"4420"});
  EXPECT_EQ(findings_in({"district_code"}, rows), Lines{"4420: review illegal 04420"});
}

TEST(Repair, ShowsWhereALongValueChanges) {
  Table rows(90, {"NORTHERNWAREHOUSING LTD"});
  rows.push_back({"NORTHERNWAREHOUSING LTD."});
  EXPECT_EQ(problems_in({"firm"}, rows), Lines{R"(1 misspellings "...LTD." -> "...LTD")"});
}

TEST(Repair, LeavesTheSecondPortlandAlone) {
  Table rows;
  for (int town = 0; town < 30; ++town) {
    rows.insert(rows.end(), 20, {fmt::format("town {}", town), fmt::format("region {}", town / 3)});
  }
  rows.insert(rows.end(), 5, {"town 0", "region 7"});
  EXPECT_EQ(findings_in({"town", "region"}, rows), Lines{});
}

TEST(Repair, DoubtsExceptionsLessWhenTheyAgree) {
  Table rows;
  for (int town = 0; town < 30; ++town) {
    rows.insert(rows.end(), 20, {fmt::format("town {}", town), fmt::format("region {}", town / 3)});
  }
  rows.push_back({"town 0", "region 7"});
  EXPECT_EQ(findings_in({"town", "region"}, rows), Lines{"region 7: review dependency region 0"});
  const double alone = suspicion_of({"town", "region"}, rows, 1, 600);
  rows.push_back({"town 0", "region 7"});
  EXPECT_LT(suspicion_of({"town", "region"}, rows, 1, 600), alone);
}

TEST(Repair, NamesTheColumnsThatDuplicatesDifferIn) {
  Table rows;
  for (int row = 0; row < 100; ++row) {
    const int owner = row % 90;
    rows.push_back({fmt::format("P{}", 1000 + row), fmt::format("owner {}", owner),
                    fmt::format("o{}@example.com", owner), fmt::format("ABC{}", 100 + row)});
  }
  EXPECT_EQ(
      ExaminedRows({"permit_no", "name", "email", "plate"}, rows).problems().at(0).description,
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
  EXPECT_TRUE(has(found, "150: review conflict 100"));
  EXPECT_TRUE(has(found, "407: review conflict 107"));
  // Shops may differ just so, and only the user can say that these are reports.
  EXPECT_EQ(replacements(found), Lines{});
  const repair::Examination examination(columns_of({"shop", "part", "weight"}, reports()),
                                        {.reported_by = 0});
  EXPECT_EQ(examination.repairs().columns()[2].cell(7 * 5 + 3), "107");
}

}  // namespace
}  // namespace rinse::test
