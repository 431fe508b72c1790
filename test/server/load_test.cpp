#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "server/database.h"

namespace rinse::test {
namespace {

constexpr const char* orders = R"(
  CREATE TABLE staged AS
    SELECT i::text AS id, CASE WHEN i % 10 = 0 THEN 'x' ELSE i::text END AS amount
    FROM generate_series(1, 5000) i;
  CREATE TABLE orders (id int PRIMARY KEY, amount int))";
constexpr const char* upsert = R"(SELECT inserted, updated, unchanged, rejected
                                  FROM rinse.load('staged', 'orders', upsert_on => '{id}'))";
constexpr const char* totals =
    "SELECT count(*), (SELECT count(*) FROM orders_exceptions) FROM orders";

// Roles belong to the cluster, so each test has its own, and makes them before its databases.
struct Role {
  explicit Role(std::string_view job) : name(fmt::format("regress_load_{}_{}", job, getpid())) {
    Session("postgres").run("CREATE ROLE " + name + " LOGIN");
  }
  ~Role() { Session("postgres").error_code("DROP ROLE " + name); }
  std::string name;
};

TEST(Load, IgnoresConstraintsThatAreNotEnforced) {
  const Database database;
  Session session = database.connect();
  if (PQserverVersion(session.connection()) < 180000) GTEST_SKIP() << "PostgreSQL 18 has them";
  session.run(orders);
  session.run(R"(CREATE TABLE known (amount int PRIMARY KEY);
                 ALTER TABLE orders ADD CHECK (amount < 0) NOT ENFORCED, ADD CHECK (amount > 1) NOT VALID,
                   ADD FOREIGN KEY (amount) REFERENCES known NOT ENFORCED)");
  EXPECT_EQ(session.run("SELECT inserted, rejected FROM rinse.load('staged', 'orders')"),
            "4499|501");
  session.run("UPDATE staged SET amount = '7' WHERE id IN ('1', '2')");
  EXPECT_EQ(session.run(upsert), "1|1|4498|500");

  session.run(R"(CREATE TABLE line (id int REFERENCES orders NOT ENFORCED);
                 INSERT INTO line VALUES (3);
                 DELETE FROM staged WHERE id = '3')");
  EXPECT_EQ(session.run(
                "SELECT deleted FROM rinse.load('staged', 'orders', '{id}', missing => 'delete')"),
            "1");
}

TEST(Load, TwoUpsertsAtOnceTakeTurns) {
  const Database database;
  Session first = database.connect();
  Session second = database.connect();
  first.run(orders);
  EXPECT_EQ(first.run(std::string("BEGIN;") + upsert), "4500|0|0|500");
  second.send(upsert);
  first.await_blocked(second);
  first.run("COMMIT");
  EXPECT_EQ(second.wait(), "");
  EXPECT_EQ(second.run("SELECT counts->>'unchanged' FROM rinse.runs ORDER BY run_id"), "0\n4500");
  EXPECT_EQ(second.run(totals), "4500|500");
}

TEST(Load, AStaleSnapshotIsAnErrorAndNotABadRow) {
  const Database database;
  Session first = database.connect();
  Session second = database.connect();
  first.run(std::string(orders) + "; SELECT rinse.guard('orders')");
  second.run("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1");
  first.run(upsert);
  EXPECT_EQ(second.error_code(upsert), "40001");
}

TEST(Load, SerializableLoadsOfOtherTablesDoNotMeet) {
  const Database database;
  Session first = database.connect();
  Session second = database.connect();
  first.run(R"(CREATE TABLE a (id int PRIMARY KEY); CREATE TABLE b (id int PRIMARY KEY);
               CREATE VIEW staged AS SELECT unnest('{1, x}'::text[]) AS id;
               SELECT rinse.load('staged', 'a', '{id}'), rinse.load('staged', 'b', '{id}'))");
  for (Session* session : {&first, &second}) session->run("BEGIN ISOLATION LEVEL SERIALIZABLE");
  for (int round = 0; round < 2; ++round) {
    first.run("SELECT rinse.load('staged', 'a', '{id}'), rinse.retry('a')");
    second.run("SELECT rinse.load('staged', 'b', '{id}'), rinse.retry('b')");
  }
  EXPECT_EQ(first.error_code("COMMIT"), "");
  EXPECT_EQ(second.error_code("COMMIT"), "");
}

