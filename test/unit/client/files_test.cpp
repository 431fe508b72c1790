#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "client/files/zip.h"
#include "client/workbooks/cell_text.h"
#include "client/workbooks/text_numbers.h"
#include "unit/client/reading.h"

namespace rinse::test {
namespace {

using namespace std::string_literals;
using client::FileOptions;
using Fields = std::vector<std::string>;

// As "a|b / 1|2 +extra ! kind:line", or the failure.
std::string read(std::string_view file, const FileOptions& options = {}) {
  const Reading reading(file, options);
  if (!reading.failure.empty()) return reading.failure;
  std::string text = fmt::format("{}", fmt::join(reading.columns, "|"));
  for (size_t i = 0; i < reading.rows.size(); ++i) {
    text += fmt::format(" / {}", fmt::join(reading.rows[i], "|"));
    if (!reading.extras[i].empty()) text += " +" + reading.extras[i];
  }
  for (const client::Message& message : reading.messages) {
    text += fmt::format(" ! {}:{}", message.kind, fmt::join(message.lines.first_lines, ","));
  }
  return text;
}

template <typename Value, typename Given>
FileOptions with(Value FileOptions::*option, Given value) {
  FileOptions options;
  options.*option = value;
  return options;
}

#define EXPECT_REFUSED(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

TEST(Files, AStrayCharacterCostsNoOtherRow) {
  EXPECT_EQ(read("id,a,b\n1,x\r,y\n2,p,q\rr\n"), "id|a|b / 1|x\r|y / 2|p|q\rr ! stray_break:2,3");
  EXPECT_EQ(read("id,a\r1,x\ny\r2,z\r3,w\r"), "id|a / 1|x\ny / 2|z / 3|w ! stray_break:2");
  EXPECT_EQ(read("id,a\n1,x\n2,y\0\n3,z\n"s), "id|a / 1|x / 2|y / 3|z ! nul:3");
  EXPECT_EQ(read("id,a,b\n1,\"x,y\n2,p,q\n"), "id|a|b / 1|\"x|y / 2|p|q ! stray_quote:2");
  EXPECT_EQ(read("id,a,b\n1,\"x,\"y, z\"\n2,\"p\",q\n"),
            "id|a|b / 1|\"x|y, z / 2|p|q ! stray_quote:2");
  EXPECT_EQ(read("id,a,b\n1,\",x\n2,\",y\n"), "id|a|b / 1|\"|x / 2|\"|y ! stray_quote:2,3");
  EXPECT_EQ(read("id,a,b\n1,\"x,y\n2,p,q\n3,5\",r\n"),
            "id|a|b / 1|\"x|y / 2|p|q / 3|5\"|r ! stray_quote:2,4");
}

TEST(Files, LineEndsMayBeMixed) {
  for (const char* file :
       {"id,a\r\r\n1,x\r\r\n2,y", "id,a\n\r1,x\n\r2,y\n\r", "id,a\r1,x\n2,y\r\n\x1A"}) {
    EXPECT_EQ(read(file), "id|a / 1|x / 2|y") << file;
  }
}

TEST(Files, TheStandardWinsWhereItIsLikely) {
  EXPECT_EQ(read("id,a\n1,\"5 Elm St\nBath, UK\"\n"), "id|a / 1|5 Elm St\nBath, UK");
  EXPECT_EQ(read("id,a\n1,\"x\ny,z\"\n"), "id|a / 1|x\ny,z ! hidden_rows:2");
  EXPECT_EQ(read("id,a,b\n1,\",x\n2,\",y\n", with(&FileOptions::quote, '"')),
            "id|a|b / 1|,x\n2,|y ! hidden_rows:2");
}

TEST(Files, MarksMisshapenRows) {
  EXPECT_EQ(read("id,a,b\n1,2,x\n3,4,500,\n5,6,\n"),
            "id|a|b / 1|2|x / 3|4|500 +, / 5|6| ! too_long:3");
  EXPECT_EQ(read("id,a\n1,x,\n2,y,\n3,z,,\n"), "id|a / 1|x / 2|y / 3|z +, ! too_long:4");
  EXPECT_EQ(read("id,a\n1,\"x\"\n2,\"y"),
            "id|a / 1|x / 2|\"y +(the file ends inside quotes) ! cut:3");
  EXPECT_EQ(Reading("id,a,b\n1,2,3\n4\n").missing, (std::vector<size_t>{0, 2}));
  EXPECT_EQ(Reading("id,a,b\n1,2\n3,4\n5,6\n").missing, (std::vector<size_t>{0, 0, 0}));
}

TEST(Files, TheQuoteIsFoundOrSet) {
  EXPECT_EQ(read("'id','a'\n1,'O''Hara, Al'\n"), "id|a / 1|O'Hara, Al ! quote:");
  EXPECT_EQ(read("id,a\n'007,x\n'008,y\n"), "id|a / '007|x / '008|y");
  EXPECT_EQ(read("id,a\n1,~x,\"y~\n", with(&FileOptions::quote, '~')), "id|a / 1|x,\"y");
  EXPECT_EQ(read("id,a\n1,\"x\"\n", with(&FileOptions::quote, client::no_quote)), "id|a / 1|\"x\"");
}

TEST(Files, AFirstRowOfDataIsNoHeader) {
  for (const char* file :
       {"02.05.2022;Rent;;\n03.05.2022;Gas;;\nnote;x;;\n04.05.2022;Tax;;\n",
        "Al,34\nJo,51\nMo,8\nEd,70\n", "Al,yes\nJo,yes\nMo,no\nEd,yes\n",
        "AB-1001,x\nAB-1002,y\nAB-1003,z\nAB-1004,w\n", "1.5,a\n2.5,b,c\n3.5,d,e\n4.5,f,g\n",
        "1,Al,Email\n2,Jo,Phone\n3,Mo,Email\n4,Ed,Email\n", "1,City\n2,Farm\n3,Port\n4,Town\n",
        "Al,12 Main St\nJo,5 Oak Ave\nMo,77 Elm Rd\nEd,8 High St\n"}) {
    EXPECT_EQ(Reading(file).rows.size(), 4) << file;
  }
  EXPECT_EQ(read("id,0.5,2.5\n1,0.2,0.3\n2,0.1,0.4\n"), "id|0.5|2.5 / 1|0.2|0.3 / 2|0.1|0.4");
  EXPECT_EQ(read("Al,Ring 5\nJo,Weg 12\n"), "Al|Ring 5 / Jo|Weg 12 ! header:1");
  EXPECT_EQ(read("age,0-4,65+\nN,1,2\nS,3,4\n"), "age|0-4|65+ / N|1|2 / S|3|4");
  EXPECT_EQ(read("who,Tea\nAl,Tea\nJo,\nMo,Tea\n"), "who|Tea / Al|Tea / Jo| / Mo|Tea");
  EXPECT_EQ(read("q1,q2\na1,b2\na2,b3\n"), "q1|q2 / a1|b2 / a2|b3");
  EXPECT_EQ(read("size,1,2,3\nS,4,6,5\nM,9,7,8\n"), "size|1|2|3 / S|4|6|5 / M|9|7|8 ! header:1");
}

TEST(Files, AFirstRowOfWordsIsNotLostInSilence) {
  for (const char* file : {"Ann Lee,Boston\nBo Kim,Denver\nCy Ross,Boston\nDi Fox,Austin\n",
                           "Ann Lee,Reno\nBo Kim,Denver\nCy Lee,Boston\nDi Fox,Austin\n",
                           "Boston,MA\nDenver,CO\nAustin,TX\nReno,NV\n",
                           "Lee, Ann;Oslo\nKim, Bo;Bern\nRoss, Cy;Graz\nFox, Di;Linz\n",
                           "Ann,N/A,red\nBo,34,red\nCy,51,tan\nDi,8,red\n"}) {
    EXPECT_EQ(Reading(file).rows.size(), 4) << file;
  }
  // Nothing but a dictionary tells these two apart.
  EXPECT_EQ(read("Hans,Berlin\nUta,Bonn\n"), "Hans|Berlin / Uta|Bonn ! header:1");
  EXPECT_EQ(read("Vorname,Stadt\nUta,Bonn\n"), "Vorname|Stadt / Uta|Bonn ! header:1");

  std::string birds = "Species,Island\n";
  for (int i = 0; i < 15; ++i) birds += "Adelie,Dream\nGentoo,Biscoe\n";
  for (const std::string& file :
       {birds, "vorname,stadt\nUta,Bonn\nJan,Kiel\n"s, "Town,State\nReno,NV\nTroy,NY\nOrem,UT\n"s,
        "Job Title,Team\nHead Cook,Kitchen\nNight Porter,Door\n"s,
        "Region,NA\nNorth,1\nWest,2\n"s}) {
    EXPECT_EQ(read(file).find('!'), std::string::npos) << file;
  }
}

TEST(Files, WiderRowsDoNotDisplaceTheHeader) {
  std::string file = "key,tree\nk,ash\nl,yew\n";
  for (int i = 0; i < 20; ++i) file += "m,oak,old\n";
  const Reading reading(file);
  EXPECT_EQ(reading.columns, (Fields{"key", "tree"}));
  EXPECT_EQ(reading.rows.size(), 22);
}

TEST(Files, AHeaderOfTwoRowsKeepsBoth) {
  EXPECT_EQ(read("Town,2021,,2022,\n,In,Out,In,Out\nBern,1,2,3,4\n"),
            "Town|2021 In|2021 Out|2022 In|2022 Out / Bern|1|2|3|4 ! header:1,2");
  EXPECT_EQ(read("Moves\n\n,a,a,b\n,x,y,x\nBern,1,2,3\n"),
            "column_1|a x|a y|b x / Bern|1|2|3 ! title:1 ! header:3,4");
  EXPECT_EQ(read("item,mass\n,kg\nA,1\nB,2\n"), "item|mass kg / A|1 / B|2 ! header:1,2");
  EXPECT_EQ(read("x,y\nNA,NA\n1,2\n3,4\n"), "x|y / NA|NA / 1|2 / 3|4");
  EXPECT_EQ(read("Made by,Al,,\na,b,c,d\n1,2,3,4\n5,6,7,8\n").substr(0, 9), "a|b|c|d /");
  EXPECT_EQ(read("mass,way\nkg,m\n1,2\n", with(&FileOptions::header_rows, 2)),
            "mass kg|way m / 1|2");
}

TEST(Files, DecodesToTheLastLetter) {
  EXPECT_EQ(read("id,a\n1,Hue", with(&FileOptions::encoding, "WINDOWS-1258")), "id|a / 1|Hue");
  EXPECT_REFUSED(read("id,a\n1,\xC3"), "line 2 has bytes");
  EXPECT_REFUSED(read("i\0d\0\n\0\x31\0\n\0"s), "NUL bytes throughout");
}

TEST(Files, RefusesOtherFormatsByName) {
  EXPECT_REFUSED(read("\xD0\xCF\x11\xE0\xA1\xB1"), ".xls");
  EXPECT_REFUSED(read("PAR1\x15\x04"), "Parquet");
  EXPECT_REFUSED(read("\uFEFF<?xml version=\"1.0\"?>\n<a/>"), "XML");
  EXPECT_REFUSED(read("\n<TABLE><tr><td>1"), "HTML");
  EXPECT_EQ(read("PAR1,<b>\nx,y\n"), "PAR1|<b> / x|y");
  EXPECT_EQ(read("[id],[a]\n1,x\n"), "[id]|[a] / 1|x");
}

TEST(Files, ReadsJsonHoweverItIsLaidOut) {
  const std::string first = R"({"n":1.50,"at":{"town":"Pécs"},"tags":[1e3,{"k":"\""},[]]})";
  const std::string second = R"({"ok":true,"n":null})";
  const std::string expected = R"(n|at.town|tags|ok / 1.50|Pécs|[1e3,{"k":"\""},[]] / |||true)";
  EXPECT_EQ(read(first + "\r\n\r\n" + second + "\r\n"), expected);
  EXPECT_EQ(read("[\n" + first + ",\n" + second + "\n]"), expected);
  EXPECT_EQ(read("{\n" + first.substr(1) + " " + second), expected);
  const std::string wrapped = R"({"more":[{"z":0}],"a":{"b":[)" + first + "," + second + "]}}";
  EXPECT_EQ(read(wrapped, with(&FileOptions::json_key, "a.b")), expected);
  EXPECT_REFUSED(read(wrapped), "! json_key:");
}

