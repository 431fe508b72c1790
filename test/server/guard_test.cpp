// Writers of a guarded table, side by side.

#include <fmt/core.h>

#include <thread>

#include "server/database.h"

namespace rinse::test {
namespace {

class Rivals : public testing::Test {
 protected:
  void SetUp() override {
    first.run(R"(CREATE TABLE t (id int PRIMARY KEY, email text, zip text, city text, hits int);
                 INSERT INTO t VALUES (1, 'a', '1', 'Ulm', 0), (2, 'b', '1', 'Ulm', 0);
                 SELECT rinse.add_rule('t', 'email', 'UNIQUE (email)'),
                        rinse.add_rule('t', 'city', '(zip) DETERMINES city'), rinse.guard('t'))");
    second.run("SET lock_timeout = '20s'");
  }

  // The second writer waits for the first, who ends as told.
  std::string after(const std::string& one, const std::string& other, const std::string& end) {
    first.run("BEGIN; " + one);
    second.send(other);
    first.await_blocked(second);
    first.run(end);
    return second.wait();
  }

  std::string set_aside() { return first.run("SELECT id FROM t_exceptions ORDER BY 1"); }

  Database database;
  Session first = database.connect();
  Session second = database.connect();
};

TEST_F(Rivals, WritersOfOtherValuesDoNotWait) {
  first.run("BEGIN; INSERT INTO t VALUES (3, 'c', '1', 'Ulm'), (4, 'd', '2', 'Hof')");
  second.run(R"(BEGIN; UPDATE t SET hits = hits + 1 WHERE id = 1;
                INSERT INTO t VALUES (5, 'e', '1', 'Ulm'), (6, 'f', '2', 'Hof'))");
  first.send("UPDATE t SET hits = hits + 1 WHERE id = 1; COMMIT");
  second.await_blocked(first);
  second.run("COMMIT");
  EXPECT_EQ(first.wait(), "");
  EXPECT_EQ(first.run("SELECT count(*), sum(hits) FROM t"), "6|2");
}

TEST_F(Rivals, AValueIsFreeOnceItsWriterRollsBackOrItsRowGoes) {
  EXPECT_EQ(after("INSERT INTO t VALUES (3, 'c')", "INSERT INTO t VALUES (4, 'c')", "ROLLBACK"),
            "");
  EXPECT_EQ(after("DELETE FROM t WHERE id = 4", "INSERT INTO t VALUES (5, 'c')", "COMMIT"), "");
  EXPECT_EQ(after("DELETE FROM t WHERE id = 5", "INSERT INTO t VALUES (6, 'c')", "ROLLBACK"), "");
  EXPECT_EQ(set_aside(), "6");
}

TEST_F(Rivals, ARowThatFailedWithinASavepointHoldsNobodyUp) {
  first.run("BEGIN; SAVEPOINT s");
  EXPECT_EQ(first.error_code("INSERT INTO t VALUES (1, 'c')"), "23505");
  first.run("ROLLBACK TO s");
  EXPECT_EQ(second.error_code("SET lock_timeout = '1s'; INSERT INTO t VALUES (3, 'c')"), "");
  first.run("COMMIT");
}

TEST_F(Rivals, AreFoundByTheColumnsCollation) {
  // From PostgreSQL 16 on, a server without ICU has one such collation too.
  if (first.run("SELECT count(*) < 2 FROM pg_collation WHERE collprovider = 'i'") == "t")
    GTEST_SKIP();
  first.run(
      R"(CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
               ALTER TABLE t ALTER email TYPE text COLLATE blind)");
  EXPECT_EQ(after("INSERT INTO t VALUES (3, 'c')", "INSERT INTO t VALUES (4, 'C')", "COMMIT"), "");
  EXPECT_EQ(set_aside(), "4");
}

TEST_F(Rivals, AGroupKeepsOneValue) {
  EXPECT_EQ(after("INSERT INTO t VALUES (3, 'c', '2', 'Hof')",
                  "INSERT INTO t VALUES (4, 'd', '2', 'Aue')", "COMMIT"),
            "");
  EXPECT_EQ(after("UPDATE t SET city = 'Kiel' WHERE zip = '1'",
                  "INSERT INTO t VALUES (5, 'e', '1', 'Ulm')", "COMMIT"),
            "");
  EXPECT_EQ(set_aside(), "4\n5");
  EXPECT_EQ(after("INSERT INTO t VALUES (6, 'f', '1', 'Kiel')",
                  "UPDATE t SET city = 'Jena' WHERE zip = '1'", "COMMIT"),
            "23514");
}

TEST_F(Rivals, ManyWritersBreakNoRuleAndLoseNoRow) {
  constexpr int writers = 4;
  constexpr int rows = 400;
  std::vector<std::jthread> threads;
  threads.reserve(writers);
  for (int writer = 1; writer <= writers; ++writer) {
    threads.emplace_back([this, writer] {
      Session own = database.connect();
      for (int n = 0; n < rows; ++n) {
        EXPECT_EQ(own.error_code(fmt::format("INSERT INTO t VALUES ({}, 'e{}', 'z{}', 'c{}')",
                                             writer * rows + n, n, n / 2, writer % 2)),
                  "");
      }
    });
  }
  threads.clear();
  EXPECT_EQ(first.run("SELECT count(*) FROM rinse.violations('t')"), "0");
  EXPECT_EQ(first.run("SELECT count(*) + (SELECT count(*) FROM t_exceptions) FROM t"),
            std::to_string(writers * rows + 2));
}

TEST_F(Rivals, MergeIsJudgedByItsResult) {
  const int version = PQserverVersion(first.connection());
  if (version < 150000) GTEST_SKIP();
  first.run(
      R"(CREATE SEQUENCE hits; SELECT rinse.add_rule('t', 'city', '(zip) REFERENCES t (email)');
               MERGE INTO t USING (VALUES (3, 'c', 'd'), (4, 'd', 'a')) s (id, email, zip) ON s.id = t.id
               WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.email, s.zip, NULL, nextval('hits')))");
  EXPECT_EQ(first.run("SELECT hits FROM t WHERE id > 2 ORDER BY 1"), "1\n2");
  if (version < 170000) return;
  first.run(R"(MERGE INTO t USING (VALUES (3)) s (id) ON s.id = t.id
               WHEN MATCHED THEN UPDATE SET email = 'd', zip = NULL
               WHEN NOT MATCHED BY SOURCE AND t.id = 4 THEN DELETE)");
  EXPECT_EQ(first.run("SELECT id FROM t WHERE email = 'd'"), "3");
}

TEST_F(Rivals, ABulkWriterHoldsFewLocks) {
  first.run("BEGIN; INSERT INTO t SELECT n, n, n, n FROM generate_series(3, 20000) n");
  EXPECT_EQ(
      first.run(
          "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()"),
      "0");
  first.run("COMMIT");
}

}  // namespace
}  // namespace rinse::test
