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
           CASE WHEN who = 3 THEN 'Oreogn' ELSE state END FROM truth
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
            "repairs tidied typed groups merged split");
  EXPECT_EQ(session.run(R"(
    WITH ends AS (
      SELECT t.key FROM person_clean, rinse.trace('person_clean', row_id::text) AS t
      WHERE t.step = 'public.person'
      UNION ALL SELECT key::text FROM person_clean_flow.tidied_exceptions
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

TEST_F(Clean, ListsEveryDifferenceBetweenTheSourceAndTheResult) {
  session.run(R"(SELECT FROM rinse.clean('person');
                 CREATE TABLE told AS SELECT * FROM rinse.clean_changes('person') WITH ORDINALITY)");
  // The source with the last change to each cell made, and without the rows that are gone.
  EXPECT_EQ(session.run(R"(
    WITH patch AS (
      SELECT key, jsonb_object_agg(column_name, new_value ORDER BY ordinality) AS cells
      FROM told WHERE column_name IS NOT NULL GROUP BY key
    ), replayed AS (
      SELECT r.id, r.name, r.email, r.street, r.city, r.state
      FROM person AS p LEFT JOIN patch ON key = id::text, jsonb_populate_record(p, cells) AS r
      WHERE p.id::text NOT IN (SELECT key FROM told WHERE kind = 'merged_row'
                               UNION SELECT key FROM person_clean_flow.typed_exceptions)
    ), result AS (SELECT id, name, email, street, city, state FROM person_clean)
    SELECT count(*) FROM ((TABLE replayed EXCEPT ALL TABLE result)
                          UNION ALL (TABLE result EXCEPT ALL TABLE replayed)) AS differences)"),
            "0");
  EXPECT_EQ(session.run("SELECT count(*), bool_and(key::int = new_value::int + 1000) FROM told "
                        "WHERE kind = 'merged_row'"),
            "60|t");
  EXPECT_EQ(session.run("SELECT rinse.flow_report('person_clean_flow') ~ 'merged_row.*Oreogn'"),
            "t");
}

TEST_F(Clean, GivesTheSameRowsWhenItsProgramIsRunAlone) {
  session.run(R"(
    SELECT FROM rinse.clean('person');
    SELECT rinse.define_flow('alone', rinse.suggest_flow('person', target => 'again'));
    SELECT FROM rinse.run_flow('alone'))");
  EXPECT_EQ(session.run("SELECT count(*) FROM ((TABLE again EXCEPT TABLE person_clean) "
                        "UNION ALL (TABLE person_clean EXCEPT TABLE again)) AS differences"),
            "0");
}

TEST_F(Clean, KeepsAndListsRowsThatMayBeTwoThings) {
  session.run(R"(
    CREATE TABLE member AS SELECT who AS id, name, born, email FROM truth;
    INSERT INTO member SELECT id + 1000, name, born, email FROM member WHERE id <= 3;
    ALTER TABLE member ADD PRIMARY KEY (id), ADD amount numeric DEFAULT 9.95;
    SELECT FROM rinse.clean('member'))");
  const char* outcome = R"(
    SELECT count(*), (SELECT string_agg(key || '=' || suggestion, ' ') FROM rinse.clean_review('member')
                      WHERE kind = 'duplicate') FROM member_clean)";
  EXPECT_EQ(session.run(outcome), "303|1001=1 1002=2 1003=3");
  session.run(
      "SELECT FROM rinse.decide('member', '2', '1002', true); SELECT FROM rinse.clean('member')");
  EXPECT_EQ(session.run(outcome), "302|1001=1 1003=3");
}

TEST_F(Clean, KeepsRowsThatRecurAndDifferOnlyInWhenTheyWereMade) {
  // `retyped` is how many of the repeats leave out the street.
  for (const auto& [table, fee, repeated, retyped, outcome] :
       {std::tuple("monthly", "", 100, 30, "200|100"),
        {"charged", ", 12.50 AS fee", 20, 6, "120|20"},
        {"booked", "", 20, 0, "120|20"},
        {"reentered", "", 20, 6, "100|0"}}) {
    EXPECT_EQ(session.run(fmt::format(R"(
      CREATE TABLE {0} AS
        SELECT name, email, CASE WHEN month = 0 OR who > {3} THEN street END AS street{1},
               timestamp '2024-01-01' + month * interval '1 month' + who * interval '7 min' AS created_at
        FROM truth, generate_series(0, 1) AS month WHERE who <= 100 AND (month = 0 OR who <= {2});
      SELECT FROM rinse.clean('{0}');
      SELECT count(*), (SELECT count(*) FROM rinse.clean_review('{0}') WHERE kind = 'duplicate')
      FROM {0}_clean)",
                                      table, fee, repeated, retyped)),
              outcome);
  }
}

TEST_F(Clean, FindsRowsOfTotalsInATableOfSeveralParts) {
  EXPECT_EQ(session.run(R"(
    CREATE TABLE sales (id int PRIMARY KEY, item text, units text, note text);
    INSERT INTO sales
      SELECT n, 'item ' || n, 1 + n % 17, repeat('x', 6000) FROM generate_series(1, 1199) n WHERE n <> 600;
    INSERT INTO sales SELECT 600 * (1 + id / 600), 'Subtotal', sum(units::int), min(note) FROM sales GROUP BY 1;
    INSERT INTO sales SELECT 1201, 'Total', sum(units::int), min(note) FROM sales WHERE item <> 'Subtotal';
    SELECT FROM rinse.clean('sales', merge => false);
    SELECT count(*), count(*) FILTER (WHERE item ILIKE '%total') FROM sales_clean)"),
            "1198|0");
}

TEST_F(Clean, PutsNoWellWrittenNameInCapitals) {
  EXPECT_EQ(session.run(R"(
    CREATE TABLE guest AS
      SELECT split_part(name, ' ', 2) AS last_name FROM truth
      UNION ALL VALUES ('McAvoy'), ('MCAVOY'), ('MCAVOY'), ('Okafor'), ('Okafor'), ('OKAFOR');
    SELECT FROM rinse.clean('guest');
    SELECT string_agg(new_value, ' ') FROM rinse.clean_changes('guest') WHERE kind = 'case')"),
            "Okafor");
}

TEST_F(Clean, MergesEqualEventsOnlyIfTheirIdentifierIsTheirOwn) {
  for (const auto& [table, lines, rows] : {std::tuple("single", 1, "200"), {"several", 4, "205"}}) {
    EXPECT_EQ(session.run(fmt::format(R"(
      CREATE TABLE {0} AS
        SELECT 'IV-' || 70000 + (n % 200) / {1} * 13 AS invoice_id, 'Part ' || md5((n % 200)::text) AS title,
               n % 200 * 1.25 AS amount
        FROM generate_series(0, 204) AS n;
      SELECT FROM rinse.clean('{0}');
      SELECT count(*) FROM {0}_clean)",
                                      table, lines)),
              rows);
  }
}

TEST_F(Clean, KeepsRepairsThatAreTooManyForAProgramInATable) {
  session.run(R"(
    CREATE TABLE shouted AS
      SELECT n AS id, CASE WHEN n % 3 = 0 THEN upper(word) ELSE word END AS word
      FROM generate_series(1, 12000) AS n,
           initcap(translate(left(md5((n % 4000)::text), 12), '0123456789', 'ilmnoprstu')) AS word;
    ALTER TABLE shouted ADD PRIMARY KEY (id);
    SELECT FROM rinse.clean('shouted', merge => false))");
  EXPECT_EQ(session.run(R"(SELECT count(*) FILTER (WHERE word = initcap(word)),
                                  (SELECT count(*) FROM shouted_clean_flow.rinse_repairs),
                                  (SELECT count(*) FROM rinse.clean_changes('shouted') WHERE kind = 'case')
                           FROM shouted_clean)"),
            "12000|4000|4000");
  EXPECT_EQ(
      session.run(
          "SELECT rinse.suggest_flow('shouted', merge => false) ~ '4000 repairs are left out'"),
      "t");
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
