#include <random>

#include "core/parse/boolean.h"
#include "core/parse/codes.h"
#include "core/parse/internet.h"
#include "core/parse/kind.h"
#include "core/parse/missing.h"
#include "core/parse/number.h"
#include "core/parse/phone.h"
#include "core/parse/quantity.h"
#include "unit/property.h"

namespace rinse::parse {
namespace {

using Values = std::initializer_list<const char*>;
using Pairs = std::initializer_list<std::pair<const char*, const char*>>;

std::string number(std::string_view value, NumberOptions options = {}) {
  const auto reading = read_number(value, options);
  return reading ? reading->to_string() : std::string(explain(reading.reason));
}

TEST(ReadNumber, ReadsWhatPeopleWrite) {
  for (const auto& [value, expected] :
       Pairs{{"-$42,500.00", "-42500.00"},
             {"$-5", "-5"},
             {"$1.5MM", "1500000"},
             {"1,5 Mio. €", "1500000"},
             {"1.2 trillion", "1200000000000"},
             {"($18.40)", "-18.40"},
             {"$(5)", "-5"},
             {"18.40-", "-18.40"},
             {"−3", "-3"},
             {"- 3", "-3"},
             {"+3", "3"},
             {"-0.0", "0.0"},
             {"1,234", "1234"},
             {"1.234", "1.234"},
             {"0,123", "0.123"},
             {"1234,567", "1234.567"},
             {"1,5", "1.5"},
             {"1.234.567", "1234567"},
             {"1.234,5 €", "1234.5"},
             {"12\u202F480,75", "12480.75"},
             {"CHF 1’234.50", "1234.50"},
             {"1_000", "1000"},
             {"₹12,34,567.8", "1234567.8"},
             {"Rs.500/-", "500"},
             {"$.50", "0.50"},
             {"R$ 5,10", "5.10"},
             {"1.200,- Kč", "1200"},
             {"12.", "12"},
             {"80. –", "80"},
             {"NZ $4.50", "4.50"},
             {"4,50 $ CA", "4.50"},
             {"12 900 Ft", "12900"},
             {"R1,499.00", "1499.00"},
             {"12.5 %", "0.125"},
             {"%5", "0.05"},
             {"1.5E+3", "1500"},
             {"1,234e-2", "0.01234"},
             {"1.2×10^3", "1200"},
             {"1 1/2", "1.5"},
             {"2¾", "2.75"},
             {"١٬٢٣٤٫٥", "1234.5"},
             {"１，２３４", "1234"},
             {"=\"007\"", "7"},
             {"3.141 592 6", "3.1415926"},
             {"$1.2M", "1200000"},
             {"5k", "5000"},
             {"2.5 million", "2500000"},
             {"3万", "30000"},
             {"12345678901234567890.123456789", "12345678901234567890.123456789"}}) {
    EXPECT_EQ(number(value), expected) << value;
  }
  for (const char* value : Values{
           "",    "-",    ".",      "1.2.3",      "1,23,4",      "12 34", "1,,000", "1 000,000.5",
           "--5", "(-5)", "(5",     "5-10",       "65+",         "<5",    "5 kg",   "5m",
           "1e",  "e5",   "1e9999", "NaN",        "inf",         "0x1F",  "1/3",    "3/10",
           "$5%", "A12",  "50¢",    "2020-04-03", "192.168.1.1", "1/0",   "1/",     "80 -",
           "80–", "R12",  "6 ft",   "5.25 KM",    "to $5"}) {
    EXPECT_FALSE(read_number(value)) << value;
  }
}

TEST(ReadNumber, DoesNotGuessTheSignOfACreditOrDebit) {
  for (const char* value : {"1,234.50 CR", "$12.00DR", "Cr. 5"}) {
    EXPECT_EQ(read_number(value).reason, Reason::credit_or_debit) << value;
  }
  EXPECT_EQ(read_number("12 Oak Dr").reason, Reason::not_a_number);
}

TEST(ReadNumber, TakesNoCodeForAnAmount) {
  EXPECT_EQ(kind_of("R10.13"), Kind::text);
  EXPECT_TRUE(read_number("R10.13")->in_words);
  EXPECT_FALSE(read_number("amd64"));
  EXPECT_TRUE(read_number("AMD64") && read_number("amd 64") && read_number("usd4.50"));
  EXPECT_EQ(read_quantity("6 Ft")->unit, "ft");
  EXPECT_EQ(read_quantity("R1,499.00")->unit, "R");
  EXPECT_EQ(read_quantity("NZ $4.50")->unit, "NZ$");
}

TEST(ReadNumber, HoldsToAKnownDecimalMark) {
  EXPECT_EQ(number("1.234", DecimalMark::comma), "1234");
  EXPECT_EQ(number("1,234", DecimalMark::comma), "1.234");
  EXPECT_EQ(read_number("1.5", DecimalMark::comma).reason, Reason::wrong_decimal_mark);
  EXPECT_EQ(read_number("1,5", DecimalMark::point).reason, Reason::wrong_decimal_mark);

  DecimalMarkEvidence evidence;
  evidence.add("1.234");
  evidence.add("1,234");
  EXPECT_EQ(evidence.mark(), DecimalMark::unknown);
  evidence.add("1,5");
  EXPECT_EQ(evidence.mark(), DecimalMark::comma);
  evidence.add("1.5");
  EXPECT_EQ(evidence.mark(), DecimalMark::unknown);
}

// A space in front keeps a value off the fast path.
TEST(ReadNumber, ReadsBareValuesAsItReadsOthers) {
  std::mt19937 random(5);
  for (int i = 0; i < 100000; ++i) {
    std::string value(1 + random() % 10, ' ');
    for (char& c : value) c = "00123459,,.-"[random() % 12];
    ASSERT_EQ(number(value), number(" " + value)) << value;
  }
}

TEST(ReadNumber, ConvertsExactly) {
  EXPECT_EQ(read_number("-9223372036854775808")->to_int64(), INT64_MIN);
  EXPECT_EQ(read_number("9223372036854775808")->to_int64(), std::nullopt);
  EXPECT_EQ(read_number("1.20e2")->to_int64(), 120);
  EXPECT_EQ(read_number("0.05")->to_int64(), std::nullopt);
  EXPECT_EQ(read_number("(0.1)")->to_double(), -0.1);
}

TEST(ReadNumber, ReadsBackEverySpelling) {
  constexpr std::array<std::array<const char*, 2>, 6> marks = {
      {{"", "."}, {",", "."}, {".", ","}, {" ", ","}, {"\u00A0", "."}, {"'", "."}}};
  constexpr std::array<std::array<const char*, 2>, 6> debts = {
      {{"-", ""}, {"(", ")"}, {"", "-"}, {"-$", ""}, {"EUR -", ""}, {"−", " zł"}}};
  std::mt19937_64 random(3);
  for (int i = 0; i < 20000; ++i) {
    const std::string whole = std::to_string((random() >> random() % 63) | 1);
    const std::string cents = std::to_string(10 + random() % 90);
    const auto [group, mark] = marks[random() % marks.size()];
    const auto [before, after] = debts[random() % debts.size()];
    std::string grouped = whole;
    for (size_t at = whole.size(); at > 3; at -= 3) grouped.insert(at - 3, group);
    const std::string value = before + grouped + mark + cents + after;
    ASSERT_EQ(number(value), "-" + whole + "." + cents) << value;
  }
}

TEST(ReadQuantity, SplitsAmountAndUnit) {
  for (const auto& [value, expected] : Pairs{{"12.0 oz.", "12.0 oz"},
                                             {"16 Ounces", "16 oz"},
                                             {"1,5kg", "1.5 kg"},
                                             {"12 FL. OZ.", "12 fl oz"},
                                             {"-40°F", "-40 °F"},
                                             {"1½ cups", "1.5 cup"},
                                             {"12-inch", "12 in"},
                                             {"2 m3", "2 m³"},
                                             {"1.5e3 m", "1500 m"},
                                             {"1'200 m", "1200 m"},
                                             {"5' 11\"", "71 in"},
                                             {"5'11", "71 in"},
                                             {"7 lbs, 8.5 oz", "120.5 oz"},
                                             {"1h 30m 5s", "5405 s"},
                                             {"-1h30", "-90 min"},
                                             {"3 kWh", "3 kWh"},
                                             {"40 Nm", "40 Nm"},
                                             {"5 mM", "5 mM"},
                                             {"5 µS", "5 µS"},
                                             {"5 MM", "5 mm"},
                                             {"12 %", "12 %"},
                                             {"$5", "5 $"},
                                             {"(5.10 eur)", "-5.10 EUR"},
                                             {"$5 CAD", "5 CAD"},
                                             {"42", "42 "},
                                             {"5k", "5000 "},
                                             {"5 K", "5 K"}}) {
    const auto quantity = read_quantity(value);
    ASSERT_TRUE(quantity) << value << ": " << explain(quantity.reason);
    EXPECT_EQ(quantity->amount.to_string() + " " + quantity->unit, expected) << value;
  }
  for (const char* value : Values{"", "kg", "5-10 kg", "5 kg 3 m", "3 in 5 ft", "2 x 5 kg", "$5 kg",
                                  "12 oz can", "about 5 kg", "5 m2 3"}) {
    EXPECT_FALSE(read_quantity(value)) << value;
  }
}

#ifdef RINSE_WITH_PHONENUMBER
std::string phone(std::string_view value, std::string_view region) {
  const auto read = read_phone(value, region);
  if (!read) return std::string(explain(read.reason));
  return read->extension.empty() ? read->e164 : read->e164 + "x" + read->extension;
}

TEST(ReadPhone, ReadsWhatPeopleWrite) {
  for (const char* value :
       Values{"(202) 555–0143", "1.202.555.0143", "2025550143.0", "Tel: 202 555 0143",
              "202-555-0143 (home)", "202-555-0143 cell", "\u202A+1 202 555 0143\u202C",
              "tel:+1-202-555-0143", "２０２５５５０１４３", "(+1) 202/555-0143"}) {
    EXPECT_EQ(phone(value, "us"), "+12025550143") << value;
  }
  for (const char* value :
       Values{"202-555-0143 ext. 27", "2025550143x27", "202-555-0143, Ext: 27", "202-555-0143 #27",
              "202-555-0143 (ext 27)", "202 555 0143 extension 27", "tel:+1-202-555-0143;ext=27",
              "202-555-0143 x27 work"}) {
    EXPECT_EQ(phone(value, "US"), "+12025550143x27") << value;
  }
  EXPECT_EQ(phone("1-800-FLOWERS", "US"), "+18003569377");
  EXPECT_EQ(phone("030 123456 / 123457", "DE"), phone("202-555-0143 / 202-555-0144", "US"));
  EXPECT_EQ(phone("0049 33203 / 12345", "DE"), "+493320312345");
  EXPECT_EQ(phone("030 23125456 fax", "DE"), "+493023125456");
  EXPECT_EQ(phone("0049 (0) 30 23125456", ""), "+493023125456");
  EXPECT_EQ(phone("0033 1 23 45 67 89 poste 12", "US"), "+33123456789x12");
  EXPECT_FALSE(read_phone("2020-04-03", "DE"));
  EXPECT_EQ(phone("02 3661 8300", "IT"), "+390236618300");
  EXPECT_EQ(read_phone("202 555 0143", "").reason, Reason::no_region);
  EXPECT_EQ(read_phone("555-0143", "US").reason, Reason::no_area_code);
  for (const char* value :
       Values{"", "call me", "2.02555E+09", "000-000-0000", "+999 1234567", "12 Main Str 4",
              "202-555-0143 or 202-555-0144", "2025550143;2025550199", "202-555-0143,5550199"}) {
    EXPECT_FALSE(read_phone(value, "US")) << value;
  }
}
#endif

TEST(ReadBoolean, ReadsWordsAndMarks) {
  for (const char* value : Values{"TRUE", " y ", "1", "Sí", "✔️", "Yes."}) {
    EXPECT_TRUE(read_boolean(value) && *read_boolean(value)) << value;
  }
  for (const char* value : Values{"f", "Off", "0.0", "NÃO", "нет"}) {
    EXPECT_TRUE(read_boolean(value) && !*read_boolean(value)) << value;
  }
  for (const char* value : Values{"", "2", "maybe", "x", "n/a"}) EXPECT_FALSE(read_boolean(value));
}

TEST(Missing, TellsSureStandInsFromDoubtfulOnes) {
  for (const char* value :
       Values{"", "\u00A0", "N/A", "--", "?", "NULL", "\\N", "(none)", "<NA>", "#REF!", "NaN",
              "Unknown", "9999-999999", "(000) 000-0000", "0000-00-00 00:00:00", "—"}) {
    EXPECT_EQ(missing(value), Missing::sure) << value;
  }
  for (const char* value :
       Values{"NA", "None", "nil", "Null", "Nan", "empty", "9999", "-99", "00000", "1900-01-01"}) {
    EXPECT_EQ(missing(value), Missing::doubtful) << value;
  }
  for (const char* value : Values{"0", "99", "999", "0.000000", "9999.99", "00:00:00", "900-000",
                                  "Nancy", "***", "+", "no"}) {
    EXPECT_EQ(missing(value), Missing::no) << value;
  }
}

TEST(Classify, NamesTheLikeliestKind) {
  for (const auto& [value, kind] : Pairs{{"42", "integer"},
                                         {"-1,234", "integer"},
                                         {"٤٢", "integer"},
                                         {"0.5", "decimal"},
                                         {"$12", "decimal"},
                                         {"1e-5", "decimal"},
                                         {"01002", "zip"},
                                         {"01002-1234", "zip"},
                                         {"007", "text"},
                                         {"Yes", "boolean"},
                                         {"03/04/2020", "date"},
                                         {"22-Jul-75", "date"},
                                         {"2020-02-30", "text"},
                                         {"7:10 a.m.", "time"},
                                         {"2020-04-03T10:00Z", "timestamp"},
                                         {"a@b.org", "email"},
                                         {"(202) 555-0143 x27", "phone"},
                                         {"202.555.0143", "phone"},
                                         {"+49 30 23125456", "phone"},
                                         {"020 7946 0958", "phone"},
                                         {"078-05-1120", "text"},
                                         {"01-02-2020 10", "text"},
                                         {"https://example.org/a", "url"},
                                         {"www.example.org", "url"},
                                         {"123e4567-e89b-12d3-a456-426614174000", "uuid"},
                                         {"12 Main St", "text"},
                                         {"12.0 oz", "text"},
                                         {"1/2", "text"},
                                         {"5k", "text"},
                                         {"12A", "text"},
                                         {"3h", "text"},
                                         {"Lyon", "text"}}) {
    EXPECT_EQ(name_of(kind_of(value)), kind) << value;
  }
  EXPECT_TRUE(classify("1").fits(Kind::boolean));
  EXPECT_TRUE(classify("35233").fits(Kind::zip));
  EXPECT_TRUE(classify("20200403").fits(Kind::date));
  EXPECT_FALSE(classify("01002").fits(Kind::integer));
}

TEST(Classify, CallsANumberOnlyWhatReadsAsOne) {
  EXPECT_TRUE(test::for_all({U"0011239.,-+ $e/(%", 8}, [](const std::string& value) {
    return !classify(value).fits(Kind::decimal) || read_number(value);
  }));
}

void expect_verdicts(Reason (*check)(std::string_view), Values good, Values bad) {
  for (const char* value : good) EXPECT_EQ(explain(check(value)), "") << value;
  for (const char* value : bad) EXPECT_NE(check(value), Reason::none) << value;
  EXPECT_NE(check(""), Reason::none);
  EXPECT_NE(check(std::string(100000, '1')), Reason::none);
}

TEST(Check, InternetAddresses) {
  expect_verdicts(check_email,
                  {"a+b@example.co.uk", "o'neil@example.museum", "\"a b\"@example.org",
                   "jörg@müller.de", "a@[192.0.2.1]", "a@1.xn--p1ai"},
                  {"a..b@example.org", ".a@example.org", "a.@example.org", "a@example", "a@b@c.org",
                   "a@-b.org", "a@b..org", "a@b.org.", "a@b_c.org", "a b@c.org", "a@b.c", "@b.org",
                   "a@192.0.2.1", "a@b.org\n", "a\u200B@b.org", "\"@b.org"});
  expect_verdicts(check_url,
                  {"HTTP://example.org", "https://u:p@example.org:8080/a%20b?q=[1]#f",
                   "http://localhost:3000", "http://[2001:db8::1]:80/", "ftp://192.0.2.1",
                   "https://a_b.example.org./é", "http://example.org?a=b@c", "file:///etc/hosts"},
                  {"example.org", "http://", "http://example", "http://a b.org",
                   "http://a.org:99999", "http://999.1.1.1", "http://-a.org", "http:/a.org",
                   "http://a.org/%zz", "http://a.org\\@b.org", "http://.org"});
  expect_verdicts(check_ipv4, {"0.0.0.0", "255.255.255.255"},
                  {"1.2.3", "1.2.3.4.5", "256.1.1.1", "01.2.3.4", "1.2.3.-4"});
  expect_verdicts(check_ipv6, {"::", "1::", "::ffff:192.0.2.1", "1:2:3:4:5:6:7:8", "fe80::1%eth0"},
                  {":", ":::", "1::2::3", "1:2:3:4:5:6:7", "1:2:3:4:5:6:7:8:9",
                   "12345::", "1:", "192.0.2.1", "1:2:3:4::5:6:7:8"});
  for (const char* value : Values{" Ann@Example.ORG; ", "\"Lee, Ann\" <Ann@example.org>",
                                  "mailto:Ann@example.org?subject=x", "Ann@example.org (Ann)"}) {
    EXPECT_EQ(read_email(value).value, "Ann@example.org") << value;
  }
  EXPECT_FALSE(read_email("A <a@example.org>, B <b@example.org>"));
}

TEST(Check, Identifiers) {
  expect_verdicts(check_iban, {"GB82 WEST 1234 5698 7654 32", "de89370400440532013000"},
                  {"GB82WEST1234@5698765432", "GB83WEST12345698765432", "ZZ82WEST12345698765432",
                   "GB82WEST1234569876543"});
  expect_verdicts(check_isbn, {"0-8044-2957-X", "080442957x", "ISBN-13: 978-0-306-40615-7"},
                  {"0-8044-2957-1", "4006381333931", "X804429570", "0000000000"});
  expect_verdicts(check_card, {"4111 1111 1111 1111", "378282246310005"},
                  {"4111111111111112", "0000000000000000", "79927398713", "-4111111111111111"});
  expect_verdicts(check_luhn, {"79927398713"}, {"79927398710", "7992739871a"});
  expect_verdicts(check_issn, {"0378-5955", "2434-561X"}, {"0378-5954"});
  expect_verdicts(check_ean, {"4006381333931", "036000291452", "73513537"}, {"4006381333932"});
  expect_verdicts(check_isin, {"US0378331005", "AU0000XVGZA3"}, {"US0378331006"});
  expect_verdicts(check_bic, {"DEUTDEFF", "DEUTDEFF500"}, {"DEUTZZFF", "DEUTDEFF5"});
  expect_verdicts(check_us_routing, {"011000015"}, {"011000016"});
  expect_verdicts(check_us_ssn, {"078-05-1120"}, {"666-05-1120", "078-00-1120", "078-051120"});
  expect_verdicts(check_us_zip, {"01002", "01002-1234"}, {"1002", "01002-12", "00000"});
  expect_verdicts(check_ca_postcode, {"K1A 0B1"}, {"D1A 0B1", "K1A 0B"});
  expect_verdicts(check_uk_postcode, {"SW1A 1AA", "m1 1ae", "B33 8TH"}, {"SW1A 1AC", "Q1 1AA"});
  expect_verdicts(check_mac, {"00:1A:2b:3c:4d:5e"}, {"00:1A-2b:3c:4d:5e"});
  expect_verdicts(check_uuid, {"{00000000-0000-0000-0000-000000000000}"},
                  {"123e4567e-89b-12d3-a456-426614174000", "123e4567-e89b-12d3-a456-42661417400g"});
}

}  // namespace
}  // namespace rinse::parse