// A sweep locks the table, and then the exceptions that it meets again.
TEST(Load, ARetryWaitsForASweep) {
  const Database database;
  Session sweeper = database.connect();
  Session other = database.connect();
  sweeper.run(R"(CREATE TABLE t (id int PRIMARY KEY, age int); INSERT INTO t VALUES (1, 7);
                 SELECT rinse.add_rule('t', 'adult', 'age >= 18'), rinse.sweep('t');
                 UPDATE t_exceptions SET age = '30')");
  sweeper.run("BEGIN; LOCK t IN SHARE ROW EXCLUSIVE MODE");
  other.send("SELECT rinse.retry('t')");
  sweeper.await_blocked(other);
  EXPECT_EQ(sweeper.error_code("SELECT rinse.sweep('t'); COMMIT"), "");
  EXPECT_EQ(other.wait(), "");
  EXPECT_EQ(other.run("SELECT age FROM t"), "30");
}

TEST(Load, AKeyHasItsColumnsCollation) {
  const Database database;
  Session session = database.connect();
  if (!session
           .error_code("CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', "
                       "deterministic = false)")
           .empty()) {
    GTEST_SKIP() << "the server has no ICU";
  }
  session.run(R"(CREATE TABLE orders (id text COLLATE blind, amount int);
                 CREATE TABLE staged (id, amount) AS VALUES ('a', 1), ('A', 2))");
  EXPECT_EQ(session.run(upsert), "1|0|0|1");
  EXPECT_EQ(session.run(upsert), "0|0|1|1");
}

TEST(Load, NeedsNoRightOnTheFunctionsThatItCalls) {
  const Role loader("loader");
  const Database database({.with_extension = false});
  Session session = database.connect();
  session.run(fmt::format(R"(ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON FUNCTIONS FROM PUBLIC;
                             CREATE EXTENSION pg_rinse; GRANT EXECUTE ON FUNCTION rinse.load TO {0};
                             GRANT CREATE ON SCHEMA public TO {0}; SET ROLE {0}; {1})",
                          loader.name, orders));
  EXPECT_EQ(session.run(upsert), "4500|0|0|500");
  EXPECT_EQ(session.run(upsert), "0|0|4500|500");
}

TEST(Load, TwoAppendsAtOnceAccountForEveryRow) {
  const Database database;
  Session first = database.connect();
  Session second = database.connect();
  first.run(std::string(orders) + "; DELETE FROM staged WHERE id::int > 200");
  first.run("SELECT rinse.guard('orders')");
  first.run("BEGIN; SELECT rinse.load('staged', 'orders')");
  second.send("SELECT rinse.load('staged', 'orders')");
  first.await_blocked(second);
  first.run("COMMIT");
  EXPECT_EQ(second.wait(), "");
  EXPECT_EQ(second.run("SELECT counts->>'inserted', counts->>'rejected' FROM rinse.runs "
                       "ORDER BY run_id"),
            "180|20\n0|200");
}

TEST(Load, ATimeoutLeavesNothingBehind) {
  const Database database;
  Session session = database.connect();
  session.run(std::string(orders) + R"(;
    CREATE VIEW endless AS SELECT generate_series(1, 2000000000) AS id, '1' AS amount;
    SELECT rinse.add_rule('orders', 'odd', '1 / (id % 2) = 1'), rinse.guard('orders');
    SET statement_timeout = 300)");
  EXPECT_EQ(session.error_code("SELECT rinse.load('endless', 'orders')"), "57014");
  EXPECT_EQ(session.error_code("INSERT INTO orders SELECT id FROM endless"), "57014");
  EXPECT_TRUE(session.notices().empty());
  session.run("RESET statement_timeout");
  EXPECT_EQ(session.run(totals), "0|0");
  EXPECT_EQ(session.run(upsert), "2500|0|0|2500");
}

