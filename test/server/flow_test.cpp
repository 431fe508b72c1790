#include <array>

#include "server/server.h"

namespace rinse::test {
namespace {

// Its step waits for whoever holds advisory lock 1.
constexpr const char* gated_flow = R"(
  CREATE TABLE raw (id text PRIMARY KEY, n text);
  INSERT INTO raw VALUES ('b', '1'), ('c', '2'), ('d', 'x');
  SELECT rinse.define_flow('f', $$
    CREATE MAPPING typed FROM raw SELECT n::int;
    CREATE QUERY total AS SELECT sum(n) FROM typed, pg_advisory_xact_lock_shared(1);
  $$);
  SELECT rinse.run_flow('f'))";
constexpr const char* both_sums = "SELECT (SELECT sum(n) FROM f.typed), sum FROM f.total";

TEST(Flow, ReadersNeverSeeHalfARunAndRunsTakeTurns) {
  const Database database;
  Session reader = database.connect();
  Session first = database.connect();
  Session second = database.connect();
  Session early = database.connect();
  reader.run(gated_flow);
  reader.run("INSERT INTO raw VALUES ('a', '10'); SELECT pg_advisory_lock(1)");
  early.run("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1");

  first.send("CALL rinse.run_flow_stepwise('f')");
  reader.await_blocked(first);
  second.send("CREATE TABLE second AS SELECT * FROM rinse.run_flow('f')");
  reader.await_blocked(second);
  EXPECT_EQ(reader.run(both_sums), "3|3");

  reader.run("SELECT pg_advisory_unlock(1)");
  EXPECT_EQ(first.wait(), "");
  EXPECT_EQ(second.wait(), "");
  EXPECT_EQ(reader.run(both_sums), "13|13");
  EXPECT_EQ(reader.run("SELECT status FROM second WHERE step = 'typed'"), "skipped");
  EXPECT_EQ(early.run(both_sums), "3|3");
  EXPECT_EQ(early.error_code("SELECT rinse.run_flow('f')"), "40001");
}

TEST(Flow, ACancelledNightIsRecordedAndResumes) {
  const Database database;
  Session other = database.connect();
  Session night = database.connect();
  other.run(gated_flow);
  other.run("INSERT INTO raw VALUES ('a', '10'); SELECT pg_advisory_lock(1); LISTEN rinse_flow");
  night.send("CALL rinse.run_flow_stepwise('f')");
  other.await_blocked(night);
  other.run("SELECT pg_cancel_backend(" + std::to_string(night.backend_pid()) + ")");
  EXPECT_EQ(night.wait(), "57014");

  other.run("SELECT pg_advisory_unlock(1)");
  other.run("CALL rinse.run_flow_stepwise('f')");
  EXPECT_EQ(other.run("SELECT string_agg(status, ' ' ORDER BY started_at) FROM rinse.flow_runs"),
            "done done done failed resumed done");
  EXPECT_EQ(other.run(both_sums), "13|13");
  for (const char* status : {"failed", "done"}) {
    const std::unique_ptr<PGnotify, void (*)(void*)> heard(PQnotifies(other.connection()),
                                                           PQfreemem);
    ASSERT_NE(heard, nullptr);
    EXPECT_NE(std::string(heard->extra).find(status), std::string::npos);
  }
}

TEST(Flow, DoesNotSkipAStepThatReadItsSourceDuringAChange) {
  const Database database;
  Session runner = database.connect();
  Session writer = database.connect();
  runner.run(R"(CREATE TABLE raw AS SELECT 1 AS id, 'usual' AS word;
                CREATE VIEW slow AS SELECT raw.* FROM raw, pg_advisory_xact_lock_shared(1);
                SELECT rinse.define_flow('f', 'CREATE MAPPING m FROM slow KEY (id)'))");
  writer.run("SELECT pg_advisory_lock(1)");
  runner.send("SELECT rinse.run_flow('f')");
  writer.await_blocked(runner);
  writer.run("UPDATE raw SET word = 'passing'");
  writer.run("SELECT pg_advisory_unlock(1)");
  EXPECT_EQ(runner.wait(), "");
  EXPECT_EQ(runner.run("SELECT word FROM f.m"), "passing");
  writer.run("UPDATE raw SET word = 'usual'");
  EXPECT_EQ(runner.run("SELECT rinse.run_flow('f'); SELECT word FROM f.m"), "usual");
}

TEST(Flow, KeepsASubscriberGoing) {
  Server server;
  server.connect().run("ALTER SYSTEM SET wal_level = logical");
  server.stop();
  server.start();
  server.connect().run("CREATE DATABASE copy");
  Session origin = server.connect();
  origin.run("CREATE EXTENSION pg_rinse");
  origin.run(gated_flow);
  origin.run(R"(ALTER TABLE f.typed ADD remark text DEFAULT 'seen';
                UPDATE raw SET n = 'y' WHERE id = 'b'; SELECT rinse.run_flow('f');
                SELECT rinse.add_rule('raw', 'short', 'length(n) < 3'), rinse.guard('raw');
                CREATE PUBLICATION whole FOR ALL TABLES)");
  server.shell(
      "pg_dump --schema-only --no-publications postgres | psql -Xq -v ON_ERROR_STOP=1 copy");
  origin.run("SELECT pg_create_logical_replication_slot('whole', 'pgoutput')");
  Session copy = server.connect("copy");
  copy.run(R"(ALTER TABLE raw ENABLE ALWAYS TRIGGER "~rinse_guard";
              SELECT rinse.add_rule('raw', 'short', 'length(n) < 2', 'flag'))");
  copy.run("CREATE SUBSCRIPTION whole CONNECTION 'host=" + server.folder() +
           " dbname=postgres user=postgres' PUBLICATION whole WITH (create_slot = false)");
  wait_until(copy, "SELECT every(srsubstate = 'r') FROM pg_subscription_rel");

  origin.run(R"(UPDATE raw SET n = '10' WHERE id = 'b'; INSERT INTO raw VALUES ('e', '5');
                SELECT rinse.correct('f.typed_exceptions', 3, 'n', '100');
                SELECT rinse.run_flow('f'); SELECT rinse.run_flow('f', sample => 1))");
  origin.run("DELETE FROM raw WHERE id = 'c'");
  origin.run("CALL rinse.run_flow_stepwise('f')");
  wait_until(copy, "SELECT sum = 115 FROM f.total");
  const char* rows = "SELECT * FROM f.typed ORDER BY 1";
  EXPECT_EQ(copy.run(rows), origin.run(rows));
  EXPECT_EQ(copy.run("SELECT id FROM raw_exceptions"), "b");
}

TEST(Flow, SurvivesDumpAndRestore) {
  const Database database;
  const Database copy({.with_extension = false});
  database.connect().run(std::string(gated_flow) +
                         "; SELECT rinse.correct('f.typed', 2, 'n', '20')");
  ASSERT_TRUE(database.dump_into(copy));

  Session session = copy.connect();
  EXPECT_EQ(session.run("SELECT key FROM rinse.trace('f.typed_exceptions', 3) WHERE depth = 1"),
            "d");
  session.run("INSERT INTO raw VALUES ('a', '10'); SELECT rinse.run_flow('f')");
  EXPECT_EQ(session.run("SELECT string_agg(t::text, '' ORDER BY row_id) FROM f.typed t"),
            "(1,1)(2,20)(4,10)");
  session.run("SELECT rinse.drop_flow('f')");
  EXPECT_EQ(session.run("SELECT to_regnamespace('f') IS NULL"), "t");
}

TEST(Flow, SerializableRunsOfOtherFlowsDoNotMeet) {
  const Database database;
  std::array sessions = {database.connect(), database.connect()};
  sessions[0].run(R"(CREATE TABLE t0 (id int PRIMARY KEY, n text); INSERT INTO t0 VALUES (1, '5');
                     CREATE TABLE t1 (LIKE t0 INCLUDING ALL); INSERT INTO t1 TABLE t0;
                     SELECT rinse.clean('t0'), rinse.clean('t1'); UPDATE t0 SET n = 6; UPDATE t1 SET n = 6)");
  for (Session& session : sessions) session.run("BEGIN ISOLATION LEVEL SERIALIZABLE; SELECT 1");
  EXPECT_EQ(sessions[0].error_code("SELECT rinse.clean('t0')"), "");
  EXPECT_EQ(sessions[1].error_code("SELECT rinse.clean('t1')"), "");
  for (Session& session : sessions) EXPECT_EQ(session.error_code("COMMIT"), "");
}

TEST(Flow, CountsCharactersInAnyEncoding) {
  const Database database({.encoding = "LATIN1"});
  Session session = database.connect();
  session.run(
      R"(CREATE TABLE "größe" (id int PRIMARY KEY, "maß" text); INSERT INTO "größe" VALUES (1, 'é');
                 SELECT rinse.define_flow('fü"r', $$CREATE MAPPING "ü x" FROM größe SELECT ('ä' || maß)::int$$);
                 SELECT rinse.run_flow('fü"r'))");
  EXPECT_EQ(session.run(R"(SELECT reason FROM "fü""r"."ü x_exceptions")"),
            "invalid input syntax for type integer: \"äé\"");
  EXPECT_EQ(session.error_code(
                "SELECT rinse.define_flow('g', $$CREATE MAPPING m FROM größe SELECT 'ää', mas$$)"),
            "42703");
  EXPECT_NE(std::string(PQerrorMessage(session.connection())).find("line 1, column 42"),
            std::string::npos);
}

}  // namespace
}  // namespace rinse::test
