#include "server/database.h"

namespace rinse::test {
namespace {

// Random bits, whose minimal keys and dependencies are far too many to list.
constexpr const char* create_wide_table = R"(
  DO $$ BEGIN
    PERFORM setseed(0.5);
    EXECUTE (SELECT format('CREATE TABLE wide AS SELECT %s FROM generate_series(1, 40)',
                           string_agg('random() < 0.5 AS c' || n, ', '))
             FROM generate_series(1, 90) n);
  END $$)";

TEST(Discover, AWideTableCanBeCancelled) {
  const Database database;
  Session session = database.connect();
  session.run(create_wide_table);
  session.run("SET statement_timeout = 150");
  for (const char* call : {"discover_keys('wide')", "discover_dependencies('wide')",
                           "discover_dependencies('wide', max_error => 0.1)"}) {
    EXPECT_EQ(session.error_code(std::string("SELECT * FROM rinse.") + call), "57014") << call;
  }
}

TEST(Discover, TheMemoryLimitNamesTheWayOut) {
  const Database database;
  Session session = database.connect();
  session.run(create_wide_table);
  session.run("SET rinse.memory_limit = '4MB'");
  EXPECT_EQ(session.error_code("SELECT * FROM rinse.discover_dependencies('wide')"), "53200");
  const std::string message = PQerrorMessage(session.connection());
  EXPECT_NE(message.find("max_size"), std::string::npos) << message;
  EXPECT_NE(message.find("columns"), std::string::npos) << message;
  EXPECT_EQ(session.run("SELECT count(*) FROM rinse.discover_dependencies('wide', max_size => 1)"),
            "0");
}

TEST(Discover, ThreadsDoNotChangeTheResult) {
  const Database database;
  Session session = database.connect();
  session.run(create_wide_table);
  const std::string query = R"(
    SELECT * FROM rinse.discover_dependencies('wide', '{c1,c2,c3,c4,c5,c6,c7,c8,c9,c10}', 0.05))";
  const std::string alone = session.run("SET rinse.threads = 1;" + query);
  EXPECT_NE(alone, "");
  EXPECT_EQ(session.run("SET rinse.threads = 4;" + query), alone);
}

}  // namespace
}  // namespace rinse::test