TEST(Guard, AUniqueRuleHoldsAgainstAnUncommittedRow) {
  const Database database;
  Session first = database.connect();
  Session second = database.connect();
  first.run(R"(CREATE TABLE orders (id int);
               SELECT rinse.add_rule('orders', 'once', 'UNIQUE (id)'), rinse.guard('orders'))");
  first.run("BEGIN; INSERT INTO orders VALUES (1)");
  second.send("BEGIN ISOLATION LEVEL REPEATABLE READ; INSERT INTO orders VALUES (1), (2); COMMIT");
  first.await_blocked(second);
  first.run("COMMIT");
  EXPECT_EQ(second.wait(), "");
  EXPECT_EQ(second.run(totals), "2|1");
}

// A backend keeps a table's rules between statements, even within a transaction.
TEST(Guard, SeesEachChangeThatAnotherSessionMakes) {
  const Database database;
  Session writer = database.connect();
  Session other = database.connect();
  other.run(R"(CREATE TABLE known (n int); INSERT INTO known VALUES (1);
               CREATE TABLE t (n int, code text DEFAULT 'a');
               CREATE FUNCTION fits(n int) RETURNS boolean IMMUTABLE RETURN n < 5;
               SELECT rinse.add_rule('t', 'fits', 'fits(n)'), rinse.guard('t'))");
  const auto keeps = [&](int n) {
    return !writer.run(fmt::format("INSERT INTO t VALUES ({}) RETURNING n", n)).empty();
  };
  EXPECT_FALSE(keeps(7));

  writer.run("BEGIN ISOLATION LEVEL REPEATABLE READ");
  EXPECT_TRUE(keeps(1));
  other.run("CREATE OR REPLACE FUNCTION fits(n int) RETURNS boolean IMMUTABLE RETURN n < 9");
  EXPECT_TRUE(keeps(7));
  other.run("SELECT rinse.mark_format('t', 'code', 'a', 'violates')");
  EXPECT_FALSE(keeps(1));
  writer.run("COMMIT");
  other.run("SELECT rinse.mark_format('t', 'code', 'a', 'conforms')");
  EXPECT_TRUE(keeps(1));

  other.run("SELECT rinse.add_rule('t', 'known', '(n) REFERENCES known (n)')");
  EXPECT_FALSE(keeps(2));
  other.run("ALTER TABLE known RENAME TO renamed; CREATE TABLE known AS SELECT 2 AS n");
  EXPECT_FALSE(keeps(2));
  other.run("ALTER TABLE t_exceptions RENAME TO rejects");
  EXPECT_FALSE(keeps(2));
  other.run("SELECT rinse.guard('t', 'others')");
  EXPECT_FALSE(keeps(2));
  EXPECT_EQ(other.run("SELECT count(*), (SELECT count(*) FROM others) FROM rejects"), "5|1");

  writer.run("BEGIN; SELECT rinse.drop_rule('t', 'known')");
  EXPECT_TRUE(keeps(2));
  writer.run("ROLLBACK");
  EXPECT_FALSE(keeps(2));

  // A row that could not be logged is not logged with the next one.
  other.run("ALTER TABLE others ADD CHECK (n <> '3')");
  EXPECT_EQ(writer.error_code("INSERT INTO t VALUES (3)"), "23514");
  EXPECT_FALSE(keeps(4));
}

TEST(Guard, KeepsOtherEncodingsAndHugeValues) {
  for (const char* encoding : {"LATIN1", "SQL_ASCII"}) {
    const Database database({.encoding = encoding});
    Session session = database.connect();
    session.run(R"(CREATE TABLE "Straße" ("Größe" text);
                   SELECT rinse.add_rule('"Straße"', 'für', $$"Größe" NOT LIKE 'é%'$$),
                          rinse.guard('"Straße"');
                   INSERT INTO "Straße" VALUES ('été'), ('é' || repeat('x', 5000000)))");
    EXPECT_EQ(session.notices().back(), R"(2 rows set aside in "Straße_exceptions")");
    EXPECT_EQ(session.run(R"(SELECT column_name, value, rule FROM rinse.exceptions('"Straße"')
                             WHERE exception_id = 1)"),
              "Größe|été|für");
    EXPECT_EQ(session.run(R"(UPDATE "Straße_exceptions" SET "Größe" = 'à' || "Größe";
                             SELECT resolved FROM rinse.retry('"Straße"'))"),
              "2");
    EXPECT_EQ(session.run(R"(SELECT min("Größe"), max(length("Größe")) > 5000000 FROM "Straße")"),
              "àété|t");
  }
}

