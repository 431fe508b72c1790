#include "server/database.h"

namespace rinse::test {
namespace {

TEST(Profile, TakesTheWidestTable) {
  const Database database;
  Session session = database.connect();
  session.run(
      session.run(R"(SELECT format('CREATE TABLE wide AS SELECT %s FROM generate_series(1, 20) n',
                                           string_agg('(n + ' || i || ')::int2 AS c' || i, ', '))
                             FROM generate_series(1, 1600) i)"));
  EXPECT_EQ(session.run("SELECT count(*), max(max::int) FROM rinse.profile('wide') WHERE exact"),
            "1600|1620");
  EXPECT_EQ(session.run("SELECT row_count FROM rinse.snapshot('wide', 'now')"), "20");
}

TEST(Profile, TakesAHugeValue) {
  const Database database;
  Session session = database.connect();
  session.run("CREATE TABLE t AS SELECT repeat(repeat('x', 1000), 100000) AS v");
  EXPECT_EQ(session.run("SELECT top_format, exact FROM rinse.profile('t', width => 5)"), "aaa..|t");
  EXPECT_EQ(session.run(R"(SELECT max_length, distinct_values, exact
                           FROM rinse.stats((SELECT rinse.summarize(v) FROM t)))"),
            "100000000|1|f");
}

TEST(Profile, CountsCharactersInEveryEncoding) {
  for (const char* encoding : {"LATIN1", "SQL_ASCII"}) {
    const Database database({.encoding = encoding});
    Session session = database.connect();
    session.run(R"(CREATE TABLE t AS SELECT unnest(ARRAY['Größe', E'caf\xE9']) AS "é")");
    EXPECT_EQ(session.run(R"(SELECT column_name, min, min_length, max_length
                             FROM rinse.summaries('t'), rinse.stats(summary::text::rinse.summary))"),
              "é|Größe|4|5");
  }
}

TEST(Profile, ATimeoutStopsItWithinTheMemoryLimit) {
  const Database database;
  Session session = database.connect();
  session.run(R"(CREATE VIEW endless AS SELECT generate_series(1, 1e15::bigint)::text AS n;
                 SET rinse.memory_limit = '4MB'; SET statement_timeout = 300)");
  EXPECT_EQ(session.error_code("SELECT * FROM rinse.profile('endless')"), "57014");
  EXPECT_EQ(session.error_code("SELECT rinse.summarize(n) FROM endless"), "57014");
  EXPECT_EQ(session.run("RESET statement_timeout; SELECT (rinse.stats(rinse.summarize(7))).max"),
            "7");
}

TEST(Profile, ASummaryTravelsInBinary) {
  const Database database;
  Session session = database.connect();
  const std::string sent =
      session.run("SELECT encode(rinse.summary_send(rinse.summarize(7)), 'hex')");
  size_t size = 0;
  unsigned char* bytes =
      PQunescapeBytea(reinterpret_cast<const unsigned char*>(("\\x" + sent).c_str()), &size);
  const auto receive = [&](int length) {
    const char* value = reinterpret_cast<char*>(bytes);
    const int binary = 1;
    PGresult* result = PQexecParams(session.connection(), "SELECT (rinse.stats($1)).max", 1,
                                    nullptr, &value, &length, &binary, 0);
    const char* code = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    std::string answer = code != nullptr ? code : PQgetvalue(result, 0, 0);
    PQclear(result);
    return answer;
  };
  EXPECT_EQ(receive(static_cast<int>(size)), "7");
  EXPECT_EQ(receive(static_cast<int>(size) - 1), "22P03");
  PQfreemem(bytes);
}

TEST(Profile, ReviewsAndSnapshotsSurviveAnOwnersDump) {
  const Database admin;
  const std::string role = "regress_profile_" + admin.name();
  admin.connect().run("CREATE ROLE " + role + " LOGIN");
  {
    const Database database({.with_extension = false});
    const Database copy({.with_extension = false});
    for (const Database* each : {&database, &copy}) {
      admin.connect().run("ALTER DATABASE " + each->name() + " OWNER TO " + role);
    }
    database.connect().run("SET ROLE " + role + R"(;
      CREATE EXTENSION pg_rinse;
      CREATE TABLE a (gone int, phone text);
      INSERT INTO a VALUES (1, '555-0101'), (2, '5550102');
      CREATE TABLE z (mobile text);
      SELECT rinse.bind('a', 'phone', 'phone'), rinse.bind('z', 'mobile', 'phone');
      SELECT rinse.mark_format('a', 'phone', '9999999', 'violates'), rinse.mark_reviewed('a', 'phone'),
             rinse.set_replacement('a', 'phone', '5550102', '555-0102'), rinse.snapshot('a', 'old');
      CREATE TABLE kept AS SELECT rinse.summarize(phone) AS summary FROM a;
      ALTER TABLE a DROP gone;
      INSERT INTO a VALUES ('?'))");
    ASSERT_TRUE(database.dump_into(copy, role));

    Session session = copy.connect();
    EXPECT_EQ(session.run("SELECT * FROM rinse.invalid_values('a', 'phone')"),
              "5550102|1|9999999|555-0102");
    EXPECT_EQ(session.run("SELECT format FROM rinse.formats('a', 'phone') WHERE status = 'new'"),
              "?");
    EXPECT_EQ(session.run("SELECT columns FROM rinse.mark_format('z', 'mobile', '?')"), "2");
    EXPECT_EQ(session.run(R"(SELECT column_name, before, after FROM rinse.compare('a', 'old')
                             WHERE measure = 'missing' OR column_name = 'gone')"),
              "phone|0|1\ngone|integer|");
    EXPECT_EQ(session.run("SELECT (rinse.stats(summary)).row_count FROM kept"), "2");
  }
  admin.connect().run("DROP ROLE " + role);
}

}  // namespace
}  // namespace rinse::test
