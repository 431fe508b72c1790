#include <gtest/gtest.h>

#include <random>

#include "core/base/ascii.h"
#include "core/flow/planner.h"

namespace rinse::flow {
namespace {

// Enough of SQL's lexer for these tests. The only flow in it is "halves".
class Stand final : public Library {
 public:
  Tokens tokens_of(std::string_view text) const override {
    Tokens tokens;
    for (size_t at = 0, end = 0; (at = text.find_first_not_of(" \n", end)) != text.npos;) {
      const auto span = [&](std::string_view of) {
        return std::min(text.find_first_not_of(of, at), text.size());
      };
      Token token{.text = {}, .value = {}, .offset = at, .after_space = at > end};
      if (ascii::is_letter(text[at])) {
        token.kind = Token::Kind::word;
        for (end = at;
             end < text.size() && (ascii::is_alphanumeric(text[end]) || text[end] == '_');)
          ++end;
      } else if (ascii::is_digit(text[at])) {
        token.kind = Token::Kind::constant;
        end = span("0123456789.");
      } else {
        end = std::max(at + 1, span(text[at] == ':' ? ":" : "<>=~%"));
      }
      token.text = text.substr(at, end - at);
      for (const char c : token.text) token.value += ascii::to_lower(c);
      tokens.push_back(token);
    }
    return tokens;
  }

