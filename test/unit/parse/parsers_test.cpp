#include <unicode/locid.h>

#include <algorithm>
#include <random>
#include <vector>

#include "core/base/ascii.h"
#include "core/format/format.h"
#include "core/parse/address.h"
#include "core/parse/citation.h"
#include "core/parse/find_values.h"
#include "core/parse/name.h"
#include "core/parse/name_words.h"
#include "core/parse/standardize.h"
#include "core/text/fold.h"
#include "core/text/utf8.h"
#include "unit/property.h"

namespace rinse::parse {
namespace {

using Texts = std::vector<std::string>;

class Dice {
 public:
  size_t below(size_t count) { return random_() % count; }
  std::string pick(const Texts& texts) { return texts[below(texts.size())]; }

  // The same change of letter case for a value and for its parts.
  void recase(std::string& value, Texts& parts) {
    const size_t choice = below(3);
    if (choice == 0) return;
    const auto change = choice == 1 ? ascii::to_upper : ascii::to_lower;
    std::transform(value.begin(), value.end(), value.begin(), change);
    for (std::string& part : parts) std::transform(part.begin(), part.end(), part.begin(), change);
  }

 private:
  std::mt19937 random_{2024};
};

std::string joined(const Texts& parts, const std::string& separator = " ") {
  std::string text;
  for (const std::string& part : parts) {
    if (!part.empty()) text += (text.empty() ? "" : separator) + part;
  }
  return text;
}

Texts parts_of(const Name& name) {
  return {name.title, name.given, name.middle, name.family, name.suffix, name.nickname};
}

Texts parts_of(const Address& at) {
  return {at.number, at.street, at.unit, at.po_box, at.city, at.state, at.zip};
}

// Each line is a value, then "=", then its parts with bars between.
template <typename Parse>
void expect_parts(const Parse& parse, const Texts& lines) {
  for (const std::string& line : lines) {
    const std::string value = line.substr(0, line.find(" = "));
    std::string found = value + " = ";
    for (const std::string& part : parts_of(parse(value))) found += part + '|';
    EXPECT_EQ(found, line + '|');
  }
}

auto in_language(std::string_view language) {
  return [language](std::string_view value) { return parse_name(value, name_customs(language)); };
}

TEST(ParseName, ReadsBackWhatIsPrinted) {
  Dice dice;
  for (int round = 0; round < 5000; ++round) {
    const std::string title = dice.pick({"", "", "Dr.", "Mrs", "Lt. Col.", "Rev"});
    const std::string given = dice.pick({"Ann", "José", "Wei", "Jean-Luc", "Priya", "Robert"});
    const std::string middle = dice.pick({"", "", "Q.", "T", "Marie"});
    const std::string family = dice.pick(
        {"Smith", "O'Neil", "van der Berg", "de la Cruz", "Ng", "Okafor-Diaz", "St. John"});
    const std::string suffix = dice.pick({"", "", "Jr.", "III", "PhD", "M.D."});
    const std::string nickname = dice.pick({"", "", "Red", "Big Al"});
    const std::string quoted =
        nickname.empty()
            ? ""
            : dice.pick({'"' + nickname + '"', '(' + nickname + ')', "“" + nickname + "”"});
    const std::string space = dice.pick({" ", "  ", "\u00A0", "\t"});
    const std::string first = joined({title, given, middle, quoted}, space);
    std::string value = dice.pick(
        {joined({first, family, suffix}, space), joined({first + space + family, suffix}, ", "),
         joined({family, first, suffix}, ", "), joined({family, suffix}) + "," + first});
    Texts parts = {title, given, middle, family, suffix, nickname};
    dice.recase(value, parts);
    ASSERT_EQ(parts_of(parse_name(value)), parts) << value;
  }
}

TEST(ParseName, SettlesWordsWithTwoMeanings) {
  expect_parts(in_language(""), {"Ma, Lena = |Lena||Ma||",
                                 "Yo-Yo Ma = |Yo-Yo||Ma||",
                                 "Lena Holm, MA = |Lena||Holm|MA|",
                                 "Anh Thi Do = |Anh|Thi|Do||",
                                 "JOHN SMITH DO = |JOHN||SMITH|DO|",
                                 "Holm, J. D. = |J.|D.|Holm||",
                                 "John Smith V = |John||Smith|V|",
                                 "Smith, John V = |John|V|Smith||",
                                 "Smith John A = |John|A|Smith||",
                                 "Van Jones = |Van||Jones||",
                                 "Major Holm = |Major||Holm||",
                                 "Major Ann Holm = Major|Ann||Holm||",
                                 "Ms Holm = Ms|||Holm||",
                                 "JR Holm = |JR||Holm||",
                                 "CONAN O BRIEN = |CONAN||O BRIEN||",
                                 "MARK O HOLM = |MARK|O|HOLM||",
                                 "WANG Xiaoming = |Xiaoming||WANG||",
                                 "Jack 'the Lad' O'Neil = |Jack||O'Neil||the Lad",
                                 "Mary Smith - Jones = |Mary||Smith-Jones||",
                                 "Juan Carlos Garcia Lopez = |Juan|Carlos|Garcia Lopez||",
                                 "Holm, RN, CCRN, Lena = |Lena||Holm|RN, CCRN|"});
}

TEST(ParseName, KnowsTheCustomsOfOtherPlaces) {
  expect_parts(
      in_language(""),
      {"山田 太郎 = |太郎||山田||", "김민수 = |민수||김||",
       "Иванов Иван Иванович = |Иван|Иванович|Иванов||",
       "Анна Ильинична Петрова = |Анна|Ильинична|Петрова||",
       "Олег Петрович Станкевич = |Олег|Петрович|Станкевич||",
       "Prof. Dr. rer. nat. Lena Holm = Prof. Dr. rer. nat.|Lena||Holm||",
       "Dipl.-Ing. Lena Holm = Dipl.-Ing.|Lena||Holm||", "Jan van 't Hof = |Jan||van 't Hof||",
       "Smith JA = |JA||Smith||", "Jack MA = |Jack||MA||", "Ann Holm née Ek = |Ann||Holm||née Ek",
       "Ann Holm, SHRM-CP = |Ann||Holm|SHRM-CP|", "Ann Holm 🌻 = |Ann||Holm||"});
  EXPECT_EQ(proper_case("JOSÉ ORTEGA Y GASSET, JOHN Y HOLM"), "José Ortega y Gasset, John Y Holm");
}

TEST(ParseName, SeesWhenTheFamilyNameIsFirst) {
  expect_parts(
      in_language(""),
      {"Соколов Глеб = |Глеб||Соколов||", "Глеб Соколов = |Глеб||Соколов||",
       "Орлова Марина = |Марина||Орлова||", "Марина Орлова = |Марина||Орлова||",
       "Орлов И.И. = |И.И.||Орлов||", "Orlov Sergei = |Sergei||Orlov||", "陈小雨 = |小雨||陈||",
       "欧阳雪 = |雪||欧阳||", "佐々木花子様 = 様|花子||佐々木||", "田中 = |||田中||",
       "남궁민수 = |민수||남궁||", "Kim Seo-yeon = |Seo-yeon||Kim||", "Kim Novak = |Kim||Novak||",
       "Zhang Wei = |Wei||Zhang||", "Feng Qian = |Feng||Qian||", "Wei Zhang = |Wei||Zhang||",
       "Trần Thị Lan = |Lan|Thị|Trần||", "Lan Tran = |Lan||Tran||",
       "Szabó Gábor = |Gábor||Szabó||"});
}

TEST(ParseName, TakesCapitalsForTheFamilyName) {
  expect_parts(in_language(""),
               {"DUPONT Jean-Marie = |Jean-Marie||DUPONT||",
                "DE LUCA Giovanni = |Giovanni||DE LUCA||", "LE GALL Marie = |Marie||LE GALL||",
                "GARCÍA LÓPEZ María = |María||GARCÍA LÓPEZ||", "Mme ROY Claire = Mme|Claire||ROY||",
                "Jean ROUX FABRE = |Jean||ROUX FABRE||", "MARY ANN Smith = |MARY|ANN|Smith||"});
}

TEST(ParseName, KnowsCouplesBirthNamesAndDegreesAbroad) {
  expect_parts(
      in_language(""),
      {"Herr und Frau Müller = Herr und Frau|||Müller||", "M. et Mme Dupont = M. et Mme|||Dupont||",
       "Anna Müller geb. Meier = |Anna||Müller||geb. Meier",
       "Müller geb. Meier, Anna = |Anna||Müller||geb. Meier", "Jan Novák, CSc. = |Jan||Novák|CSc.|",
       "Eva Roos, MdB = |Eva||Roos|MdB|", "José Ortega y Gasset = |José||Ortega y Gasset||"});
  for (const char* couple : {"Hans und Anna Müller", "Paul et Marie Roux", "Juan y María García"})
    EXPECT_EQ(parse_name(couple).fault, "it names several people") << couple;
}

TEST(ParseName, FollowsALanguage) {
  expect_parts(
      in_language("es"),
      {"Ana Puente Killian = |Ana||Puente Killian||", "Juan Carlos Soler = |Juan|Carlos|Soler||",
       "María del Carmen Roig de la Torre = |María|del Carmen|Roig de la Torre||",
       "D. Luis Martín Soler = D.|Luis||Martín Soler||", "D. Soler = |D.||Soler||"});
  expect_parts(in_language("pt"),
               {"João Pedro Costa dos Reis Lima = |João|Pedro|Costa dos Reis Lima||"});
  expect_parts(in_language("fr"), {"M. Jean Roux = M.|Jean||Roux||"});
  expect_parts(in_language("hu"), {"Bartos Béla = |Béla||Bartos||",
                                   "Dr. Kissné Bartos Éva = Dr.|Éva||Kissné Bartos||"});
  expect_parts(in_language("zh"),
               {"Qian Mei Ling = |Mei Ling||Qian||", "Meiling Wang = |Meiling||Wang||"});
  expect_parts(in_language("ja"),
               {"黒川直樹 = |直樹||黒川||", "Kurokawa Naoki = |Naoki||Kurokawa||"});
  expect_parts(in_language("ru"),
               {"Бах Богдан = |Богдан||Бах||", "Богдан Ковалёв = |Богдан||Ковалёв||"});
}

TEST(ParseName, KnowsTheTitlesOfOtherLanguages) {
  for (const std::string title :
       {"Doña", "Senhora", "Fru", "Paní", "Rouva", "Mevr.", "Sig.ra", "Г-жа"}) {
    EXPECT_EQ(parts_of(parse_name(title + " Eva Roos")), (Texts{title, "Eva", "", "Roos", "", ""}));
  }
  EXPECT_EQ(parse_name("Don Lee Smith").given, "Don");
}

TEST(ParseName, TellsLegalFormsFromInitials) {
  for (const char* value :
       {"Hierros Sur S.A.", "Hierros Sur, S.A. de C.V.", "Brandt Kabel AG", "Ek Fragt A/S",
        "Cores Ltda.", "Vetri Est S.p.A.", "Polder Kaas B.V.", "Bay Tile Co.", "Kivi Oy",
        "Drewno Sp. z o.o.", "ООО Берёзка", "青空運送株式会社"}) {
    EXPECT_EQ(parse_name(value).fault, "it names an organization") << value;
  }
  for (const char* value : {"Ana Maria Sá", "Maria de Sa", "Jose Lim Co", "Smith AB",
                            "Okafor, A.B.", "Van Dam, S.A."}) {
    EXPECT_EQ(parse_name(value).fault, "") << value;
  }
}

TEST(NameInLatinLetters, SpellsAsPeopleDo) {
  for (const auto& [name, latin] :
       std::vector<std::pair<std::string, std::string>>{{"Ольга Щукина", "olga shchukina"},
                                                        {"Νίκος Παππάς", "nikos pappas"},
                                                        {"陈小雨", "xiaoyu chen"},
                                                        {"박민수", "minsu park"},
                                                        {"José Núñez", "jose nunez"}}) {
    EXPECT_EQ(text::fold(name_in_latin_letters(name)), latin);
  }
}

TEST(Standardize, TakesNoStandInForACode) {
  EXPECT_EQ(standardize("N/A", Standard::country), std::nullopt);
  EXPECT_EQ(standardize("NA", Standard::country), "NA");
  EXPECT_EQ(standardize("n/d", Standard::us_state), std::nullopt);
  EXPECT_EQ(standardize("N.D.", Standard::us_state), "ND");
}

TEST(Standardize, KnowsBothCodesOfEveryCountry) {
  for (const char* const* code = icu::Locale::getISOCountries(); *code != nullptr; ++code) {
    EXPECT_EQ(standardize(*code, Standard::country), *code);
    EXPECT_EQ(standardize(icu::Locale("", *code).getISO3Country(), Standard::country), *code);
  }
}

TEST(Standardize, ReadsOfficialForms) {
  for (const auto& [name, code] : std::vector<std::pair<std::string, std::string>>{
           {"Bolivia, Plurinational State of", "BO"},
           {"Venezuela (Bolivarian Republic of)", "VE"},
           {"Federal Republic of Germany", "DE"},
           {"Bahamas, The", "BS"},
           {"Congo, The Democratic Republic of the", "CD"},
           {"Congo, Dem. Rep.", ""},
           {"Korea, Democratic People's Republic of", "KP"},
           {"Virgin Islands, British", "VG"},
           {"Republic of China", "TW"},
           {"State of Georgia", ""},
           {"Bank of Ireland", ""},
           {"040", "AT"}}) {
    EXPECT_EQ(standardize(name, Standard::country).value_or(""), code) << name;
  }
  EXPECT_EQ(standardize("US-CA", Standard::us_state), "CA");
  EXPECT_EQ(standardize("Washington, D.C.", Standard::us_state), "DC");
  EXPECT_EQ(standardize("2101.0", Standard::us_zip), "02101");
  EXPECT_EQ(standardize("Holm G.m.b.H. & Co. KG", Standard::company), "Holm GmbH & Co KG");
}

TEST(FindValues, KeepsTheEndOfAUrl) {
  Texts found;
  find_values("See https://example.org/a_(b). (Or https://example.org/c/), www.example.org/?q=.",
              "US", [&](const FoundValue& one) { found.emplace_back(one.value); });
  EXPECT_EQ(found,
            (Texts{"https://example.org/a_(b)", "https://example.org/c/", "www.example.org/?q="}));
}

TEST(ParseName, SaysWhyNot) {
  EXPECT_EQ(parse_name("Holm Family Trust").fault, "it names an organization");
  EXPECT_EQ(parse_name("Acme Holdings LLC").fault, "it names an organization");
  EXPECT_EQ(parse_name("Ann Holm and Bo Ek").fault, "it names several people");
  EXPECT_EQ(parse_name("12 Elm St").fault, "it holds a number");
  EXPECT_NE(parse_name("N/A").fault, "");
}

TEST(Nicknames, MayStandForSeveralNames) {
  EXPECT_TRUE(share_formal_name("BOB", "Robbie"));
  EXPECT_TRUE(share_formal_name("pat", "Patrick"));
  EXPECT_FALSE(share_formal_name("Patricia", "Patrick"));
}

TEST(ParseAddress, TakesNoUsOneForForeign) {
  for (const char* value :
       {"5 Elm St, Salem 555-0143", "12 Rue Royale", "Suite 5 12345 Broadway",
        "100 FM 1960 Houston", "5 Elm St, Box 123456", "5 Elm St 02101 Boston",
        "5 Broadway 02101 Boston", "Store 12 4500 Broadway", "5 Elm St, Salem, OR 973011",
        "5 Elm St, Rock Island", "5 Elm St, Apt 4, Lebanon", "5 Elm St, Ontario, CA",
        "5 Elm St, Dublin, CA", "5 Elm St, Dover, DE", "5 Elm St, Taos, New Mexico",
        "5 Elm St, Yakima WA 9890", "1200 Via Del Mar, Tustin", "12345 El Camino Real",
        "9 Calle Ocho, Miami, FL"}) {
    EXPECT_FALSE(parse_address(value).is_foreign) << value;
  }
}

TEST(ParseAddress, ReadsBackWhatIsPrinted) {
  Dice dice;
  for (int round = 0; round < 5000; ++round) {
    const std::string number = dice.pick({"7", "1200", "14-16", "221B", "30 1/2"});
    const std::string street =
        dice.pick({"Elm St", "N. 5th Avenue", "Court Street NW", "County Road 12", "St. Mary's Rd",
                   "Lake Shore Dr", "Broadway", "Old Mill Way"});
    const std::string unit =
        dice.pick({"", "", "Apt 4", "#12B", "Suite 300", "2nd Floor", "Unit C"});
    const std::string box = dice.pick({"", "", "", "P.O. Box 9"});
    const std::string city =
        dice.pick({"Yachats", "St. Louis", "Fort Dodge", "West Palm Beach", "New York"});
    const std::string state = dice.pick({"OR", "CT", "N.Y.", "Nebraska", "West Virginia", "FL"});
    const std::string zip = dice.pick({"", "97498", "06010-1234"});
    std::string value = joined({number + ' ' + street, unit, box, city, joined({state, zip})},
                               dice.pick({" ", ", ", ",", "\r\n", " , "}));
    Texts parts = {number, street, unit, box, city, state, zip};
    dice.recase(value, parts);
    const Address address = parse_address(value);
    ASSERT_EQ(parts_of(address), parts) << value;
    const std::string standard = one_line(standardized(address));
    ASSERT_EQ(standardize(standard, Standard::us_address), standard) << value;
  }
}

TEST(ParseAddress, SettlesWordsWithTwoMeanings) {
  expect_parts([](std::string_view value) { return parse_address(value); },
               {"9 Elm Ct = 9|Elm Ct|||||", "9 Elm St at Oak Ave, Erie = 9|Elm St|||Erie||",
                "9 Elm Ct 06010 = 9|Elm Ct|||||06010", "45 W Virginia = 45|W Virginia|||||",
                "7 Box Elder Ln = 7|Box Elder Ln|||||", "PO Box 12345 = |||PO Box 12345|||",
                "5 Elm St, Washington, 20024 = 5|Elm St|||Washington||20024",
                "5 Elm St, Lebanon = 5|Elm St|||Lebanon||",
                "5 Oak Hill Forest Grove OR = 5|Oak Hill|||Forest Grove|OR|",
                "Federal Way, WA = ||||Federal Way|WA|",
                "5 River Road Federal Way WA = 5|River Road|||Federal Way|WA|",
                "850 S 200 W Provo UT84601 = 850|S 200 W|||Provo|UT|84601",
                "5 Elm St Erie 16501 PA = 5|Elm St|||Erie|PA|16501",
                "1 Avenue of the Americas New York NY = 1|Avenue of the Americas|||New York|NY|",
                "Mile 42 Parks Hwy, Wasilla, AK = Mile 42|Parks Hwy|||Wasilla|AK|"});
}

TEST(ParseCitation, ReadsTheUsualStyles) {
  const std::string title = "Counting moths in the dark";
  const std::string venue = "Journal of Night Studies";
  for (const auto& [authors, rest] : std::vector<std::pair<std::string, std::string>>{
           {"Holm, L. M., & van Ek, B.", " (2004). " + title + ". " + venue + ", 12(3), 45-67."},
           {"Holm, Lena, and Bo Ek", ". “" + title + ".” " + venue + " 12, no. 3 (2004): 45-67."},
           {"L. M. Holm and B. Ek",
            ", \"" + title + ",\" " + venue + ", vol. 12, pp. 45-67, 2004."},
           {"Holm LM, Ek B, et al.", " " + title + ". " + venue + ". 2004;12(3):45-67."},
           {"Lena Holm and Bo Ek", ". " + title + ". " + venue + ", 12:45-67, May 2004."}}) {
    const Citation found = parse_citation("[7] " + authors + rest);
    EXPECT_EQ((Texts{found.authors, found.title, found.venue, found.volume, found.pages}),
              (Texts{authors, title, venue, "12", "45-67"}));
    EXPECT_EQ(found.year, 2004);
  }
}

#ifdef RINSE_WITH_PHONENUMBER
TEST(FindValues, TellsPhonesFromOtherNumbers) {
  Texts found;
  find_values("Café (212) 555-0188 ext. 12, tel:+44 20 7946 0958; order 1234567890 of 10 20 30",
              "US", [&](const FoundValue& one) {
                found.push_back(std::to_string(one.start_at) + ' ' + std::string(one.value));
              });
  EXPECT_EQ(found, (Texts{"6 (212) 555-0188 ext. 12", "34 +44 20 7946 0958"}));
}
#endif

// True unless a parser breaks a promise that holds for every value.
bool survives(const std::string& value) {
  const Name name = parse_name(value);
  standardized(parse_address(value));
  parse_citation(value);
  standardize(value, Standard::company);
  format::of(value, format::Style::tokens);
  bool is_sound = name.fault.empty() != (name.given + name.family).empty();
  split_names(value, [&](std::string_view one) { is_sound &= !one.empty(); });
  find_values(value, "US", [&](const FoundValue& found) {
    const size_t start = utf8::prefix(value, found.start_at - 1).size();
    is_sound &= value.compare(start, found.value.size(), found.value) == 0;
  });
  return is_sound && utf8::length(proper_case(value)) == utf8::length(value);
}

TEST(Parsers, TakeAnyCharacters) {
  EXPECT_TRUE(test::for_all({}, &survives));
  EXPECT_TRUE(test::for_all({U"aJ1 ,.#'\"()-&\n“", 30}, &survives));
}

TEST(Parsers, TakeTheirOwnWordsInAnyOrder) {
  const Texts words = {"12",     "10001", "1999", "(2004).", "3rd", "#",    "&",     "-",
                       "1/2",    "N",     "J.",   "St",      "Apt", "Box",  "PO",    "Route",
                       "Mile",   "Floor", "NY",   "USA",     "New", "York", "Dr",    "Jr",
                       "MD",     "van",   "and",  "et",      "al",  "John", "Smith", "In",
                       "(eds.)", "pp.",   "\"",   "[1]",     "May", "law",  "é",     "\xFF"};
  Dice dice;
  for (int round = 0; round < 10'000; ++round) {
    std::string value;
    for (size_t count = dice.below(9); count > 0; --count) {
      value += dice.pick(words) + dice.pick({" ", " ", " ", ", ", ". ", ""});
    }
    ASSERT_TRUE(survives(value)) << value;
  }
}

}  // namespace
}  // namespace rinse::parse
