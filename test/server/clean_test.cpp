#include <fmt/core.h>

#include "server/database.h"

namespace rinse::test {
namespace {

// 300 people. Every fifth is there twice, with a typo and another spelling of the date; a few have
// a date that does not exist, or a misspelt state.
constexpr const char* people = R"(
  SET DateStyle = ISO;
  CREATE FUNCTION pick(seed int, choices text[]) RETURNS text
    RETURN choices[1 + abs(hashint4(seed) % cardinality(choices))];
  CREATE TABLE truth AS
    SELECT who,
           pick(who, '{Anna,Omar,Mary,John,Linda,David,Susan,Peter,Laura,James}') || ' ' ||
             pick(-who, '{Ash,Brook,Cald,Dun,East,Fair,Green,Hart,Kings,Lang}') ||
             pick(who + 999, '{ford,well,wood,ley,ton,field,more,by}') AS name,
           date '1950-01-01' + abs(hashint4(who) % 18000) AS born,
           left(md5(who::text), 8) || '@example.org' AS email, who * 7 || ' Oak Street' AS street,
           (ARRAY['Salem', 'Dayton', 'Tucson'])[1 + who % 3] AS city,
           (ARRAY['Oregon', 'Ohio', 'Arizona'])[1 + who % 3] AS state
    FROM generate_series(1, 300) AS who;
  CREATE TABLE person (id int PRIMARY KEY, name text, born text, email text, street text,
                       city text, state text);
  INSERT INTO person
    SELECT who, name, CASE WHEN who % 97 = 0 THEN (1900 + who / 9) || '-02-30' ELSE born::text END,
           CASE WHEN who % 11 = 0 THEN 'n/a' ELSE email END, street, city,
           CASE WHEN who = 3 THEN 'Oregom' ELSE state END FROM truth
    UNION ALL
    SELECT 1000 + who, overlay(name PLACING '' FROM 9 FOR 1), to_char(born, 'DD Mon YYYY'), email,
           street || ' ', city, state FROM truth WHERE who % 5 = 0;
)";

class Clean : public testing::Test {
 protected:
  Clean() { session.run(people); }

  Database database;
  Session session = database.connect();
};

TEST_F(Clean, EndsEachSourceRowInOneResultOrOneException) {
  EXPECT_EQ(session.run(
                "SELECT string_agg(step, ' ') FROM rinse.clean('person') WHERE step !~ '^publish'"),
            "tidied repairs repaired typed groups merged split");
  EXPECT_EQ(session.run(R"(
    WITH ends AS (
      SELECT t.key FROM person_clean, rinse.trace('person_clean', row_id::text) AS t
      WHERE t.step = 'public.person'
      UNION ALL SELECT key::text FROM person_clean_flow.tidied_exceptions
      UNION ALL SELECT key::text FROM person_clean_flow.repaired_exceptions
      UNION ALL SELECT key::text FROM person_clean_flow.typed_exceptions)
    SELECT array_agg(key::int ORDER BY key::int) = (SELECT array_agg(id ORDER BY id) FROM person)
    FROM ends)"),
            "t");
  EXPECT_EQ(
      session.run("SELECT array_agg(key ORDER BY row_id) FROM person_clean_flow.typed_exceptions"),
      "{97,194,291}");
  EXPECT_EQ(session.run(R"(
    SELECT count(*), count(*) FILTER (WHERE (c.born, c.street, c.state) = (t.born, t.street, t.state)
                                        AND c.name = name_given || ' ' || name_family)
    FROM person_clean AS c LEFT JOIN truth AS t ON who = id)"),
            "297|297");
}

TEST_F(Clean, LeavesACleanTableAsItIsButForItsTypes) {
  session.run(R"(
    CREATE TABLE copied AS SELECT who::text, name, born::text, email, street, city, state FROM truth;
    SELECT FROM rinse.clean('copied');
    ALTER TABLE copied_clean DROP row_id)");
  EXPECT_EQ(session.run(R"(SELECT count(*) FROM ((TABLE truth EXCEPT ALL TABLE copied_clean)
                           UNION ALL (TABLE copied_clean EXCEPT ALL TABLE truth)) AS differences)"),
            "0");
}

TEST_F(Clean, NeverMergesEventsOrFactsAboutOneThing) {
  for (const auto& [table, column] : {std::pair("ledger", "9.95 AS amount"),
                                      {"lines", "who * 2 + n AS order_no"},
                                      {"visits", "true AS came"},
                                      {"pupils", "(ARRAY['Art', 'Law'])[n] AS course"}}) {
    EXPECT_EQ(session.run(fmt::format(R"(
      CREATE TABLE {0} AS SELECT name, born, email, {1} FROM truth, generate_series(1, 2) AS n;
      SELECT FROM rinse.clean('{0}');
      SELECT count(*) FROM {0}_clean)",
                                      table, column)),
              "600")
        << table;
  }
  EXPECT_EQ(session.run("SELECT FROM rinse.clean('visits', merge => true); "
                        "SELECT count(*) FROM visits_clean"),
            "300");
}

TEST_F(Clean, SetsFewRowsAsideHoweverManyColumnsAreOdd) {
  session.run(R"(
    CREATE TABLE odd AS
      SELECT CASE WHEN who % 4 = 0 THEN 'see ' || name ELSE who::text END AS often,
             CASE WHEN who % 25 = 1 THEN 'see ' || name ELSE who::text END AS a,
             CASE WHEN who % 25 = 2 THEN 'see ' || name ELSE (who * who)::text END AS b,
             CASE WHEN who % 25 = 3 THEN 'see ' || name ELSE (who * 37 % 301)::text END AS c FROM truth;
    SELECT FROM rinse.clean('odd'))");
  EXPECT_EQ(
      session.run(R"(SELECT pg_typeof(often), pg_typeof(a), pg_typeof(b), pg_typeof(c), count(*)
                           FROM odd_clean GROUP BY 1, 2, 3, 4)"),
      "text|integer|integer|text|276");
}

TEST_F(Clean, SetsAFewAmbiguousDatesAside) {
  EXPECT_EQ(session.run(R"(
    CREATE TABLE dated AS SELECT CASE who WHEN 1 THEN '03/04/1980' ELSE born::text END AS born FROM truth;
    SELECT FROM rinse.clean('dated');
    SELECT record->>'born' FROM dated_clean_flow.typed_exceptions)"),
            "03/04/1980");
}

TEST_F(Clean, WritesOneProgramWhateverTheOrderOfRows) {
  const std::string program = session.run("SELECT rinse.suggest_flow('person')");
  session.run("CREATE INDEX by_email ON person (email); CLUSTER person USING by_email");
  EXPECT_EQ(session.run("SELECT rinse.suggest_flow('person')"), program);
}

}  // namespace
}  // namespace rinse::test