TEST(Files, LosesNothingOfOddJson) {
  EXPECT_EQ(read("{\"a\":1}\n{\"a\":2,\"b\n{\"a\":3}\n"),
            "a / 1 /  +{\"a\":2,\"b / 3 ! not_an_object:2");
  EXPECT_EQ(read(R"([{"a":1,"a":2,"row_id":"\u0000x"},[5]])"),
            "a|a_2|row_id_2 / 1|2|x / || +[5] ! not_an_object:1 ! nul:1");
  EXPECT_REFUSED(read("[{\"a\":1},\n{\"a\":"), "line 2 is not valid JSON");
  EXPECT_EQ(read(R"([{"a":NaN,"b":"\":NaN"},{"a": -Infinity,"b":[1,Infinity]}])"),
            R"(a|b / NaN|":NaN / -Infinity|[1,"Infinity"])");
  std::string many = "[{}";
  for (int i = 0; i < 30'000; ++i) many += R"(,{"a":-Infinity})";
  EXPECT_EQ(Reading(many + "]").rows.size(), 30'001);
  EXPECT_REFUSED(read("[[1,2],[3,4]]"), "has no objects");
  EXPECT_REFUSED(read(std::string(1000, '[')), "nested more than 64 deep");
}

// What Excel writes, and neither producer of the server's tests does.
TEST(Files, ReadsTheRarerFormsOfXlsx) {
  const auto links = [](std::initializer_list<const char*> types) {
    std::string xml;
    for (const char* type : types) {
      xml += fmt::format(R"(<Relationship Id="{0}" Type="x/{0}" Target="/xl/{1}.xml"/>)", type,
                         type == "officeDocument"s ? "workbook" : type);
    }
    return "<Relationships>" + xml + "</Relationships>";
  };
  client::ZipWriter zip;
  zip.add("_rels/.rels", links({"officeDocument"}));
  zip.add("xl/_rels/workbook.xml.rels", links({"worksheet", "sharedStrings"}));
  zip.add("xl/workbook.xml",
          R"(<workbook><sheets><sheet name="S" r:id="worksheet"/></sheets></workbook>)");
  zip.add("xl/sharedStrings.xml",
          R"(<sst><si><t>東京</t><rPh><t>トウキョウ</t></rPh></si><si><t/></si>
                                     <si><r><t>a_x000D_</t></r><r><rPr><b/></rPr><t> b</t></r></si></sst>)");
  zip.add("xl/worksheet.xml",
          R"(<x:worksheet><x:sheetData><x:row><x:c t="s"><x:v>0</x:v></x:c><x:c/>
    <x:c t="s"><x:v>1</x:v></x:c><x:c t="s"><x:v>2</x:v></x:c><x:c t="inlineStr"><x:is><x:t>in</x:t></x:is></x:c>
    <x:c t="str"><x:f>E1</x:f><x:v>in</x:v></x:c><x:c t="b"><x:f>1=1</x:f><x:v>1</x:v></x:c>
    </x:row></x:sheetData></x:worksheet>)");
  EXPECT_EQ(Reading(zip.finish(), with(&FileOptions::header_line, 0)).rows,
            (std::vector<Fields>{{"東京", "", "", "a\r b", "in", "in", "true"}}));
}

TEST(Files, ANumbersFormatSaysWhatItIs) {
  const auto shown = [](double number, const char* code) {
    return client::number_text(number, client::style_of({0, code}), false);
  };
  EXPECT_EQ(shown(45351, "[$-407]d\\. mmmm yyyy;@"), "2024-02-29");
  EXPECT_EQ(shown(59, "mmm-yy"), "1900-02-28");
  EXPECT_EQ(shown(1.25, "[h]:mm"), "30:00:00");
  EXPECT_EQ(shown(0.5 + 1.5 / 86400, "mm:ss.0"), "12:00:01.500");
  EXPECT_EQ(shown(3, "[Red]0.0 \"days\""), "3");
  EXPECT_EQ(shown(1e-7, "0.00E+00"), "0.0000001");
  EXPECT_EQ(shown(4111111111111111, "General"), "4111111111111111");
  EXPECT_EQ(shown(2134, "00000;@"), "02134");
  EXPECT_EQ(shown(12345678, R"(000\-00\-0000)"), "012-34-5678");
  EXPECT_EQ(shown(612345678, R"(0#" "##" "##" "##" "##)"), "06 12 34 56 78");
  EXPECT_EQ(shown(2134, R"([<=99999]00000;00000\-0000)"), "02134");
  EXPECT_EQ(shown(21341234, R"([<=99999]00000;00000\-0000)"), "02134-1234");
  EXPECT_EQ(shown(42, R"("No. "0000_))"), "0042");
  for (const char* code : {"#,##0", R"(#" "##0)", "00000.00", "0 \"kg\"", "0%", "0;(0)"})
    EXPECT_EQ(shown(1250, code), "1250") << code;
}

TEST(Files, ATypedNumberShowsItsDecimalPoint) {
  for (const char* text : {"1,5", "1.250,000 kg", "€ 0,125", "1250,125", "1.250.000"})
    EXPECT_TRUE(client::has_decimal_comma(text)) << text;
  for (const char* text :
       {"1,250", "1,250,000", "1,250.5", "1.2.2024", "rooms 1,2 and the hall", ","})
    EXPECT_FALSE(client::has_decimal_comma(text)) << text;
  EXPECT_EQ(client::with_plain_decimals("-12.125"), "-12.1250");
  for (const char* text : {"0.125", "1234.125", "1.25", "125"})
    EXPECT_EQ(client::with_plain_decimals(text), text);
}

TEST(Files, TypedNumbersDoNotLendTheirPointToText) {
  const auto among = [](std::initializer_list<double> typed, std::string text,
                        const char* other_text = "", std::optional<char> mark = {}) {
    client::TextNumbers numbers(mark);
    for (const double number : typed) numbers.note_number(0, number);
    numbers.note_text(0, other_text);
    numbers.note_text(0, text);
    numbers.settle(0, text);
    return text;
  };
  EXPECT_EQ(among({0.8, 2.5}, "1,250"), "1.2500");
  EXPECT_EQ(among({0.8, 2.5}, "-1,250 kg"), "-1.2500 kg");
  EXPECT_EQ(among({0.8, 2.5}, "1.250"), "1.250");
  EXPECT_EQ(among({900.5, 2400}, "1,250"), "1,250");
  EXPECT_EQ(among({900.5, 2400}, "€ 1.250"), "€ 1250");
  EXPECT_EQ(among({0.5, 2400}, "1,250"), "1,250 (1.25 or 1250?)");
  EXPECT_EQ(among({0.5, 2400}, "1,250", "7,5"), "1.2500");
  EXPECT_EQ(among({0.5, 2400}, "1,250", "1,000,000"), "1,250");
  EXPECT_EQ(among({0.8, 2.5}, "1,250", "", '.'), "1,250");
  // No point has been written, so nothing misleads.
  EXPECT_EQ(among({1, 2400}, "1,250"), "1,250");
  for (const char* text : {"0,125", "1,25", "1,250.5", "1.2.2024", "see page 1,250 of the book"})
    EXPECT_EQ(among({0.5, 2400}, text), text);
}

class RandomFiles : public testing::Test {
 protected:
  size_t below(size_t end) { return std::uniform_int_distribution<size_t>(0, end - 1)(random_); }
  template <typename Values>
  auto one_of(const Values& values) {
    return values[below(values.size())];
  }
  std::string text_of(const Fields& pieces) {
    std::string text = one_of(pieces);
    for (size_t i = below(4); i > 0; --i) text += one_of(pieces);
    return text;
  }

  std::mt19937 random_{1};
};

TEST_F(RandomFiles, WhatTheStandardWritesComesBack) {
  for (int trial = 0; trial < 1000; ++trial) {
    const std::string end = one_of(Fields{"\n", "\r\n", "\r"});
    std::string file = "id,a,b" + end;
    std::vector<Fields> rows(1 + below(8));
    for (Fields& row : rows) {
      row = {"k"};
      file += "k";
      while (row.size() < 3) {
        row.push_back(text_of({"", "x", "é", " ", ",", ";", "\"", "\\", "\n", "\r\n"}));
        file += ",\"";
        for (const char c : row.back()) file.append(c == '"' ? 2 : 1, c);
        file += '"';
      }
      file += end;
    }
    FileOptions options = with(&FileOptions::header_line, 1);
    options.delimiter = ',';
    const Reading doubting(file, options);
    ASSERT_TRUE(doubting.rows == rows || !doubting.messages.empty()) << file;
    options.quote = '"';
    ASSERT_EQ(Reading(file, options).rows, rows) << file;
  }
}

// Each line is a record, and some are spoilt. The sound ones come out as they went in, the spoilt
// ones are named, and the records are as many as the rows and the lines left out.
TEST_F(RandomFiles, RecordsInAreRowsOutPlusLinesReported) {
  for (int trial = 0; trial < 1000; ++trial) {
    const std::string delimiter = one_of(Fields{",", ";", "\t", "|"});
    const std::string end = one_of(Fields{"\n", "\r\n"});
    const size_t titles = below(2);
    std::string file =
        (titles > 0 ? "Stock list" + end : "") +
        fmt::format("{}", fmt::join(Fields{"id", "item", "count", "note"}, delimiter)) + end;
    const size_t records = 20 + below(20);
    std::vector<Fields> sound;
    std::set<uint64_t> spoilt;
    for (size_t i = 0; i < records; ++i) {
      Fields row = {fmt::format("K{}", i), text_of({"nut", "é"}), std::to_string(below(99)),
                    one_of(Fields{"", "new"})};
      const size_t fault = spoilt.size() < 4 ? below(40) : 99;
      std::string& field = row[1 + below(2)];
      if (fault == 0) field.insert(0, "\"");
      if (fault == 1) field = "\"";
      if (fault == 2) field += one_of(Fields{"\"", "\r", "\0"s, delimiter + "500"});
      if (fault == 3) row.resize(2);
      if (fault == 4) row = Fields(4);
      if (fault < 5) spoilt.insert(titles + i + 2);
      if (fault >= 5) sound.push_back(row);
      file += fmt::format("{}{}", fmt::join(row, delimiter), end);
    }

    const Reading reading(file);
    std::set<uint64_t> named;
    size_t left_out = 0;
    for (const client::Message& message : reading.messages) {
      named.insert(message.lines.first_lines.begin(), message.lines.first_lines.end());
      if (message.kind == "title" || message.kind == "empty_row") left_out += message.lines.count;
    }
    ASSERT_EQ(titles + records, reading.rows.size() + left_out) << file;
    ASSERT_TRUE(std::includes(named.begin(), named.end(), spoilt.begin(), spoilt.end())) << file;
    for (const Fields& row : sound) {
      ASSERT_EQ(std::count(reading.rows.begin(), reading.rows.end(), row), 1) << file;
    }
  }
}

}  // namespace
}  // namespace rinse::test
