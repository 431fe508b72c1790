// The calls behind `rinse review`, where it takes two sessions or a dump.
#include <fmt/core.h>

#include "server/database.h"

namespace rinse::test {
namespace {

constexpr const char* members = R"sql(
  CREATE TABLE arrived AS SELECT n AS id, CASE WHEN n < 3 THEN 'old' ELSE n::text END AS age,
                                 'Ulm' || CASE n WHEN 5 THEN ' ' ELSE '' END AS town
                          FROM generate_series(1, 40) n;
  CREATE TABLE member (id int PRIMARY KEY, age int, town text);
  SELECT rinse.load('arrived', 'member');
  UPDATE member SET town = 'Ulm ' WHERE id = 5;
  SELECT rinse.start_review('member'), rinse.find_repairs('member'))sql";

TEST(ReviewCalls, RefuseTheSecondOfTwoEditsThatMeet) {
  const Database database;
  Session first = database.connect();
  Session second = database.connect();
  first.run(members);
  const std::string version =
      first.run("SELECT version FROM rinse.open_exceptions('member', n => 1)");
  const auto edit = [&](int age) {
    return fmt::format(R"(SELECT rinse.edit_exception('member', 1, '{{"age": "{}"}}', '{}'))", age,
                       version);
  };
  first.run("BEGIN;" + edit(70));
  second.send(edit(80));
  first.await_blocked(second);
  first.run("COMMIT");
  EXPECT_EQ(second.wait(), "55006");
  EXPECT_EQ(first.run("SELECT age FROM member_exceptions WHERE rinse_id = 1"), "70");
}

TEST(ReviewCalls, DoNotApplyARepairOverAChangeThatTheyWaitedFor) {
  const Database database;
  Session first = database.connect();
  Session second = database.connect();
  first.run(members);
  first.run(
      "SELECT rinse.decide_repairs('member', true, group_id) FROM rinse.repair_groups('member')");
  first.run("BEGIN; UPDATE member SET town = 'Jena' WHERE id = 5");
  second.send("CREATE TABLE result AS SELECT * FROM rinse.apply_repairs('member')");
  first.await_blocked(second);
  first.run("COMMIT");
  EXPECT_EQ(second.wait(), "");
  EXPECT_EQ(first.run("SELECT replaced, stale, town FROM result, member WHERE id = 5"), "0|1|Jena");
}

TEST(ReviewCalls, ShowTheirProgressToTheSameRoleWhileTheyRun) {
  const Database database;
  Session watcher = database.connect();
  Session worker = database.connect();
  const std::string role = "regress_" + database.name();
  watcher.run(fmt::format(R"(CREATE ROLE {}; SELECT pg_advisory_lock(1);
                             CREATE TABLE t AS SELECT n FROM generate_series(1, 20000) n)",
                          role));
  const std::string progress =
      fmt::format("SELECT done > 0 FROM rinse.progress() WHERE pid = {}", worker.backend_pid());
  worker.send(
      "SELECT pg_advisory_xact_lock(count(*)) FROM rinse.formats('t', 'n') WHERE format = '9'");
  watcher.await_blocked(worker);
  EXPECT_EQ(watcher.run(progress), "t");
  EXPECT_EQ(watcher.run(fmt::format("SET ROLE {}; {}", role, progress)), "");
  watcher.run(fmt::format("RESET ROLE; DROP ROLE {}; SELECT pg_advisory_unlock(1)", role));
  EXPECT_EQ(worker.wait(), "");
  EXPECT_EQ(watcher.run(progress), "");
}

TEST(ReviewCalls, KeepTheGrantAndTheWorkThroughADump) {
  const Database database;
  const Database copy({.with_extension = false});
  Session session = database.connect();
  const std::string role = "regress_" + database.name();
  session.run(members);
  session.run(fmt::format(R"(CREATE ROLE {0}; GRANT SELECT ON member TO {0};
                             SELECT rinse.grant_review('member', '{0}'); SET ROLE {0};
                             SELECT rinse.edit_exceptions('member', 'age', 'old', '70'))",
                          role));
  const std::string lists = R"(SELECT (SELECT array_agg(e) FROM rinse.open_exceptions('member') e),
                                      (SELECT array_agg(c) FROM rinse.repair_cells('member') c),
                                      (SELECT array_agg(l) FROM rinse.review_log('member') l))";
  ASSERT_TRUE(database.dump_into(copy));
  Session restored = copy.connect();
  const std::string indexes =
      "SELECT count(*) FROM pg_indexes WHERE tablename = 'member_exceptions'";
  restored.run(fmt::format("SET ROLE {}; SELECT rinse.start_review('member')", role));
  EXPECT_EQ(restored.run(lists), session.run(lists));
  EXPECT_EQ(restored.run(indexes), session.run(indexes));
  EXPECT_EQ(
      restored.run(
          "SELECT changed FROM rinse.review_log('member') l, rinse.take_back('member', l.run_id)"),
      "2");
  restored.run("RESET ROLE; DROP OWNED BY " + role);
  session.run(fmt::format("RESET ROLE; DROP OWNED BY {0}; DROP ROLE {0}", role));
}

}  // namespace
}  // namespace rinse::test
