#include "core/parse/date.h"

#include <fmt/core.h>

#include <random>

#include "core/parse/calendar_words.h"
#include "unit/property.h"

namespace rinse::parse {
namespace {

template <typename T>
std::string shown(const Reading<T>& reading) {
  return reading ? reading->to_string() : std::string(explain(reading.reason));
}

using Spellings = std::initializer_list<const char*>;
using Pairs = std::initializer_list<std::pair<const char*, const char*>>;

TEST(ReadDate, ReadsWhatPeopleWrite) {
  for (const char* value : Spellings{"2020-04-23",
                                     "2020/4/23",
                                     "2020.04.23.",
                                     "2020. 4. 23",
                                     "20200423",
                                     "23042020",
                                     "04232020",
                                     "23.04.2020",
                                     "4/23/20",
                                     "23-4-20",
                                     "23 04 2020",
                                     "2020_04_23",
                                     "april23,2020",
                                     "23apr2020",
                                     "23rdApril2020",
                                     "23-го апреля 2020",
                                     "23APR20:10:11:12",
                                     "23-Apr-20",
                                     "Apr. 23rd, '20",
                                     "Thursday, the 23rd of April, 2020",
                                     "the twenty-third of April 2020",
                                     "2020-Apr-23",
                                     "Thu Apr 23 10:00:00 IST 2020",
                                     "23.IV.2020",
                                     "2020-W17-4",
                                     "2020W174",
                                     "2020-114",
                                     "2020年4月23日",
                                     "2020年4月23日(木)",
                                     "2020年4月23日木曜日",
                                     "令和2年4月23日",
                                     "2020년 4월 23일",
                                     "２０２０－０４－２３",
                                     "٢٣/٠٤/٢٠٢٠",
                                     "\u200E4/\u200E23/\u200E2020",
                                     "\uFEFF 23\u00A0April\u00A02020\n",
                                     "23 de abril de 2020",
                                     "jeudi 23 avril 2020",
                                     "23 апреля 2020 г.",
                                     "am 23. April 2020 um 10 Uhr",
                                     "23 kwietnia 2020 r.",
                                     "2020-04-23T23:59:59.9999999-08:00",
                                     "2020-04-23Z",
                                     "2020-04-23+02:00",
                                     "10:00 23/04/2020",
                                     "23 April 2020 at 5pm",
                                     "2020:04:23 10:11:12",
                                     "2020–04–23",
                                     "23 April 2020 10:00 a.m.",
                                     "2020-04-23 24:00",
                                     "23 April, 2020 AD",
                                     "'2020-04-23'"}) {
    EXPECT_EQ(shown(read_date(value)), "2020-04-23") << value;
  }
}

TEST(ReadDate, GivesEachFaultItsReason) {
  for (const auto& [value, reason] : std::initializer_list<std::pair<const char*, Reason>>{
           {"29 Feb 1975", Reason::not_a_leap_year},
           {"1900-02-29", Reason::not_a_leap_year},
           {"31 June", Reason::short_month},
           {"31/02/20", Reason::short_month},
           {"22-Jal-75", Reason::unknown_word},
           {"0000-00-00", Reason::zero_date},
           {"0000-00-00 00:00:00", Reason::zero_date},
           {"00/00/00", Reason::zero_date},
           {"03/04/2020", Reason::ambiguous_date},
           {"200403", Reason::ambiguous_date},
           {"2020-13-01", Reason::bad_month},
           {"13/13/2020", Reason::bad_month},
           {"32 Jan 20", Reason::bad_day},
           {"2020-01-00", Reason::bad_day},
           {"1/2/202", Reason::bad_year},
           {"0000-01-01", Reason::bad_year},
           {"March 2020", Reason::no_day},
           {"2020-03", Reason::no_day},
           {"2020", Reason::no_day},
           {"30 June", Reason::no_year},
           {"Monday 23 April 2020", Reason::wrong_weekday},
           {"2021-W53-1", Reason::bad_week},
           {"2021-366", Reason::bad_week},
           {"43944", Reason::maybe_serial},
           {"2020-04-23 25:00", Reason::bad_hour},
           {"1.5-10", Reason::not_a_date},
           {"2 x 1000", Reason::not_a_date},
           {"-2020-04-23", Reason::not_a_date},
           {"10-12 May 2020", Reason::not_a_date},
           {"May 10-12, 2020", Reason::not_a_date},
           {"May 10-12", Reason::not_a_date},
           {"1 May 2020 - 3 May 2020", Reason::not_a_date},
           {"1 May 0044 BC", Reason::unknown_word},
           {"1 listopada 2020 x", Reason::not_a_date},
           {"", Reason::not_a_date}}) {
    EXPECT_EQ(shown(read_date(value)), explain(reason)) << value;
  }
}

TEST(ReadDate, UsesTheOrderOnlyWhereTheValueLeavesItOpen) {
  EXPECT_EQ(shown(read_date("03/04/05", {DateOrder::dmy})), "2005-04-03");
  EXPECT_EQ(shown(read_date("03/04/05", {DateOrder::mdy})), "2005-03-04");
  EXPECT_EQ(shown(read_date("030405", {DateOrder::ymd})), "2003-04-05");
  EXPECT_EQ(shown(read_date("2019/04/07", {DateOrder::dmy})), "2019-04-07");
  EXPECT_EQ(shown(read_date("20190407", {DateOrder::dmy})), "2019-04-07");
  EXPECT_EQ(shown(read_date("13/04/2020", {DateOrder::mdy})), "2020-04-13");
  EXPECT_EQ(shown(read_date("Fri 03/04/2020")), "2020-04-03");
  EXPECT_EQ(shown(read_date("99-12-31")), "1999-12-31");
  EXPECT_EQ(shown(read_date("22-Jul-49")), "2049-07-22");
  EXPECT_EQ(shown(read_date("22-Jul-49", {.first_year = 1920})), "1949-07-22");
}

TEST(ReadDate, SkipsALocalesWordBeforeTheTime) {
  for (const auto& [name, value] : Pairs{{"pl", "5 maja 2020 o 18:40"},
                                         {"cs", "5. května 2020 v 18:40"},
                                         {"cs", "5. V. 2020 v 18:40"},
                                         {"hr", "05.05.2020. u 18:40"},
                                         {"vi", "5 tháng 5 2020 lúc 18:40"}}) {
    const CalendarWords words(name);
    EXPECT_EQ(shown(read_date(value, {.words = &words})), "2020-05-05") << value;
  }
}

TEST(ReadDate, ReadsALocalesWords) {
  for (const auto& [locale, value] : Pairs{{"fr", "mar. 3 mars 2020"},
                                           {"es", "mar, 3 mar 2020"},
                                           {"ca", "3 de març de 2020"},
                                           {"de", "Di., 3. Mär. 2020"},
                                           {"pt", "terça-feira, 3 de março de 2020"},
                                           {"tr", "3 MART 2020 SALI"},
                                           {"el", "3 ΜΑΡΤΙΟΥ 2020"},
                                           {"th", "3 มี.ค. 2563"},
                                           {"ar", "٣ مارس ٢٠٢٠"},
                                           {"hi", "3 मार्च 2020"},
                                           {"hr", "3. ožujka 2020."},
                                           {"fi", "3. maaliskuuta 2020"},
                                           {"hu", "2020. március 3."},
                                           {"he", "3 במרץ 2020"}}) {
    const CalendarWords words(locale);
    EXPECT_EQ(shown(read_date(value, {.words = &words})), "2020-03-03") << value;
  }
}

TEST(ReadDate, CountsSerialsOnRequest) {
  EXPECT_EQ(shown(read_date("43944", {.serial = Serial::excel})), "2020-04-23");
  EXPECT_EQ(shown(read_date("59", {.serial = Serial::excel})), "1900-02-28");
  EXPECT_EQ(read_date("60", {.serial = Serial::excel}).reason, Reason::bad_serial);
  EXPECT_EQ(shown(read_date("61", {.serial = Serial::excel})), "1900-03-01");
  EXPECT_EQ(shown(read_date("42482", {.serial = Serial::excel_1904})), "2020-04-23");
  EXPECT_EQ(shown(read_time("0.7291666667", {.serial = Serial::excel})), "17:30:00");
  EXPECT_EQ(shown(read_timestamp("-1.5", {.serial = Serial::unix_seconds})),
            "1969-12-31 23:59:58.5+00:00");
  EXPECT_EQ(read_date("1e17", {.serial = Serial::unix_ms}).reason, Reason::bad_serial);
}

TEST(ReadTime, ReadsWhatPeopleWrite) {
  for (const auto& [value, time] : Pairs{{"7:10 a.m.", "07:10:00"},
                                         {"7:10PM", "19:10:00"},
                                         {"7.10 p. m.", "19:10:00"},
                                         {"7p", "19:00:00"},
                                         {"12 am", "00:00:00"},
                                         {"12:30 pm", "12:30:00"},
                                         {"noon", "12:00:00"},
                                         {"12 midnight", "00:00:00"},
                                         {"19h30", "19:30:00"},
                                         {"1930", "19:30:00"},
                                         {"0930 hrs", "09:30:00"},
                                         {"19.30 Uhr", "19:30:00"},
                                         {"19.30", "19:30:00"},
                                         {"午後7時10分5秒", "19:10:05"},
                                         {"오후 7:10", "19:10:00"},
                                         {"10:11:12,5", "10:11:12.5"},
                                         {"24:00", "24:00:00"},
                                         {"03/04/2020 6:55 a.m.", "06:55:00"},
                                         {"7:10\u202FPM EST", "19:10:00"},
                                         {"Dec 1 7:10a", "07:10:00"}}) {
    EXPECT_EQ(shown(read_time(value)), time) << value;
  }
  for (const char* value : Spellings{"7", "7.5", "24:01", "13:00 am", "7:60", "9:00-17:00",
                                     "2020-04-03", "03.04.20", "1:23.45", "-1:30", "pm"}) {
    EXPECT_FALSE(read_time(value)) << value;
  }
}

TEST(ReadTimestamp, TellsARangeFromAnOffset) {
  const std::string day = "2020-04-23";
  for (const char* range : {" 10:00-11:00", " 10:00-10:30", " 9:00-5:00", " 9am-11am", " 0900-1100",
                            " 11:00-01:00 pm", " 14:00-16:00"}) {
    EXPECT_FALSE(read_timestamp(day + range)) << range;
  }
  for (const char* time : {" 10:00-05:00", "T03:00-05:00", " 03:00:00-05:00", " 03:00 -05:00",
                           " 03:00-05", " 03:00-0500", " 03:00 GMT-5"}) {
    EXPECT_EQ(read_timestamp(day + time).value.offset, -5 * 3600) << time;
  }
}

TEST(ReadTimestamp, ReadsWhatProgramsWrite) {
  for (const auto& [value, timestamp] :
       Pairs{{"2020-04-23T10:11:12.5Z", "2020-04-23 10:11:12.5+00:00"},
             {"20200423T101112-0330", "2020-04-23 10:11:12-03:30"},
             {"20200423101112", "2020-04-23 10:11:12"},
             {"2020-04-23 10:11-05", "2020-04-23 10:11:00-05:00"},
             {"[23/Apr/2020:10:11:12 -0700]", "2020-04-23 10:11:12-07:00"},
             {"Thu Apr 23 10:11:12 -0700 2020", "2020-04-23 10:11:12-07:00"},
             {"Thu Apr 23 2020 10:11:12 GMT+0200 (Central European)", "2020-04-23 10:11:12+02:00"},
             {"2020-04-23 10:11:12 +0800 CST", "2020-04-23 10:11:12+08:00"},
             {"23-APR-20 10.11.12.000001 PM", "2020-04-23 22:11:12.000001"},
             {"2020-04-23-10.11.12", "2020-04-23 10:11:12"},
             {"Apr 23 2020 10:11:12:123PM", "2020-04-23 22:11:12.123"},
             {"2020年4月23日午後3時", "2020-04-23 15:00:00"},
             {"23 avril 2020 à 10h11", "2020-04-23 10:11:00"},
             {"2020-04-23T10:11+02:00[Europe/Paris]", "2020-04-23 10:11:00+02:00"},
             {"2020-04-23 10:11 America/New_York", "2020-04-23 10:11:00 america/new_york"}}) {
    EXPECT_EQ(shown(read_timestamp(value)), timestamp) << value;
  }
  EXPECT_EQ(read_timestamp("2020-04-23 10:11 NPT").reason, Reason::unknown_zone);
  EXPECT_EQ(shown(read_date("2020-04-23 10:11 NPT")), "2020-04-23");
  EXPECT_EQ(read_timestamp("2020-04-23 10:11 IST").reason, Reason::ambiguous_zone);
  EXPECT_EQ(read_timestamp("2020-04-23 10:11+25:00").reason, Reason::bad_offset);
}

TEST(ReadTimestamp, ReadsBackEverySpelling) {
  constexpr std::array months = {"January",   "February", "March",    "April",
                                 "May",       "June",     "July",     "August",
                                 "September", "October",  "November", "December"};
  // Year, month, day, the month's name, the year's last two digits.
  constexpr std::array dates = {"{0}-{1:02}-{2:02}",    "{0}{1:02}{2:02}", "{2}/{1}/{0}",
                                "{2:02}.{1:02}.{4:02}", "{2} {3} {0}",     "{3} {2}, {0}",
                                "{2:02}-{3:.3}-{4:02}", "{3:.3}{2},{0}",   "{0}年{1}月{2}日"};
  // Hour, minute, second, the hour of twelve, am or pm.
  constexpr std::array times = {"T{0:02}:{1:02}:{2:02}",   " {0}:{1:02}:{2:02}",
                                ", {3}:{1:02}:{2:02} {4}", " at {3}.{1:02}.{2:02}{4}",
                                " {0:02}{1:02}{2:02}",     " {0}h{1:02}m{2:02}s"};
  std::mt19937 random(1);
  for (int i = 0; i < 20000; ++i) {
    const Date date = Date::from_days(static_cast<int>(random() % 36500) - 7300);
    const int second = static_cast<int>(random() % 86400);
    const int hour = second / 3600;
    const std::string value =
        fmt::format(fmt::runtime(dates[random() % dates.size()]), date.year, date.month, date.day,
                    months[date.month - 1], date.year % 100) +
        fmt::format(fmt::runtime(times[random() % times.size()]), hour, second / 60 % 60,
                    second % 60, (hour + 11) % 12 + 1, hour < 12 ? "a.m." : "PM");
    const Timestamp expected{date, {second * int64_t{1'000'000}}, true, {}};
    ASSERT_EQ(shown(read_timestamp(value, {DateOrder::dmy})), expected.to_string()) << value;
  }
}

// A space in front keeps a value off the fast paths.
TEST(ReadTimestamp, ReadsIsoValuesAsItReadsOthers) {
  std::mt19937 random(6);
  for (int i = 0; i < 50000; ++i) {
    std::string value = "2020-02-28T13:41:50.12345+05:30";
    for (int edit = 0; edit < 2; ++edit)
      value[random() % value.size()] = "01269-:. Z"[random() % 10];
    value.resize(19 + random() % 13);
    ASSERT_EQ(shown(read_timestamp(value)), shown(read_timestamp(" " + value))) << value;
  }
}

TEST(ReadDate, MakesOnlyRealDaysOfNoise) {
  constexpr std::array pieces = {"0", "1",  "12", "31",  "99", "2020", "0000", "-",
                                 "/", ".",  ":",  " ",   "+",  "'",    "T",    "W",
                                 "z", "pm", "h",  "may", "年", "令和", "\xE5", "("};
  std::mt19937 random(2);
  int read = 0;
  for (int i = 0; i < 200000; ++i) {
    std::string value;
    for (size_t n = random() % 10; n > 0; --n) value += pieces[random() % pieces.size()];
    if (const auto date = read_date(value, {DateOrder::mdy})) {
      ++read;
      ASSERT_EQ(Date::from_days(date->days_since_1970()), *date) << value;
    }
    if (const auto time = read_time(value)) {
      ASSERT_LE(time->microseconds, microseconds_per_day) << value;
    }
  }
  EXPECT_GT(read, 100);
}

DateOrder order_of(Spellings values) {
  DateOrderEvidence evidence;
  for (const char* value : values) evidence.add(value);
  return evidence.order();
}

TEST(DateOrderEvidence, NeedsAValueThatTellsAndNoneAgainst) {
  EXPECT_EQ(order_of({"03/04/2020", "13/04/2020", "2020-04-13"}), DateOrder::dmy);
  EXPECT_EQ(order_of({"03/04/20", "04/13/20 10:00"}), DateOrder::mdy);
  EXPECT_EQ(order_of({"99-04-13", "03-04-05"}), DateOrder::ymd);
  EXPECT_EQ(order_of({"03/04/2020", "04/04/2020", "13 May 2020"}), DateOrder::unknown);
  EXPECT_EQ(order_of({"13/04/2020", "04/13/2020"}), DateOrder::unknown);
}

}  // namespace
}  // namespace rinse::parse