  std::string program_of(const Token& /*flow_name*/) const override {
    return "PARAMETER t TABLE; CREATE MAPPING x FROM :t; CREATE QUERY y AS TABLE x";
  }
};

Program parsed(const std::string& text) { return parse(text, {}, Stand()); }

std::string error_of(const std::string& text) {
  try {
    parsed(text);
  } catch (const ProgramError& error) {
    return error.located_in(text).what();
  }
  return "";
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

MatchingFacts facts_of(const Program& program, uint64_t rows) {
  const Relation relation{"t", {{"x", "text"}, {"y", "text"}}, {"id"}};
  return {.sides = {Side{relation, rows}, Side{relation, rows}},
          .same_input = true,
          .functions = {{"dear", {100, false}}, {"random", {1, true}}},
          .descriptions = program.descriptions};
}

Names plan_of(const std::string& condition, const std::string& before = "", uint64_t rows = 100) {
  const Program program =
      parsed(before + "CREATE MATCHING m FROM t LET k = f(b.y) WHERE " + condition);
  const MatchingFacts facts = facts_of(program, rows);
  return describe(plan_matching(program.steps[0], facts), facts);
}

bool is_tried_both_ways(const std::string& condition) {
  return plan_of(condition)[1] == "Each pair is tried in both orders";
}

TEST(FlowParser, ClauseWordsMayBeColumns) {
  const Branch branch =
      parsed(
          "CREATE MAPPING m FROM t LET let = key, max = t.for "
          "WHERE CASE WHEN let = 1 THEN max ELSE t.end END SELECT max, x AS check")
          .steps[0]
          .branches[0];
  ASSERT_EQ(branch.variables.size(), 2U);
  EXPECT_EQ(text_of(branch.variables[1].value), "t.for");
  EXPECT_EQ(text_of(branch.where), "CASE WHEN let = 1 THEN max ELSE t.end END");
  EXPECT_EQ(text_of(branch.select.at(1)), "x AS check");
}

TEST(FlowParser, AnInnerFlowKeepsItsNamesApartFromItsArguments) {
  const Program program = parsed("CREATE MAPPING x FROM t; CREATE FLOW f AS halves(t => x)");
  ASSERT_EQ(program.steps.size(), 3U);
  EXPECT_EQ(program.steps[1].name, "f_x");
  EXPECT_EQ(text_of(program.steps[1].branches[0].inputs[0].relation), "x");
  EXPECT_EQ(program.steps[2].name, "f");
  EXPECT_EQ(program.steps[2].aliases.at("x"), "f_x");
}

TEST(FlowParser, StatesItsLimits) {
  const std::string start = "CREATE MAPPING m FROM t SELECT\n";
  EXPECT_EQ(error_of(start + repeated("(", 100) + "1" + repeated(")", 100)), "");
  EXPECT_EQ(error_of(start + repeated("(", 101)),
            "line 2, column 101: brackets nest over 100 deep");
  EXPECT_EQ(error_of(repeated(" ", 1 << 21)), "line 1, column 1: the program is over 1 MB");
  EXPECT_EQ(error_of(repeated("LOAD a INTO b IN FULL;\n", 201)),
            "line 201, column 1: a flow may have at most 200 steps");
  EXPECT_EQ(error_of("REPEAT CREATE QUERY q AS TABLE t;\nUNTIL STABLE MAX 101"),
            "line 2, column 18: expected a number of rounds from 1 to 100, but found \"101\"");

  EXPECT_EQ(error_of(start + "1" + repeated(" UNION FROM t", 100)),
            "line 1, column 1: a step may have at most 100 inputs");
  EXPECT_EQ(error_of(start + "1" + repeated(", *", 1600)),
            "line 1, column 1: a step may have at most 1600 columns");
  EXPECT_EQ(error_of(start + "1 WHERE x" + repeated(" OR x", 1000)),
            "line 1, column 1: a step may have at most 1000 conditions");
  EXPECT_EQ(error_of("PARAMETER p int DEFAULT " + repeated("1", 400'000) + "; " + start + ":p, :p"),
            "line 2, column 5: this is over 1 MB once its parameters, flows or variables are "
            "written out");

  std::string doubling = "CREATE MERGING m FROM t LET v0 = 1";
  for (int i = 1; i < 60; ++i)
    doubling += ", v" + std::to_string(i) + " = " + repeated("+ v" + std::to_string(i - 1), 2);
  EXPECT_THROW(
      merging_job(parsed(doubling + " SELECT v59").steps[0].branches[0], {"t", {}, {"id"}}),
      ProgramError);
}

// Whatever is dropped, doubled or swapped, the answer is SQL or an error with a place.
TEST(FlowParser, SurvivesDamagedPrograms) {
  const Tokens whole = Stand().tokens_of(
      "PARAMETER p int DEFAULT 2; DESCRIBE FUNCTION d(u, v) <= k COST 3 IMPLIES within(u, v, k);"
      "CREATE MATCHING m FROM t a, t b LET s = d(a.x, b.x) WHERE s < :p AND (a.y = b.y OR abs(a.x "
      "- b.x) <= 1)"
      " CHECK a.x %~ b.y ELSE s SELECT a.* EXCEPT (x), s AS y MAX EXCEPTIONS 1;"
      "REPEAT STARTING WITH m AS n CREATE MAPPING n FROM n FOR e, i IN f(x) UNION FROM t; UNTIL "
      "STABLE MAX 2");
  std::mt19937 random(1);
  int accepted = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    Tokens tokens = whole;
    for (int edit = 0; edit <= trial % 3; ++edit) {
      tokens[random() % tokens.size()].text =
          random() % 2 == 0 ? "" : whole[random() % whole.size()].text;
    }
    try {
      const Program program = parsed(text_of(tokens));
      const MatchingFacts facts = facts_of(program, 10'000);
      for (const Step& step : program.steps) {
        if (step.kind != Kind::matching) continue;
        const Plan plan = plan_matching(step, facts);
        const Relation keys{"", {{"k1", "text"}, {"k2", "text"}, {"k3", "text"}}, {}};
        const Pairs pairs = Candidates(step, plan, facts).pairs({"ka", "kb"}, keys);
        const std::string sql =
            Unmarked(statement_of(matching_job(step.branches[0], pairs, plan.tests), Head::origin))
                .sql();
        ASSERT_EQ(std::count(sql.begin(), sql.end(), '('), std::count(sql.begin(), sql.end(), ')'))
            << sql;
        ++accepted;
      }
    } catch (const ProgramError& error) {
      ASSERT_FALSE(error.hint().empty()) << error.what();
    }
  }
  EXPECT_GT(accepted, 200);
}

TEST(FlowPlanner, FindsKeysThroughVariablesAndDescriptions) {
  EXPECT_EQ(plan_of("k = f(a.y)")[0], "Hash join on f(a.y) = f(b.y)");
  EXPECT_EQ(plan_of("3 > dear(b.x, a.y)",
                    "DESCRIBE FUNCTION dear(u, v) <= n IMPLIES within(u, v, n);")[0],
            "Bulk fuzzy join of a.y and b.x, (3) edits apart at most");
}

TEST(FlowPlanner, ChoosesBySize) {
  const std::string condition = "a.x = b.x AND within(a.y, b.y, 1)";
  EXPECT_EQ(plan_of(condition)[0], "Hash join on a.x = b.x");
  EXPECT_EQ(plan_of(condition, "", 5000)[0],
            "Bulk fuzzy join of a.y and b.y, 1 edits apart at most, with a.x = b.x");
}

TEST(FlowPlanner, UsesNoConditionThatCouldLoseAPair) {
  for (const char* condition :
       {"NOT a.x = b.x", "a.x = b.x IS NULL", "a.x = ANY (b.x)", "a.x = b.x OR a.y < b.y",
        "a.x = f(b.x, a.y)", "a.x = f(b.x, y)", "a.x = f(b.x, random())",
        "within(a.x, b.x, f(a.y))", "mine.within(a.x, b.x, 1)", "a.x <~> b.x > 2",
        "abs(a.x - b.x + 1) < 2", "abs(a.x - b.x) * 2 < 2", "a.y BETWEEN 1 AND a.x = b.x",
        "levenshtein(a.x, b.x) < 2", "a.x %~ near(b.x, 5)",
        "CASE WHEN a.y THEN 1 AND a.x = b.x END"}) {
    EXPECT_EQ(plan_of(condition)[0], "WARNING: Cross product of about 4950 pairs") << condition;
  }
}

TEST(FlowPlanner, RunsCheapTestsFirst) {
  const Names plan = plan_of("dear(a.x, b.x) AND a.x <> b.x AND dear(a.y)");
  EXPECT_EQ(Names(plan.end() - 3, plan.end()),
            Names({"Test: dear(a.y)", "Test: a.x <> b.x", "Test: dear(a.x, b.x)"}));
}

TEST(FlowPlanner, TriesBothOrdersUnlessPlainlySymmetric) {
  for (const char* condition : {"b.x = a.x", "a.x > 1 AND b.x > 1", "abs(a.x - b.x) < 2",
                                "0.7 * rinse.jaro(a.x, b.x) + 0.3 * (a.y = b.y)::int > 0.8"}) {
    EXPECT_FALSE(is_tried_both_ways(condition)) << condition;
  }
  for (const char* condition :
       {"a.x = b.y", "a.x < b.x", "a.x > 1", "a.x - b.x = 1", "dear(a.x, b.x)",
        "1 + jaro(a.x, b.y) > 1", "1 + (a.x < b.x)::int > 1", "a.x = b.x OR a.y IS NULL"}) {
    EXPECT_TRUE(is_tried_both_ways(condition)) << condition;
  }
}

TEST(FlowSql, RemembersWhereEachTokenWas) {
  const Unmarked sql("SELECT " + sql_of(Stand().tokens_of("  x +\n  yy")));
  EXPECT_EQ(sql.sql(), "SELECT x + yy");
  EXPECT_EQ(sql.origin(0), std::nullopt);
  EXPECT_EQ(sql.origin(11), 8U);
  EXPECT_EQ(quote_text("a'\\"), "E'a''\\\\'");
  EXPECT_EQ(quote_name("a\"b"), "\"a\"\"b\"");
}

}  // namespace
}  // namespace rinse::flow
