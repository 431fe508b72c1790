#include "server/database.h"

namespace rinse::test {
namespace {

TEST(Runtime, ATimeoutStopsAnEndlessRead) {
  const Database database;
  Session session = database.connect();
  session.run(R"(CREATE VIEW endless AS SELECT generate_series(1, 1e15::bigint) AS n;
                 SET statement_timeout = 200)");
  EXPECT_EQ(session.error_code("SELECT * FROM rinse.formats('endless', 'n')"), "57014");
  EXPECT_EQ(session.run("RESET statement_timeout; SELECT rinse.format_of('Ab-12')"), "Aa-99");
}

TEST(Runtime, TellsOfProgressUnlessToldNotTo) {
  const Database database;
  Session session = database.connect();
  const std::string late = "SELECT pg_sleep(0.01); SELECT count(*) FROM rinse.formats('t', 'n')";
  session.run("CREATE TABLE t AS SELECT n FROM generate_series(1, 20000) n");
  session.run("SET rinse.progress_interval = 0;" + late);
  EXPECT_TRUE(session.notices().empty());
  session.run("SET rinse.progress_interval = 1;" + late);
  EXPECT_FALSE(session.notices().empty());
}

TEST(Runtime, MemoryIsGivenBackAfterAnError) {
  const Database database;
  Session session = database.connect();
  session.run(R"(CREATE TABLE many AS SELECT generate_series(100000, 400000) AS n;
                 CREATE VIEW few AS TABLE many LIMIT 20000;
                 SET rinse.memory_limit = '4MB')");
  for (int attempt = 0; attempt < 5; ++attempt) {
    EXPECT_EQ(session.error_code("SELECT * FROM rinse.format_values('many', 'n', '999999')"),
              "53200");
    EXPECT_EQ(session.run("SELECT count(*) FROM rinse.format_values('few', 'n', '999999')"),
              "20000");
  }
}

TEST(Runtime, Latin1GivesTheSameResults) {
  const Database database({.encoding = "LATIN1"});
  Session session = database.connect();
  session.run(R"(CREATE TABLE "Straße" ("Größe" text); INSERT INTO "Straße" VALUES ('Éa§1'))");
  EXPECT_EQ(session.run(R"(SELECT format, example FROM rinse.formats('"Straße"', 'Größe'))"),
            "Aa§9|Éa§1");
  EXPECT_EQ(session.run("SELECT rinse.fold(' Straße  ÉTÉ'), rinse.fold('5 µM ½ É')"),
            "strasse ete|5 µm ½ e");
  EXPECT_EQ(session.error_code(R"(SELECT * FROM rinse.formats('"Straße"', 'Größer'))"), "42703");
}

TEST(Runtime, SqlAsciiIsReadAsUtf8AndKeepsStrayBytes) {
  const Database database({.encoding = "SQL_ASCII"});
  Session session = database.connect();
  EXPECT_EQ(session.run("SELECT rinse.format_of('Éa'), rinse.fold('Éa')"), "Aa|ea");
  EXPECT_EQ(session.run(R"(SELECT rinse.fold(E' CAF\xC9 ') = E'caf\xC9')"), "t");
}

TEST(Runtime, AHugeValueIsRead) {
  const Database database;
  Session session = database.connect();
  session.run("CREATE TABLE t AS SELECT repeat('é', 50000000) AS v");
  EXPECT_EQ(session.run("SELECT format, length(example) FROM rinse.formats('t', 'v', 'compact')"),
            "a|50000000");
}

}  // namespace
}  // namespace rinse::test
