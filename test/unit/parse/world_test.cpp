#include <algorithm>
#include <array>
#include <random>

#include "core/parse/address.h"
#include "core/parse/gazetteer.h"
#include "core/parse/postal_code.h"
#include "core/parse/vat.h"
#include "unit/property.h"

namespace rinse::parse {
namespace {

std::string with_bars(const Address& at) {
  return at.number + '|' + at.street + '|' + at.unit + '|' + at.po_box + '|' + at.city + '|' +
         at.state + '|' + at.zip + '|' + at.other + '|' + at.country;
}

using Cases = std::initializer_list<std::pair<const char*, const char*>>;

void expect_addresses(Cases cases) {
  for (const auto& [value, parts] : cases) {
    const Address address = parse_address(value);
    EXPECT_EQ(with_bars(address), parts) << value;
    EXPECT_EQ(address_problem(address), "") << value;
  }
}

TEST(WorldAddress, ReadsTheNumberAfterTheStreet) {
  expect_addresses({
      {"Ulmenweg 8, 34117 Kassel, DE", "8|Ulmenweg|||Kassel||34117||DE"},
      {"Hauptstraße5, D-10115 Berlin", "5|Hauptstraße|||Berlin||D-10115||DE"},
      {"Ek GmbH, Am Markt 3-5, 2. OG, 14467 Potsdam",
       "3-5|Am Markt|2. OG||Potsdam||14467|Ek GmbH|DE"},
      {"Straße des 17. Juni 135 10623 Berlin", "135|Straße des 17. Juni|||Berlin||10623||DE"},
      {"Postfach 10 20 30, 50667 Köln", "|||Postfach 10 20 30|Köln||50667||DE"},
      {"Damrak 1 1012 LG Amsterdam", "1|Damrak|||Amsterdam||1012 LG||NL"},
      {"Via 4 Novembre, 12 - 22063 Cantù (CO)", "12|Via 4 Novembre|||Cantù|CO|22063||IT"},
      {"C/ Mayor, 5, 3º B, 28013 Madrid", "5|C/ Mayor|3º B||Madrid||28013||ES"},
      {"al. 3 Maja 7 m. 5, 80-014 Gdańsk PL", "7|al. 3 Maja|m. 5||Gdańsk||80-014||PL"},
      {"Dlouhá 846/1, 110 00 Praha 1", "846/1|Dlouhá|||Praha 1||110 00||CZ"},
      {"Nørregade 7, 2. tv., 1165 København K", "7|Nørregade|2. tv.||København K||1165||DK"},
      {"1051 Budapest Nádor u. 5", "5|Nádor u.|||Budapest||1051||HU"},
      {"Ερμού 10, 105 63 Αθήνα", "10|Ερμού|||Αθήνα||105 63||GR"},
      {"Россия, 170100, Тверская обл., г. Тверь, ул. Мира, д. 5, кв. 2",
       "5|ул. Мира|кв. 2||Тверь|Тверская обл.|170100||RU"},
      {"Rua Sol, 123, Centro, Campinas/SP, CEP 13010-000",
       "123|Rua Sol|||Campinas|SP|13010-000|Centro|BR"},
      {"Calle Roble #25, Col. Centro, C.P. 44100 Guadalajara, Jal.",
       "25|Calle Roble|||Guadalajara|Jal.|44100|Col. Centro|MX"},
      {"Carrera 7 # 32-16, Bogotá, Colombia", "32-16|Carrera 7|||Bogotá||||CO"},
      {"Av. 9 de Julio 1500, (5000) Córdoba, Argentina", "1500|Av. 9 de Julio|||Córdoba||5000||AR"},
  });
}

TEST(WorldAddress, ReadsTheNumberBeforeTheStreet) {
  expect_addresses({
      {"10 Downing Street London SW1A 2AA", "10|Downing Street|||London||SW1A 2AA||GB"},
      {"Flat 2, 14 Mill Lane, Snoring, Fakenham, Norfolk, NR21 0AA",
       "14|Mill Lane|Flat 2||Fakenham|Norfolk|NR21 0AA|Snoring|GB"},
      {"12 Patrick Street, Fermoy, Co. Cork, Ireland", "12|Patrick Street|||Fermoy|Co. Cork|||IE"},
      {"5 bis, rue du 8 Mai 1945, 75001 Paris Cedex 01",
       "5 bis|rue du 8 Mai 1945|||Paris||75001|Cedex 01|FR"},
      {"Rue du 8 Mai 1945, 69100 Villeurbanne, France",
       "|Rue du 8 Mai 1945|||Villeurbanne||69100||FR"},
      {"3 Chatham Street, Dublin 2, Ireland", "3|Chatham Street|||Dublin 2||||IE"},
      {"12 Rue de la Gare, L-1611 Luxembourg", "12|Rue de la Gare|||Luxembourg||L-1611||LU"},
      {"100 Queen St W Toronto ON M5H 2N2", "100|Queen St W|||Toronto|ON|M5H 2N2||CA"},
      {"Unit 3/12 Smith St, Byron Bay NSW 2481", "12|Smith St|Unit 3||Byron Bay|NSW|2481||AU"},
      {"15A Rata Street, Mount Eden, Auckland 1024",
       "15A|Rata Street|||Auckland||1024|Mount Eden|NZ"},
  });
}

TEST(WorldAddress, NamesACountryOnlyWhenOneStandsOut) {
  EXPECT_EQ(parse_address("Feldweg 2, 4410 Liesdorf").country, "");
  EXPECT_EQ(parse_address("Feldweg 2, 4410 Liesdorf", "CH").country, "CH");
  EXPECT_EQ(parse_address("Feldweg 2, Wien, Austria", "CH").country, "AT");
  EXPECT_EQ(parse_address("5 Elm St, Salem, OR 97301", "CH").country, "US");
  EXPECT_EQ(parse_address("5 Elm St, Manchester").country, "");
  EXPECT_EQ(parse_address("10 Rustaveli Ave, Tbilisi, Georgia").country, "GE");
  EXPECT_EQ(parse_address("10 Peach Ave, Macon, Georgia").country, "US");
  EXPECT_EQ(parse_address("Le Bourg, 24200 Sarlat").zip, "24200");
  EXPECT_EQ(parse_address("Ek Ltd, 24200 Elm St").number, "24200");
  EXPECT_EQ(parse_address("Avenida 9 de Julio 1925, Buenos Aires").number, "1925");
}

TEST(WorldAddress, SaysWhatItCouldNotPlace) {
  for (const char* value :
       {"5 Nile St, Cairo, Egypt", "1-1 Chiyoda, Tokyo 100-8111", "12 MG Road, Pune 411001"}) {
    const Address address = parse_address(value);
    EXPECT_EQ(with_bars(address), "|||||||" + std::string(value) + '|' + address.country);
    EXPECT_EQ(address_problem(address), "the addresses of its country are not split");
  }
  for (const auto& [value, problem] :
       Cases{{"Feldweg 2, 01067 Dresden, ring twice", "\"ring twice\" could not be placed"},
             {"Feldweg 2, 1067 Dresden, Germany", "\"1067\" is not a postal code of DE"},
             {"Order 66", "it has no town, and no word for a street"}}) {
    EXPECT_EQ(address_problem(parse_address(value)), problem);
  }
}

// Each entry of the gazetteer, with a street and a town that no list has.
TEST(WorldAddress, ReadsBackTheOrderOfEveryCountry) {
  for (const Country& country : Gazetteer::get().countries()) {
    if (!country.has_order || country.code == "US") continue;
    const std::string line = country.number_first ? "17 Zorvel Quim" : "Zorvel Quim 17";
    EXPECT_EQ(with_bars(parse_address(line + ", Ablun", country.code)),
              "17|Zorvel Quim|||Ablun||||" + std::string(country.code));
  }
}

// Whatever the words, each digit of a foreign address ends up in one part.
TEST(WorldAddress, LosesNoDigit) {
  const std::vector<std::string> words = {
      "Via",  "rue",   "Weg",    "utca", "ул.",    "д.",   "Calle", "de", "Mai",  "5",     "12b",
      "1010", "75001", "00-950", "110",  "00",     "SW1A", "2AA",   "LG", "#",    "nr",    "km",
      "s/n",  "bis",   "Piso",   "3º",   "Box",    "Col.", "обл.",  "г.", "Wien", "Paris", "SP",
      "(MI)", "NSW",   "Road",   "DE",   "Italia", ",",    ",",     ",",  "-",    "Ablun", "3/4"};
  const auto digits = [](const std::string& text) {
    return std::ranges::count_if(text, ::isdigit);
  };
  std::mt19937 random(1);
  for (int round = 0; round < 30000; ++round) {
    std::string value;
    for (size_t count = 1 + random() % 9; count > 0; --count)
      value += words[random() % words.size()] + ' ';
    const Address address =
        parse_address(value, std::array{"", "", "GB", "RU", "MX"}[random() % 5]);
    if (address.is_foreign) {
      ASSERT_EQ(digits(with_bars(address)), digits(value)) << value;
    }
  }
}

TEST(PostalCode, HasItsCountrysForm) {
  for (const auto& [country, code] : Cases{{"DE", "01067"},
                                           {"DE", "D-01067"},
                                           {"NL", "1012lg"},
                                           {"PT", "1100-048"},
                                           {"SE", "111 51"},
                                           {"IE", "D02 X285"},
                                           {"GB", "sw1a 2aa"},
                                           {"AR", "C1043AAZ"},
                                           {"LV", "LV-1011"},
                                           {"", "00-950"}}) {
    EXPECT_EQ(check_postal_code(code, country), Reason::none) << code;
  }
  for (const auto& [country, code] : Cases{{"DE", "1067"},
                                           {"ES", "75001"},
                                           {"NL", "0123 AB"},
                                           {"GB", "QW1A 2AA"},
                                           {"CA", "D1A 1A1"},
                                           {"AT", "D-1010"},
                                           {"BO", "1234"},
                                           {"", "12-34"}}) {
    EXPECT_EQ(check_postal_code(code, country), Reason::bad_layout) << code;
  }
  EXPECT_EQ(check_postal_code("11511", "EG"), Reason::unknown_country);
  EXPECT_EQ(standardized(parse_address("1 Kew Rd, Leeds ls14ap")).zip, "LS1 4AP");
  EXPECT_TRUE(is_telling_postal_code("1012 LG"));
  for (const char* value : {"10115", "12 500", "A-1070", "D123456", "555-0143", "ABC 1234"}) {
    EXPECT_FALSE(is_telling_postal_code(value)) << value;
  }
}

TEST(Vat, ChecksTheDigitsOfEveryMemberState) {
  for (std::string number :
       {"ATU63170669",    "BE0230450917",  "BG332103011",   "CY70719617R",   "CZ34286179",
        "DE678023714",    "DK83593334",    "EE104323214",   "EL320736143",   "ESB40007031",
        "FI33031110",     "FR44172454985", "HR72108879982", "HU98886478",    "IE8570881O",
        "IT14096270195",  "LT922600017",   "LU25985867",    "LV45672267308", "MT13740646",
        "NL955525585B01", "PL5118373750",  "PT220605726",   "RO20187125",    "SE808122003301",
        "SI23892706",     "SK2027293631",  "XI894782655"}) {
    EXPECT_EQ(check_vat(number, ""), Reason::none) << number;
    EXPECT_EQ(check_vat(number.substr(2), number.substr(0, 2)), Reason::none) << number;
    number[6] = number[6] == '9' ? '8' : static_cast<char>(number[6] + 1);
    EXPECT_EQ(check_vat(number, ""), Reason::bad_check_digit) << number;
  }
  EXPECT_EQ(check_vat("de 136.695-976", "FR"), Reason::none);
  EXPECT_EQ(check_vat("DE13669597", ""), Reason::bad_length);
  EXPECT_EQ(check_vat("US136695976", ""), Reason::unknown_country);
}

}  // namespace
}  // namespace rinse::parse
