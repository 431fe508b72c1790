#include <fmt/core.h>

#include "server/database.h"

namespace rinse::test {
namespace {

// Seeded words over a small alphabet, so that many are near one another; with empty strings,
// NULLs, and values longer than a page. `probes` holds some of them, and some variants.
void make_words(Session& session, const std::string& alphabet) {
  session.run(fmt::format(R"(
    SET search_path TO public, rinse;
    SET jit = off;
    SELECT setseed(0.25);
    CREATE FUNCTION word(size int) RETURNS text VOLATILE RETURN
      (SELECT coalesce(string_agg(substr('{0}', 1 + (random() * (length('{0}') - 1))::int, 1), ''), '')
       FROM generate_series(1, size));
    CREATE TABLE words AS
      SELECT id, CASE WHEN id % 100 = 0 THEN NULL
                      WHEN id % 2000 = 1 THEN word(9000)
                      WHEN id % 500 = 2 THEN word(260)
                      ELSE word(id % 13) END AS w
      FROM generate_series(1, 4500) AS id;
    CREATE TABLE probes AS
      SELECT id, CASE WHEN id % 2 = 1 THEN word(1) || w ELSE w END AS w, id % 4 AS k
      FROM words WHERE id <= 13 OR id = 100;
    CREATE TABLE t (LIKE words))",
                          alphabet));
}

void expect_index_equals_scan(Session& session) {
  const auto expect_same = [&](const std::string& query) {
    SCOPED_TRACE(query);
    session.run("SET enable_seqscan = on; SET enable_indexscan = off; SET enable_bitmapscan = off");
    const std::string scanned = session.run(query);
    EXPECT_NE(scanned, "");
    session.run("SET enable_seqscan = off; SET enable_indexscan = on");
    EXPECT_NE(session.run("EXPLAIN " + query).find("Index Scan using ix"), std::string::npos);
    EXPECT_EQ(session.run(query), scanned);
  };
  for (const char* test :
       {"t.w %~ p.w", "within(p.w, t.w, p.k)", "t.w %~ p.w AND t.w %~ near(reverse(p.w), 3)",
        "alike(t.w, p.w, 0.75, 'edits')", "alike(p.w, t.w, 0.85)",
        "t.w %~ resembling(p.w, 0.7, 'token_sort')"}) {
    // Folding the long probes for every row would take most of the test's time.
    expect_same(fmt::format(R"(SELECT p.id, t.id FROM probes p, t
                               WHERE (p.id > 2 OR t.id % 2000 < 3) AND {} ORDER BY 1, 2)",
                            test));
  }
  // Far enough to reach the values for which the index gives only a bound.
  expect_same(R"(SELECT id, ARRAY(SELECT t.w <~> p.w FROM t ORDER BY 1 LIMIT 1500)
                 FROM probes p WHERE id > 2 ORDER BY id)");
  // A second distance shows whether all the values at the first have been found.
  expect_same(R"(SELECT id, ARRAY(SELECT (a, b)::text
                                  FROM (SELECT t.w <~> p.w, t.w <~> 'abab' FROM t ORDER BY 1, 2 LIMIT 25) n (a, b))
                 FROM probes p WHERE id > 2 ORDER BY id)");
}

constexpr const char* mixed_scripts = "aAbeéE ßØ1σΣがか😀";

TEST(FuzzyIndex, BuiltBySortingEqualsAScan) {
  const Database database;
  Session session = database.connect();
  make_words(session, mixed_scripts);
  session.run("INSERT INTO t TABLE words; CREATE INDEX ix ON t USING gist (w fuzzy_ops)");
  expect_index_equals_scan(session);
}

TEST(FuzzyIndex, GrownUnderConcurrentWritesAndVacuumEqualsAScan) {
  const Database database;
  Session session = database.connect();
  Session other = database.connect();
  make_words(session, mixed_scripts);
  session.run(R"(CREATE INDEX ix ON t USING gist (w fuzzy_ops);
                 INSERT INTO t TABLE words;
                 DELETE FROM t WHERE length(w) IN (5, 6) OR id % 3 = 0)");
  other.send("INSERT INTO t SELECT * FROM words WHERE id % 3 = 0");
  session.run("VACUUM t");
  session.run("UPDATE t SET w = reverse(w) WHERE id % 3 = 1");
  EXPECT_EQ(other.wait(), "");
  expect_index_equals_scan(session);
}

TEST(FuzzyIndex, OnTwoColumnsInLatin1EqualsAScan) {
  const Database database({.encoding = "LATIN1"});
  Session session = database.connect();
  make_words(session, "aAbéÉ ßµ½");
  session.run(R"(ALTER TABLE t ADD other varchar DEFAULT word(random()::int);
                 CREATE INDEX ix ON t USING gist (other fuzzy_ops, w fuzzy_ops);
                 INSERT INTO t TABLE words)");
  expect_index_equals_scan(session);
}

TEST(FuzzyIndex, TakesAHugeValueAndItsDistanceCanBeCancelled) {
  const Database database;
  Session session = database.connect();
  session.run(R"(SET search_path TO public, rinse;
                 CREATE TABLE t AS SELECT repeat('abcdefghij', 10000000) AS w;
                 CREATE INDEX ON t USING gist (w fuzzy_ops);
                 SET enable_seqscan = off)");
  EXPECT_EQ(session.run("SELECT count(*) FROM t WHERE w %~ (SELECT w || 'x' FROM t)"), "1");
  session.run("SET statement_timeout = 200");
  EXPECT_EQ(session.error_code("SELECT repeat('ab', 500000) <~> repeat('cd', 500000)"), "57014");
  EXPECT_EQ(session.run("RESET statement_timeout; SELECT 'ab' <~> 'BA'"), "1");
}

}  // namespace
}  // namespace rinse::test
