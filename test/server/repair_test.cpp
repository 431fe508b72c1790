#include "server/database.h"

namespace rinse::test {
namespace {

constexpr const char* create_towns = R"(
  CREATE TABLE towns (id int PRIMARY KEY, name text);
  INSERT INTO towns SELECT n, CASE n WHEN 1 THEN ' Ulm' ELSE 'Ulm' END FROM generate_series(1, 50) n)";

TEST(RepairServer, ExaminesWhatAWriterCommitsWhileItWaits) {
  const Database database;
  Session writer = database.connect();
  Session repairer = database.connect();
  writer.run(create_towns);
  writer.run("BEGIN; UPDATE towns SET name = 'Bonn ' WHERE id = 1");
  repairer.send("SELECT rinse.repair('towns')");
  while (writer.run(
             "SELECT count(*) FROM pg_locks WHERE relation = 'towns'::regclass AND NOT granted") ==
         "0") {
  }
  writer.run("COMMIT");
  EXPECT_EQ(repairer.wait(), "");
  EXPECT_EQ(writer.run("SELECT name FROM towns WHERE id = 1"), "Bonn");
}

TEST(RepairServer, FindsTheOrphansOfAForeignKeyOfTwoColumns) {
  const Database database;
  Session session = database.connect();
  session.run(R"(
    CREATE TABLE shelves (aisle text, place numeric, PRIMARY KEY (aisle, place));
    INSERT INTO shelves VALUES ('north', 1.0), ('south', 2.0);
    CREATE TABLE boxes (id int PRIMARY KEY, aisle varchar, place int);
    INSERT INTO boxes VALUES (1, 'north', 1), (2, 'south', 2), (3, 'north', 2), (4, 'west', NULL);
    ALTER TABLE boxes ADD CONSTRAINT shelved FOREIGN KEY (aisle, place) REFERENCES shelves NOT VALID)");
  EXPECT_EQ(session.run("SELECT string_agg(DISTINCT key || ': ' || reason, ', ') "
                        "FROM rinse.suggest_repairs('boxes', kinds => '{rule}')"),
            "3: it breaks the rule shelved");
}

TEST(RepairServer, ConsultsALargeParentTableAsASmallOne) {
  const Database database;
  Session session = database.connect();
  session.run(R"(
    CREATE TABLE customers (id int PRIMARY KEY, city text, note text);
    INSERT INTO customers
      SELECT n, CASE n WHEN 7 THEN 'Chicgao' ELSE (ARRAY['Boston', 'Chicago', 'Denver'])[1 + n % 3] END
      FROM generate_series(1, 600) n;
    CREATE TABLE orders AS SELECT id, id AS customer_id, city FROM customers WHERE id % 2 = 1;
    ALTER TABLE orders ADD PRIMARY KEY (id);
    UPDATE orders SET customer_id = 1000000 WHERE id = 9;
    UPDATE orders SET city = 'Boston' WHERE id = 11)");
  const std::string suspects =
      "SELECT string_agg(key || ' ' || kind, ', ' ORDER BY key) FROM "
      "rinse.suggest_repairs('orders')";
  EXPECT_EQ(session.run(suspects), "11 reference, 9 orphan");
  session.run(R"(
    INSERT INTO customers SELECT n, 'Denver', repeat('x', 1000) FROM generate_series(601, 9000) n;
    SET rinse.memory_limit = '16MB')");
  EXPECT_EQ(session.run(suspects), "11 reference, 9 orphan");
  session.run("ALTER TABLE orders ADD FOREIGN KEY (customer_id) REFERENCES customers NOT VALID");
  EXPECT_EQ(session.run(suspects), "11 reference, 9 orphan");
}

TEST(RepairServer, LookingWritesNothing) {
  const Database database;
  Session session = database.connect();
  session.run(create_towns);
  session.run("BEGIN READ ONLY");
  EXPECT_EQ(session.run("SELECT problem FROM rinse.problems('towns')"), "stray spaces");
}

TEST(RepairServer, AWideTableCanBeCancelledAndKeepsToTheMemoryLimit) {
  const Database database;
  Session session = database.connect();
  session.run(R"(
    DO $$ BEGIN
      EXECUTE (SELECT format('CREATE TABLE wide AS SELECT %s FROM generate_series(1, 5000) r',
                             string_agg(format('chr(97 + r %% 26) || r %% 300 AS c%s', n), ', '))
               FROM generate_series(1, 400) n);
    END $$)");
  session.run("SET statement_timeout = 100");
  EXPECT_EQ(session.error_code("SELECT * FROM rinse.problems('wide')"), "57014");
  session.run("RESET statement_timeout; SET rinse.memory_limit = '4MB'");
  EXPECT_EQ(session.error_code("SELECT * FROM rinse.problems('wide')"), "53200");
}

}  // namespace
}  // namespace rinse::test
