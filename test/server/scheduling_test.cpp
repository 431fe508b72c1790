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

TEST(Cron, LineIsThatOfTheExample) {
  EXPECT_HAS(recipe("crontab"), contents_of("examples/feed/crontab"));
}

TEST(PgCron, RefusesABadDeliveryAndLoadsAGoodOne) {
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

  server.connect("shop").run("SELECT cron.alter_job(jobid, '@reboot') FROM cron.job");

  // A restart stands in for the hour.
  const auto outcome = [&] {
    server.connect("shop").run("DELETE FROM cron.job_run_details");
    server.stop();
    server.start();
    Session session = server.connect("shop");
    const std::string ended = "FROM cron.job_run_details WHERE end_time IS NOT NULL";
    wait_until(session, "SELECT count(*) > 0 " + ended);
    return session.run("SELECT status, return_message " + ended);
  };
  EXPECT_HAS(outcome(), "max_rejected_share");
  server.connect("shop").run("DELETE FROM staging WHERE id = '2'");
  EXPECT_HAS(outcome(), "succeeded");
  EXPECT_EQ(server.connect("shop").run("SELECT id FROM customer"), "1");
}

}  // namespace
}  // namespace rinse::test
