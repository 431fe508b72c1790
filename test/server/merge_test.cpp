#include "server/database.h"

namespace rinse::test {
namespace {

const std::string by_name = R"(model => '{"version": 1, "threshold": 1,
  "comparisons": [{"column": "name", "method": "exact", "weight": 1}]}')";

constexpr const char* create_tables = R"(
  CREATE TABLE customer (gone int, id int PRIMARY KEY, name text, city text);
  ALTER TABLE customer DROP gone;
  INSERT INTO customer VALUES (1, 'Zoë', 'Köln'), (2, 'Zoë', 'Bonn'), (3, 'Al', NULL);
  CREATE TABLE sale (id int PRIMARY KEY, customer int REFERENCES customer ON DELETE CASCADE);
  INSERT INTO sale VALUES (1, 2))";

TEST(Merging, IdsAndTheUndoLogSurviveADump) {
  const Database original({.encoding = "LATIN1"});
  Session session = original.connect();
  session.run(create_tables);
  session.run("SELECT rinse.merge('customer', 'golden', " + by_name + ")");
  const std::string run =
      session.run("SELECT run_id FROM rinse.purge('customer', " + by_name + ")");
  session.run("ALTER TABLE customer RENAME TO client; ALTER TABLE sale RENAME customer TO client");

  const Database copy({.with_extension = false});
  ASSERT_TRUE(original.dump_into(copy));
  Session restored = copy.connect();
  EXPECT_EQ(restored.run("SELECT cells_restored, rows_restored FROM rinse.undo(" + run + ")"),
            "1|1");
  EXPECT_EQ(restored.run("SELECT name, city FROM sale JOIN client c ON c.id = sale.client"),
            "Zoë|Bonn");
  EXPECT_EQ(restored.run("SELECT created, unchanged FROM rinse.merge('client', 'golden', " +
                         by_name + ")"),
            "0|2");
  EXPECT_EQ(restored.run("SELECT * FROM rinse.contradictions('golden')"), "1|city|Köln|Bonn|2");
}

TEST(Merging, NoMergeThatOverlapsAPinLosesIt) {
  for (const std::string isolation : {"READ COMMITTED", "REPEATABLE READ"}) {
    const Database database({.encoding = "LATIN1"});
    Session pinner = database.connect();
    Session merger = database.connect();
    const std::string merge = "SELECT rinse.merge('customer', 'golden', " + by_name + ")";
    pinner.run(create_tables);
    pinner.run(merge + "; UPDATE customer SET city = 'Ulm'");
    pinner.run("BEGIN; SELECT rinse.pin('golden', 1, 'city', 'Münster')");
    merger.run("BEGIN ISOLATION LEVEL " + isolation);
    merger.send(merge + "; COMMIT");
    pinner.await_blocked(merger);
    pinner.run("COMMIT");
    EXPECT_EQ(merger.wait(), isolation == "READ COMMITTED" ? "" : "40001");
    EXPECT_EQ(pinner.run("SELECT city FROM golden WHERE entity_id = 1"), "Münster");
  }
}

TEST(Merging, PurgeRepointsAChildThatCameWhileItWaited) {
  const Database database;
  Session writer = database.connect();
  Session purger = database.connect();
  writer.run(create_tables);
  writer.run("BEGIN; INSERT INTO sale VALUES (2, 2)");
  purger.send("SELECT rinse.purge('customer', " + by_name + ")");
  writer.await_blocked(purger);
  writer.run("COMMIT");
  EXPECT_EQ(purger.wait(), "");
  EXPECT_EQ(writer.run("SELECT count(*) FROM sale WHERE customer = 1"), "2");
}

TEST(Merging, AChildThatCameWhileMergeWaitedIsRepointedOrStopsIt) {
  for (const std::string isolation : {"READ COMMITTED", "REPEATABLE READ"}) {
    const Database database;
    Session writer = database.connect();
    Session merger = database.connect();
    const std::string merge = "SELECT rinse.merge('customer', 'golden', " + by_name + ")";
    writer.run(create_tables);
    writer.run(merge + R"(;
      CREATE TABLE note (entity bigint REFERENCES golden ON DELETE CASCADE);
      UPDATE customer SET name = 'Zoë')");
    writer.run("BEGIN; INSERT INTO note VALUES (2)");
    merger.run("BEGIN ISOLATION LEVEL " + isolation);
    merger.send(merge + "; COMMIT");
    writer.await_blocked(merger);
    writer.run("COMMIT");
    const bool sees_it = isolation == "READ COMMITTED";
    EXPECT_EQ(merger.wait(), sees_it ? "" : "23503");
    EXPECT_EQ(writer.run("TABLE note"), sees_it ? "1" : "2");
  }
}

TEST(Merging, UndoKeepsALogThatItsSnapshotDoesNotSee) {
  const Database database;
  Session purger = database.connect();
  Session undoer = database.connect();
  purger.run(create_tables);
  undoer.run("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1");
  const std::string undo =
      "SELECT rows_restored FROM rinse.undo(" +
      purger.run("SELECT run_id FROM rinse.purge('customer', " + by_name + ")") + ")";
  EXPECT_EQ(undoer.error_code(undo), "40001");
  undoer.run("ROLLBACK");
  EXPECT_EQ(undoer.run(undo), "1");
}

TEST(Merging, TwoMergesAndTwoUndosTakeTurns) {
  const Database database;
  Session first = database.connect();
  Session second = database.connect();
  first.run(create_tables);
  const auto overlap = [&](const std::string& statement) {
    first.run("BEGIN; " + statement);
    second.send(statement);
    first.await_blocked(second);
    first.run("COMMIT");
    EXPECT_EQ(second.wait(), "") << statement;
  };
  const std::string merge = "SELECT rinse.merge('customer', 'golden', " + by_name + ")";
  first.run(merge + "; INSERT INTO customer VALUES (4, 'Di')");
  overlap(merge);
  EXPECT_EQ(first.run("SELECT array_agg(entity_id ORDER BY entity_id) FROM golden"), "{1,2,3}");

  const std::string run = first.run("SELECT run_id FROM rinse.purge('customer', " + by_name + ")");
  overlap("SELECT rinse.undo(" + run + ")");
  EXPECT_EQ(first.run("SELECT count(*) FROM customer"), "4");
}

}  // namespace
}  // namespace rinse::test
