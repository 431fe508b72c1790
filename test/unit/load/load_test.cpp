#include <gtest/gtest.h>

#include "core/base/error.h"
#include "core/load/conventions.h"
#include "core/load/key_rule.h"

namespace rinse::load {
namespace {

using Names = std::vector<std::string>;
using Family = Conventions::Family;

std::string_view studied(Family family, std::initializer_list<std::string_view> values) {
  Study study(family);
  for (const std::string_view value : values) study.add(value);
  Conventions conventions{.family = family};
  study.settle(conventions, "c");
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

// Otherwise a value's reading would depend on whether it came before the study.
TEST(Conventions, ChangeNoValueThatDoesNotCallForStudy) {
  for (const char* value : {"12", "-7.5", "1.50", "1234.5678", "0.5", "1e3", "12%"}) {
    EXPECT_FALSE(Conventions{.family = Family::number}.calls_for_study(value)) << value;
    const auto read = [&](const char* mark) {
      return parse::read_number(value, Conventions::named(Family::number, mark).numbers());
    };
    ASSERT_TRUE(read("point") && read("comma")) << value;
    EXPECT_EQ(read("point")->to_string(), read("comma")->to_string());
  }
}

}  // namespace
}  // namespace rinse::load
