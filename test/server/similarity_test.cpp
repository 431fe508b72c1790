#include "server/database.h"

namespace rinse::test {
namespace {

TEST(Similarity, QuadraticMeasuresOfMegabytesCanBeCancelled) {
  const Database database;
  Session session = database.connect();
  session.run(
      R"(CREATE TABLE long AS SELECT repeat('ab cd ', 500000) a, repeat('dx bay ', 500000) b;
                 SET statement_timeout = 100)");
  for (const std::string measure :
       {"edits", "damerau_levenshtein", "keyboard", "lcs", "wildcard", "monge_elkan"}) {
    EXPECT_EQ(session.error_code("SELECT rinse.similarity(a, b, '" + measure + "') FROM long"),
              "57014")
        << measure;
  }
}

TEST(Similarity, MeasuresThatNeedMuchMemoryRefuseHugeTexts) {
  const Database database;
  Session session = database.connect();
  for (const std::string measure : {"jaro", "keyboard", "wildcard", "token_sort", "cosine"}) {
    EXPECT_EQ(session.error_code("SELECT rinse.similarity(repeat('a', 100), "
                                 "repeat(repeat('a', 1024), 16385), '" +
                                 measure + "')"),
              "54000")
        << measure;
  }
}

TEST(Similarity, AJoinOnThreadsCanBeCancelled) {
  const Database database;
  Session session = database.connect();
  session.run(R"(CREATE TABLE t AS SELECT md5(n::text) AS name FROM generate_series(1, 20000) n;
                 SET rinse.threads = 4; SET statement_timeout = 300)");
  EXPECT_EQ(
      session.error_code("SELECT rinse.fuzzy_join('t', 'name', measure => 'wildcard', top => 1)"),
      "57014");
  session.run("RESET statement_timeout");
  EXPECT_EQ(session.run("SELECT count(*) FROM rinse.fuzzy_join('t', 'name', 't', edits => 1)"),
            "20000");
}

TEST(Similarity, GivesTheSameResultsInEveryEncoding) {
  for (const std::string encoding : {"UTF8", "LATIN1", "SQL_ASCII"}) {
    SCOPED_TRACE(encoding);
    const Database database({.encoding = encoding});
    Session session = database.connect();
    EXPECT_EQ(
        session.run(R"(SELECT rinse.levenshtein('Müller', 'Muller'), rinse.hamming('éa', 'èa'),
                               rinse.soundex('Élise'), rinse.double_metaphone('Françoise'),
                               rinse.cologne('Müller-Lüdenscheidt'), rinse.metaphone('Straße'),
                               rinse.fingerprint('Gödel, Ærø'))"),
        "1|1|E420|FRNS|65752682|STRS|godel æro");
    EXPECT_EQ(session.error_code("SELECT rinse.fingerprint('5 µm')"), "");
    session.run("CREATE TABLE t AS VALUES ('Málaga'), ('MALAGÁ'), ('Malmö')");
    EXPECT_EQ(session.run("SELECT * FROM rinse.fuzzy_join('t', 'column1')"), "MALAGÁ|Málaga|0");
  }
}

}  // namespace
}  // namespace rinse::test
