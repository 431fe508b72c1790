// A database that uses every stored thing, through dumps and upgrades. See test/dump.

#include <fmt/core.h>

#include <filesystem>

#include "server/server.h"

namespace rinse::test {
namespace {

constexpr std::string_view psql = "psql -Xq -v ON_ERROR_STOP=1";

class Everything : public testing::Test {
 protected:
  void SetUp() override {
    server.connect().run("CREATE ROLE keeper LOGIN");
    create("original");
    server.shell(fmt::format("{} -U keeper -d original -f test/dump/everything.sql", psql));
  }

  void create(const std::string& database) {
    server.connect().run(fmt::format("CREATE DATABASE {} OWNER keeper", database));
  }

  void expect_intact(const std::string& database) {
    EXPECT_EQ(
        server.shell(fmt::format("{} -U keeper -d {} -f test/dump/inspect.sql", psql, database)),
        contents_of("test/dump/inspect.out"))
        << database;
  }

  Server server;
};

TEST_F(Everything, SurvivesEachFormOfDump) {
  // A new table in the repository needs a row from everything.sql, and a place in dumps.
  EXPECT_EQ(server.connect("original").run(R"(
      SELECT c.oid::regclass FROM pg_class c, pg_extension e
      WHERE relnamespace = 'rinse'::regnamespace AND relkind IN ('r', 'S') AND extname = 'pg_rinse'
        AND relname <> 'run_errors' AND (c.oid <> ALL (extconfig) OR pg_relation_size(c.oid) = 0))"),
            "");

  const auto round_trip = [&](const std::string& copy, const std::string& role,
                              const std::string& commands) {
    create(copy);
    server.shell(fmt::format("cd {}; export PGUSER={}; {}", server.folder(), role, commands));
    expect_intact(copy);
  };
  round_trip("plain", "keeper",
             fmt::format("pg_dump -f plain original; {} -d plain -f plain", psql));
  round_trip("custom", "postgres",
             "pg_dump -Fc -f custom original; pg_restore --single-transaction -d custom custom");
  round_trip("parallel", "keeper",
             "pg_dump -Fd -j3 -f parallel original; pg_restore -j3 -d parallel parallel");
}

TEST_F(Everything, SurvivesPgUpgrade) {
  server.upgrade();
  expect_intact("original");
}

TEST_F(Everything, ComesAlongFromEachRelease) {
  int releases = 0;
  for (const auto& dump : std::filesystem::directory_iterator("test/dump/releases")) {
    const std::string restored = fmt::format("restored{}", ++releases);
    create(restored);
    server.shell(fmt::format("{} -U keeper -d {} -f {}", psql, restored, dump.path().string()));
    expect_intact(restored);

    const std::string updated = fmt::format("updated{}", releases);
    create(updated);
    server.connect(updated, "keeper")
        .run(fmt::format("CREATE EXTENSION pg_rinse VERSION '{}'; ALTER EXTENSION pg_rinse UPDATE",
                         dump.path().stem().string()));
    const std::string members = R"(
        SELECT pg_describe_object(classid, objid, 0), pg_get_functiondef(p.oid),
               (SELECT array_agg(attname ORDER BY attnum) FROM pg_attribute
                WHERE attrelid IN (objid, t.typrelid) AND attnum > 0 AND NOT attisdropped)
        FROM pg_depend LEFT JOIN pg_proc p ON p.oid = objid AND prokind <> 'a'
          LEFT JOIN pg_type t ON t.oid = objid
        WHERE refobjid = (SELECT oid FROM pg_extension WHERE extname = 'pg_rinse') AND deptype = 'e'
        ORDER BY 1)";
    EXPECT_EQ(server.connect(updated).run(members), server.connect("original").run(members));
  }
  EXPECT_GT(releases, 0);
}

}  // namespace
}  // namespace rinse::test
