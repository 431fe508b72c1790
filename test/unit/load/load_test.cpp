#include <gtest/gtest.h>

#include "core/base/error.h"
#include "core/load/conventions.h"
#include "core/load/key_rule.h"

namespace rinse::load {
namespace {

using Names = std::vector<std::string>;
using Family = Conventions::Family;

std::string studied(Family family, std::initializer_list<std::string_view> values) {
  Conventions conventions{.family = family};
  Study study(conventions);
  for (const std::string_view value : values) study.add(value);
  study.settle({"c", [] { return semantics::ColumnInfo(); }, [] { return 2030; }});
  return conventions.name();
}

TEST(KeyRule, ReadsNamesAsSqlDoes) {
  EXPECT_EQ(parse_key_rule(R"( Unique(A,"B ""x""" , größe) )")->columns,
            (Names{"a", R"(B "x")", "größe"}));
  const KeyRule rule = *parse_key_rule(R"((a, b) references S."T" (c, d))");
  EXPECT_EQ(rule.other_table, (Names{"s", "T"}));
  EXPECT_EQ(rule.other_columns, (Names{"c", "d"}));
  EXPECT_EQ(parse_key_rule("a DETERMINES (b)")->columns, (Names{"a", "b"}));
}

TEST(KeyRule, CutsAUniqueOfExpressions) {
  const KeyRule rule = *parse_key_rule("UNIQUE NULLS NOT DISTINCT (a || ')', f(b)) WHERE (c)");
  EXPECT_EQ(rule.terms, "a || ')', f(b)");
  EXPECT_EQ(rule.where, "(c)");
  EXPECT_TRUE(rule.nulls_are_equal);
  EXPECT_TRUE(parse_key_rule("unique (a) nulls not distinct")->nulls_are_equal);
  EXPECT_THROW(parse_key_rule("UNIQUE (a) WHERE "), Error);
}

TEST(KeyRule, LeavesExpressionsAlone) {
  for (const char* text : {"", "a", "(a, b) IS NOT NULL", "unique_id > 0", R"("unique")",
                           "a = 'DETERMINES'", R"("open)"}) {
    EXPECT_FALSE(parse_key_rule(text)) << text;
  }
}

TEST(KeyRule, RefusesWhatGoesWrongAfterTheKeyword) {
  for (const char* text :
       {"UNIQUE", "UNIQUE (a", "UNIQUE (a) x", "(a) REFERENCES", "(a) DETERMINES (b, c)"}) {
    EXPECT_THROW(parse_key_rule(text), Error) << text;
  }
}

TEST(Conventions, ComeFromTheValuesThatShowThem) {
  EXPECT_EQ(studied(Family::date, {"03/04/2020", "25/12/2020"}), "dmy");
  EXPECT_EQ(studied(Family::date, {"03/04/2020", "12/25/2020"}), "mdy");
  EXPECT_EQ(studied(Family::date, {"2020-03-04", "4 March 2020"}), "");
  EXPECT_EQ(studied(Family::number, {"1.234", "0,5"}), "comma");
  EXPECT_EQ(studied(Family::number, {"1,234", "0.125"}), "point");
  EXPECT_THROW(studied(Family::date, {"03/04/2020", "25/12/2020", "12/25/2020"}), Error);
  EXPECT_THROW(studied(Family::number, {"1.234", "12"}), Error);
}

TEST(Conventions, ComeBackFromTheirName) {
  for (const char* name : {"", "comma", "point stated verbatim unit=€\n-999\nnot taken", "unit="}) {
    EXPECT_EQ(Conventions::named(Family::number, name).name(), name);
  }
  const char* of_dates = "mdy stated from=1931 as=timestamp_with_time_zone";
  EXPECT_EQ(Conventions::named(Family::date, of_dates).name(), of_dates);
}

// Otherwise a value's reading would depend on whether it came before the study.
TEST(Conventions, ChangeNoValueThatDoesNotCallForStudy) {
  for (const char* value : {"12", "-7.5", "1.50", "1234.5678", "0.5", "4x"}) {
    EXPECT_FALSE(Conventions{.family = Family::number}.calls_for_study(value)) << value;
    const auto read = [&](const char* mark) {
      const auto number = Conventions::named(Family::number, mark).reader.number(value);
      return number ? number.value.to_string() : number.fault;
    };
    EXPECT_EQ(read("point"), read("comma"));
  }
}

}  // namespace
}  // namespace rinse::load
