// A database that uses every stored thing, through dumps and upgrades. See test/dump.

#include <fmt/core.h>

#include <filesystem>

#include "server/server.h"

namespace rinse::test {
namespace {

constexpr std::string_view psql = "psql -Xq -v ON_ERROR_STOP=1";

// Each way in which a user's object can hold on to a function.
constexpr std::string_view dependents = R"(
    CREATE TABLE visitor (name text CHECK (rinse.fold(name) <> 'nobody'),
                          folded text GENERATED ALWAYS AS (rinse.fold(name)) STORED);
    CREATE UNIQUE INDEX ON visitor (rinse.fold(name));
    CREATE VIEW visitor_view AS SELECT rinse.fold(name) FROM visitor;
    CREATE MATERIALIZED VIEW visitor_copy AS SELECT rinse.fold(name) FROM visitor;
    CREATE FUNCTION first_visitor() RETURNS text RETURN (SELECT min(rinse.fold(name)) FROM visitor);
    CREATE VIEW verdict_count AS
      SELECT count(*) FROM rinse.recorded_verdicts WHERE source = 'judged'::regclass;
    CREATE TABLE visit (guests int);
    SELECT rinse.add_rule('visit', 'some', 'guests > 0', 'reject');
    CREATE TABLE long_visit () INHERITS (visit);
    CREATE TRIGGER "~rinse_guard" BEFORE INSERT OR UPDATE ON visit
      FOR EACH ROW EXECUTE FUNCTION rinse.apply_rules())";

// All that tells one version of the extension from another.
constexpr std::string_view members = R"(
    SELECT pg_describe_object(classid, objid, 0), pg_get_functiondef(p.oid), pg_get_viewdef(c.oid),
           (SELECT array_agg(entry::text ORDER BY entry::text) FROM unnest(coalesce(relacl, proacl)) entry),
           (SELECT description FROM pg_description WHERE (classoid, objoid, objsubid) = (classid, objid, 0)),
           c.oid = ANY (extconfig),
           (SELECT (evtenabled, evttags) FROM pg_event_trigger WHERE oid = objid),
           (SELECT array_agg(attname || ' ' || atttypid::regtype ORDER BY attnum) FROM pg_attribute
            WHERE attrelid IN (c.oid, t.typrelid) AND attnum > 0 AND NOT attisdropped)
    FROM pg_extension e JOIN pg_depend ON refobjid = e.oid AND deptype = 'e'
      LEFT JOIN pg_proc p ON p.oid = objid AND prokind <> 'a'
      LEFT JOIN pg_type t ON t.oid = objid
      LEFT JOIN pg_class c ON c.oid = objid
    WHERE extname = 'pg_rinse' ORDER BY 1)";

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

  void add_newer_things(const std::string& database) {
    server.shell(fmt::format("{} -U keeper -d {} -f test/dump/since-0.1.0.sql", psql, database));
  }

  void expect_intact(const std::string& database) {
    EXPECT_EQ(
        server.shell(fmt::format("{} -U keeper -d {} -f test/dump/inspect.sql", psql, database)),
        contents_of("test/dump/inspect.out"))
        << database;
  }

  void expect_dependents_work(const std::string& database) {
    Session keeper = server.connect(database, "keeper");
    EXPECT_EQ(keeper.run(R"(INSERT INTO visitor VALUES ('Åsa');
                            REFRESH MATERIALIZED VIEW visitor_copy;
                            SELECT folded, (TABLE visitor_view), (TABLE visitor_copy), first_visitor(),
                                   (TABLE verdict_count) FROM visitor)"),
              "asa|asa|asa|asa|1");
    EXPECT_EQ(keeper.error_code("INSERT INTO visitor VALUES ('ASA')"), "23505");
    EXPECT_EQ(keeper.error_code("INSERT INTO visitor VALUES ('Nobody')"), "23514");
    EXPECT_EQ(keeper.error_code("INSERT INTO long_visit VALUES (0)"), "23514");
    keeper.run("DROP TABLE visit CASCADE");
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

TEST_F(Everything, StandsAFunctionThatGainsAnArgument) {
  server.connect("original", "keeper")
      .run(std::string(dependents) + "; SELECT rinse.guard('visit')");
  server.connect("original")
      .run("CALL rinse.add_arguments('rinse.fold(text)', 'more int DEFAULT 1')");
  EXPECT_EQ(server.connect("original").run("SELECT rinse.fold('Å', more => 2)"), "a");
  expect_dependents_work("original");
  server.upgrade();
  expect_intact("original");
}

TEST_F(Everything, ComesAlongFromEachRelease) {
  const std::string this_release =
      server.connect("original")
          .run("SELECT extversion FROM pg_extension WHERE extname = 'pg_rinse'");
  int releases = 0;
  for (const auto& dump : std::filesystem::directory_iterator("test/dump/releases")) {
    const std::string restored = fmt::format("restored{}", ++releases);
    create(restored);
    server.shell(fmt::format("{} -U keeper -d {} -f {}", psql, restored, dump.path().string()));
    const bool is_this_release = dump.path().stem() == this_release;
    if (!is_this_release) add_newer_things(restored);
    expect_intact(restored);
    if (is_this_release) continue;

    // The dump finds its own release's extension in place, and leaves it so.
    const std::string updated = fmt::format("updated{}", releases);
    create(updated);
    Session keeper = server.connect(updated, "keeper");
    keeper.run(fmt::format("CREATE EXTENSION pg_rinse VERSION '{}'", dump.path().stem().string()));
    server.shell(fmt::format("{} -U keeper -d {} -f {}", psql, updated, dump.path().string()));
    keeper.run(std::string(dependents));
    // This child cannot have an exception table.
    keeper.run(R"(CREATE TABLE odd (); CREATE TABLE odd_child (rinse_id int) INHERITS (odd);
                  CREATE TRIGGER "~rinse_guard" BEFORE INSERT OR UPDATE ON odd
                    FOR EACH ROW EXECUTE FUNCTION rinse.apply_rules())");
    EXPECT_EQ(keeper.error_code("SELECT rinse.dedupe('judged')"), "55000");
    keeper.run("ALTER EXTENSION pg_rinse UPDATE");
    expect_dependents_work(updated);
    add_newer_things(updated);
    expect_intact(updated);
    EXPECT_EQ(server.connect(updated).run(std::string(members)),
              server.connect("original").run(std::string(members)));

    // What the update has made beside users' tables is theirs, and so in their dumps.
    const std::string copy = "copy_of_" + updated;
    create(copy);
    server.shell(fmt::format("pg_dump -U keeper {} | {} -U keeper -d {}", updated, psql, copy));
    expect_intact(copy);
  }
  EXPECT_GT(releases, 0);
}

}  // namespace
}  // namespace rinse::test