TEST(Guard, ADatabaseOwnerCannotRedirectAnothersExceptions) {
  const Role owner("owner");
  const Database database;
  Session session = database.connect();
  session.run(fmt::format(R"(ALTER DATABASE {0} OWNER TO {1}; CREATE TABLE orders (id int);
                             SET ROLE {1}; CREATE TABLE mine (id text))",
                          database.name(), owner.name));
  EXPECT_EQ(session.error_code("INSERT INTO rinse.side_tables "
                               "VALUES ('public.orders', 'exceptions', 'public.mine')"),
            "42501");
}

// Checks that rules and open exceptions survive when an ordinary owner dumps and restores them.
// The dump leaves one table out, and another has a dropped column, which renumbers the rest.
void restore_by(std::string_view commands) {
  const Role owner("restorer");
  const Database database({.with_extension = false});
  const Database copy({.with_extension = false});
  for (const Database* one : {&database, &copy}) {
    Session("postgres").run(fmt::format("ALTER DATABASE {} OWNER TO {}", one->name(), owner.name));
  }
  database.connect().run(fmt::format(R"(
    SET ROLE {}; CREATE EXTENSION pg_rinse;
    CREATE TABLE team (gone int, id int PRIMARY KEY); INSERT INTO team VALUES (0, 1);
    CREATE TABLE player (team int, day date) PARTITION BY LIST (team);
    CREATE TABLE others PARTITION OF player DEFAULT;
    CREATE TABLE left_out (n int);
    SELECT rinse.add_rule('player', 'known', '(team) REFERENCES team'), rinse.guard('left_out'),
           rinse.add_rule('player', 'late', $$day > '2000-01-01'$$), rinse.guard('player');
    CREATE TABLE staged AS SELECT '1' AS team, unnest('{{25/12/2020, 31/02/2020}}'::text[]) AS day;
    SELECT rinse.load('staged', 'player');
    ALTER TABLE team DROP gone; ALTER TABLE player RENAME day TO joined;
    ALTER TABLE player_exceptions RENAME TO rejects)",
                                     owner.name));

  const auto file = std::filesystem::temp_directory_path() / copy.name();
  const std::string command = fmt::format(
      "export PGUSER={} from={} to={} file={}; dump() {{ pg_dump -T left_out -f $file \"$@\" "
      "$from; "
      "}}; {}",
      owner.name, database.name(), copy.name(), file.string(), commands);
  EXPECT_EQ(std::system(command.c_str()), 0);
  std::filesystem::remove_all(file);

  Session session = copy.connect();
  session.run("SET ROLE " + owner.name);
  EXPECT_EQ(session.run("SELECT definition FROM rinse.rules WHERE guarded"),
            "(team) REFERENCES team (id)\njoined > '2000-01-01'::date");
  EXPECT_EQ(session.run(R"(INSERT INTO player VALUES (2, NULL);
                           UPDATE rejects SET joined = '01/02/2020' WHERE team = '1';
                           SELECT resolved, untouched FROM rinse.retry('player'))"),
            "1|1");
  EXPECT_EQ(session.run("SELECT to_char(joined, 'MM') FROM player ORDER BY 1"), "02\n12");
}

TEST(Restore, APlainDump) {
  restore_by("dump && psql -Xq -v ON_ERROR_STOP=1 -o /dev/null -f $file $to");
}

TEST(Restore, ACustomDump) { restore_by("dump -Fc && pg_restore -d $to $file"); }

// In one pass, a NOT VALID check on a partitioned table can deadlock with a partition's COPY.
TEST(Restore, AParallelDump) {
  restore_by(
      "dump -Fd -j 3 && pg_restore -j 3 -d $to --section=pre-data --section=data $file && "
      "pg_restore -j 3 -d $to --section=post-data $file");
}

}  // namespace
}  // namespace rinse::test
