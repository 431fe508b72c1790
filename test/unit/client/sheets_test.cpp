#include <gtest/gtest.h>

#include <random>

#include "client/sheets/cells/answer.h"
#include "client/sheets/cells/damage.h"
#include "client/sheets/cells/reference.h"

namespace rinse::client::sheets {
namespace {

using Pairs = std::vector<std::pair<const char*, const char*>>;

TEST(Sheets, AReferenceComesBackWholeOrNotAtAll) {
  std::mt19937 random(1);
  const auto text = [&] {
    std::string bytes(random() % 12, ' ');
    for (char& c : bytes) c = static_cast<char>(1 + random() % 255);
    return bytes;
  };
  for (int trial = 0; trial < 500; ++trial) {
    const Reference reference{Kind::pair, checksum(text()), checksum(text()),
                              text(),     text(),           text()};
    std::string word = text_of(reference);
    ASSERT_EQ(word.find_first_not_of("abcdefghijklmnopqrstuvwxyz234567"), std::string::npos);
    ASSERT_TRUE(reference_from(word) == reference);
    std::transform(word.begin(), word.end(), word.begin(), toupper);
    ASSERT_TRUE(reference_from(word) == reference);
    ASSERT_FALSE(reference_from(word.substr(0, random() % word.size())));
    ++word[random() % word.size()];
    ASSERT_FALSE(reference_from(word));
  }
}

TEST(Sheets, TakesAnswersAsTheyAreTyped) {
  for (const char* text : {"y", "Yes", " YES\u00A0", "yes.", "ok", "1", "TRUE", "WAHR", "“yes”"})
    EXPECT_EQ(word_of(text), Word::yes) << text;
  for (const char* text : {"", " ", "?", "-", "Skip"}) EXPECT_EQ(word_of(text), Word::none) << text;
  for (const char* text : {"yse", "yes?", "y|yes", "no, yes", "Boston", "2"})
    EXPECT_EQ(word_of(text), Word::unknown) << text;
  for (const auto& [cell, value] : Pairs{{" Reno ", "Reno"},
                                         {"\" 007\"", " 007"},
                                         {"„1-2“", "1-2"},
                                         {"'007", "007"},
                                         {"'=1", "=1"},
                                         {"'90s", "'90s"},
                                         {"\"Al\" or \"Jo\"", "\"Al\" or \"Jo\""},
                                         {"\"\"Al\"\"", "\"Al\""}}) {
    EXPECT_EQ(new_value_of(cell).text, value);
  }
}

TEST(Sheets, TellsDamageFromAnEdit) {
  for (const auto& [written, seen] : Pairs{{"02134", "2134"},
                                           {"+4930123", "4930123"},
                                           {"1.50", "1,5"},
                                           {"1234567890123456789", "1.23457E+18"},
                                           {"1234567890123456789", "1234567890123450000"},
                                           {"12E3", "1.20E+04"},
                                           {"12E3", "12000"},
                                           {"0.123456789012", "0.123456789"},
                                           {"(5)", "-5"},
                                           {"5%", "0.05"},
                                           {"1,250", "1250"},
                                           {"SEPT2", "2-Sep"},
                                           {"SEPT2", "2026-09-02"},
                                           {"1.5", "01. Mai"},
                                           {"1.5", "2026-05-01"},
                                           {"3-4", "4-Mar"},
                                           {"01/02/2024", "2/1/24"},
                                           {"2024-03-01", "01.03.2024"},
                                           {"2024-03-01", "45352"},
                                           {"4 March 2021", "2021-03-04"},
                                           {"2024-03-01 13:05:59", "3/1/2024 1:05 PM"},
                                           {"13:05", "1:05:00 PM"},
                                           {"true", "WAHR"},
                                           {" a  b\r\n", "a b"},
                                           {"=1+1", "'=1+1"},
                                           {"-x", "#NAME?"},
                                           {"O'Neil", "O’Neil"},
                                           {"Köln", "KÃ¶ln"},
                                           {"Łódź", "L?dz"},
                                           {"東京", "??"}}) {
    EXPECT_TRUE(may_be_damage(written, seen)) << written << " as " << seen;
  }
  for (const auto& [written, seen] : Pairs{{"2134", "2135"},
                                           {"150", "15"},
                                           {"-5", "5"},
                                           {"1.5", "1.6"},
                                           {"2024-03-01", "2024-03-02"},
                                           {"Chicgo", "Chicago"},
                                           {"boston", "Boston"},
                                           {"Koln", "Köln"},
                                           {"Köln", "Bonn"},
                                           {"Lee J", "Lee, J"},
                                           {"heavy", "15"},
                                           {"", "CO"},
                                           {"CO", ""},
                                           {"true", "FALSE"}}) {
    EXPECT_FALSE(may_be_damage(written, seen)) << written << " as " << seen;
  }
}

TEST(Sheets, DoubtsWhatASpreadsheetMayHaveMadeOfTheTyping) {
  const auto is_doubted = [](const char* typed, const char* neighbour, CellType type) {
    ColumnStyle style;
    style.note(neighbour);
    return !doubt_about(typed, type, style).empty();
  };
  for (const auto& [typed, neighbour] : Pairs{{"2134", "02139"},
                                              {"2134", "0213A"},
                                              {"4930123", "+4930999"},
                                              {"1.1", "2.10"},
                                              {"1.23457E+15", ""},
                                              {"1234567890123450", ""},
                                              {"2-Sep", ""},
                                              {"45350", "2024-02-31"},
                                              {"3/4/2024", "3/14/2024"},
                                              {"3/14/24", "3/14/24"},
                                              {"3/14/2024", "2024-03-41"},
                                              {"TRUE", "false"},
                                              {"?ód?", "Lodz"}}) {
    EXPECT_TRUE(is_doubted(typed, neighbour, CellType::unknown)) << typed;
    EXPECT_EQ(is_doubted(typed, neighbour, CellType::text), typed[0] == '?') << typed;
  }
  for (const auto& [typed, neighbour] : Pairs{{"99501", "02139"},
                                              {"02134", "02139"},
                                              {"15", "heavy"},
                                              {"12.5", "3.25"},
                                              {"2024-03-04", ""},
                                              {"3/14/2024", "3/41/2024"},
                                              {"May 5", ""},
                                              {"SÃO PAULO", ""},
                                              {"http://a.example/?q", ""}}) {
    EXPECT_FALSE(is_doubted(typed, neighbour, CellType::unknown)) << typed;
  }
  EXPECT_TRUE(is_doubted("0.05", "7%", CellType::number));
  EXPECT_TRUE(is_doubted("KÃ¶ln", "", CellType::text));
  const ColumnStyle typed_column{.is_text = false, .digits_of_codes = 5};
  EXPECT_TRUE(doubt_about("2134", CellType::number, typed_column).empty());
  EXPECT_TRUE(doubt_about("2024-03-14", CellType::number, typed_column).empty());
  EXPECT_FALSE(doubt_about("2024-03-04", CellType::number, typed_column).empty());
}

}  // namespace
}  // namespace rinse::client::sheets
