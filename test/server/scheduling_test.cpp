// The recipes of docs/scheduling.md, taken from that page.

#include "server/server.h"
#include "server/shell.h"

namespace rinse::test {
namespace {

// The first code block in that language.
std::string recipe(const std::string& language) {
  const std::string page = contents_of("docs/scheduling.md");
  const std::string fence = "```" + language + '\n';
  const std::string rest = page.substr(page.find(fence));
  return rest.substr(fence.size(), rest.find("```\n") - fence.size());
}

using Cron = ShellTest;

TEST_F(Cron, ScriptTellsBadDataFromAFailedCall) {
  session.run(recipe("sql"));
  write("load-customers", recipe("sh"));
  write("good.csv", "id,name,born\n1,Ada,1969-07-20\n");
  write("bad.csv", "id,name,born\n2,Ben,1970-01-01\n3,Cy,1869-07-20\n");
  EXPECT_EQ(shell("sh load-customers good.csv"), 0) << err;
  EXPECT_EQ(shell("sh load-customers bad.csv"), 1) << err;
  EXPECT_EQ(session.run("SELECT id FROM customer ORDER BY id"), "1\n2");
  EXPECT_EQ(shell("sh load-customers absent.csv"), 2);
  session.run("ALTER TABLE customer RENAME TO other");
  EXPECT_EQ(shell("sh load-customers good.csv"), 2);
}

TEST(PgCron, LoadsAndThenChecks) {
  if (Session("postgres")
          .run("SELECT 1 FROM pg_available_extensions WHERE name = 'pg_cron'")
          .empty()) {
    GTEST_SKIP() << "this server has no pg_cron";
  }
  Server server;
  server.connect().run("CREATE DATABASE shop");
  std::ofstream(server.folder() + "/data/postgresql.conf", std::ios::app) << recipe("ini");
  server.stop();
  server.start();
  server.connect("shop").run("CREATE EXTENSION pg_rinse;" + recipe("sql") + recipe("pgsql") + R"(
    CREATE TABLE staging (id, born) AS VALUES ('1', '1969-07-20'), ('2', '1869-07-20'))");

  // A restart stands in for the hour.
  const auto outcome_of = [&](const std::string& job) {
    server.connect("shop").run(fmt::format(
        "SELECT cron.alter_job(jobid, '@reboot', active => jobname = '{}') FROM cron.job", job));
    server.stop();
    server.start();
    Session session = server.connect("shop");
    const std::string ended = fmt::format(R"(FROM cron.job_run_details JOIN cron.job USING (jobid)
                                             WHERE jobname = '{}' AND end_time IS NOT NULL)",
                                          job);
    wait_until(session, "SELECT count(*) > 0 " + ended);
    return session.run("SELECT status, return_message " + ended);
  };
  EXPECT_HAS(outcome_of("load"), "succeeded");
  EXPECT_HAS(outcome_of("check"), "1 of 2 rows are bad");
  EXPECT_EQ(server.connect("shop").run("SELECT id FROM customer"), "1");
}

}  // namespace
}  // namespace rinse::test
