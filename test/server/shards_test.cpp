#include <fmt/core.h>

#include <array>
#include <vector>

#include "server/server.h"

namespace rinse::test {
namespace {

constexpr std::string_view columns = "id int, name text, born text, price numeric, at timestamptz";

// `sharded` has a partition on each of three servers, and `whole` has the same rows and rules.
class ThreeShards : public testing::Test {
 protected:
  void SetUp() override {
    session.run(fmt::format(R"(CREATE EXTENSION postgres_fdw;
                               CREATE TABLE whole ({0});
                               CREATE TABLE sharded ({0}) PARTITION BY HASH (id))",
                            columns));
    for (size_t i = 0; i < shards.size(); ++i) {
      shards[i].connect().run(
          fmt::format("CREATE EXTENSION pg_rinse; CREATE TABLE part ({})", columns));
      session.run(fmt::format(
          R"(CREATE SERVER shard{0} FOREIGN DATA WRAPPER postgres_fdw OPTIONS (
               host '{1}', dbname 'postgres', extensions 'pg_rinse', async_capable 'true',
               batch_size '1000', options '-c log_statement=all -c track_functions=all');
             CREATE USER MAPPING FOR CURRENT_USER SERVER shard{0};
             CREATE FOREIGN TABLE part{0} PARTITION OF sharded
               FOR VALUES WITH (MODULUS 3, REMAINDER {0}) SERVER shard{0} OPTIONS (table_name 'part'))",
          i, shards[i].folder()));
    }
    session.run(R"(
      INSERT INTO whole
      SELECT i, nullif('Zoë ' || i % 700, 'Zoë 1'),
             CASE WHEN i % 50 = 0 THEN 'N/A' ELSE to_char(date '1970-01-01' + i % 900, 'DD/MM/YYYY') END,
             i % 1000 / 4.0 - 5, timestamptz '2020-01-01 UTC' + i % 300 * interval '1 hour'
      FROM generate_series(1, 12000) i;
      INSERT INTO sharded TABLE whole;
      SELECT rinse.add_rule(t, name, definition)
      FROM unnest('{whole, sharded}'::regclass[]) t,
        (VALUES ('positive', 'price > 0'), ('holds', 'id > 0'), ('short', 'length(name) < 7'),
                ('date', $$rinse.why_not(born, 'date', date_order => 'dmy') IS NULL$$),
                ('two', $$at < '2020-01-12 UTC' OR name IS NOT NULL AND id % 2 = 0$$))
          r (name, definition);
      SET TimeZone = 'Asia/Kolkata'; SET DateStyle = 'SQL, DMY')");
  }

  std::string over(std::string_view table, std::string_view query) {
    return session.run(fmt::format(fmt::runtime(query), table));
  }

  // How often the first shard was asked for rows, at most a hundred each time.
  int fetches_for(std::string_view query) {
    const size_t seen = shards[0].log().size();
    over("sharded", query);
    const std::string log = shards[0].log();
    int count = 0;
    for (size_t at = seen; (at = log.find("FETCH 100", at + 1)) != std::string::npos;) ++count;
    return count;
  }

  std::vector<std::string> notices_on_keys() const {
    std::vector<std::string> found = session.notices();
    std::erase_if(found, [](const std::string& text) {
      return text.find("blocking keys") == std::string::npos;
    });
    return found;
  }

  void expect_one_tables_result_and_no_rows_moved();
  void expect_duplicates_across_shards();
  void expect_keys_from_the_shards();
  void expect_the_same_where_keys_cannot_be_had();
  void expect_work_at_once_and_no_partial_answer();

  static constexpr std::array queries = {
      "SELECT * FROM rinse.profile('{}')",
      "SELECT column_name, rinse.stats(summary) FROM rinse.summaries('{}')",
      "SELECT * FROM rinse.validate('{}')"};

  static constexpr const char* clusters =
      "SELECT * FROM rinse.dedupe('{}', key => 'id', model => (TABLE model)) ORDER BY 1";
  std::string expected_clusters;

  std::array<Server, 3> shards;
  const Database database;
  Session session = database.connect();
};

void ThreeShards::expect_one_tables_result_and_no_rows_moved() {
  ASSERT_GE(fetches_for("TABLE {}"), 30);
  for (const char* query : queries) {
    EXPECT_EQ(over("sharded", query), over("whole", query));
    EXPECT_EQ(fetches_for(query), 1) << query;
  }
  EXPECT_EQ(over("sharded", "SELECT failed FROM rinse.validate('{}') WHERE rule = 'date'"), "240");
  EXPECT_EQ(session.notices(), std::vector<std::string>());

  // The bound goes to the shards, and what comes back is a sketch.
  EXPECT_EQ(over("sharded", R"(
      SELECT exact, row_count, min, max, abs(distinct_values - 12000) < 12000 * 0.03,
             length(summary::text) < 2 * 65536
      FROM rinse.summaries('{}', '{{id}}', max_bytes => 65536), rinse.stats(summary))"),
            "f|12000|1|12000|t|t");
  EXPECT_NE(shards[0].log().find("rinse.summarize(id, 65536"), std::string::npos);
}

// Rows 6,300 apart have the same name, birth and time, and mostly lie on different shards.
void ThreeShards::expect_duplicates_across_shards() {
  over("whole", "CREATE TABLE model AS SELECT rinse.train('{}', '{{name, born, at}}', 'id')");
  expected_clusters = over("whole", clusters);
  EXPECT_TRUE(over("sharded", clusters) == expected_clusters);
  EXPECT_EQ(over("sharded", fmt::format(R"(
      SELECT count(*) > 1000 FROM (SELECT FROM ({}) AS found JOIN sharded s ON id = key::int
                                   GROUP BY cluster HAVING count(DISTINCT s.tableoid) > 1) AS across)",
                                        clusters)),
            "t");
}

void ThreeShards::expect_keys_from_the_shards() {
  session.run("ANALYZE part0; SET rinse.memory_limit = '4MB'; SET track_functions = 'all'");
  // The sessions on the shards count their calls, and show them until the transaction ends.
  for (size_t i = 0; i < shards.size(); ++i) {
    shards[i].connect().run(R"(CREATE VIEW calls AS SELECT
      pg_stat_get_xact_function_calls('rinse.match_keys'::regproc) AS calls, count(*) AS rows FROM part)");
    session.run(
        fmt::format("CREATE FOREIGN TABLE calls{0} (calls int, rows int) SERVER shard{0} "
                    "OPTIONS (table_name 'calls')",
                    i));
  }
  session.run("BEGIN");
  EXPECT_TRUE(over("sharded", clusters) == expected_clusters);
  EXPECT_EQ(session.run(R"(SELECT sum(calls), bool_and(calls = rows),
                                  pg_stat_get_xact_function_calls('rinse.match_keys'::regproc)
                           FROM (TABLE calls0 UNION ALL TABLE calls1 UNION ALL TABLE calls2) c)"),
            "12000|t|");
  session.run("COMMIT");
  const char* links =
      "SELECT * FROM rinse.link('whole', '{}', key => 'id', other_key => 'id', "
      "model => (TABLE model), cardinality => 'many_to_many') ORDER BY 1, 2";
  EXPECT_TRUE(over("sharded", links) == over("whole", links));
  EXPECT_EQ(notices_on_keys(), std::vector<std::string>());

  // The keys that come are the ones that are used: with a shard's bent, its rows find no partners.
  const std::string bend = R"(
    ALTER FUNCTION rinse.match_keys RENAME TO true_keys;
    CREATE FUNCTION rinse.match_keys(model jsonb, a text, b text, c timestamptz) RETURNS bytea
      LANGUAGE sql AS 'SELECT substring(rinse.true_keys(model, a, b, c) FOR 16)')";
  shards[0].connect().run(bend);
  EXPECT_FALSE(over("sharded", clusters) == expected_clusters);
  shards[0].connect().run("DROP FUNCTION rinse.match_keys");
}

// The first shard lacks the function by now.
void ThreeShards::expect_the_same_where_keys_cannot_be_had() {
  const auto expect_cause = [&](std::string_view cause) {
    const size_t notices = notices_on_keys().size();
    EXPECT_TRUE(over("sharded", clusters) == expected_clusters) << cause;
    ASSERT_EQ(notices_on_keys().size(), notices + 1) << cause;
    EXPECT_NE(notices_on_keys().back().find(cause), std::string::npos) << notices_on_keys().back();
  };
  expect_cause("does not exist");
  shards[0].connect().run("ALTER FUNCTION rinse.true_keys RENAME TO match_keys");

  session.run("ALTER SERVER shard1 OPTIONS (DROP extensions)");
  expect_cause("would not ask each");
  session.run("ALTER SERVER shard1 OPTIONS (ADD extensions 'pg_rinse')");

  // The foreign table reads this text as the same instant.
  shards[2].connect().run(R"(DROP VIEW calls;
    ALTER TABLE part ALTER at TYPE text USING to_char(at AT TIME ZONE 'UTC', 'Mon DD YYYY HH24:MI "UTC"'))");
  expect_cause("rows have other values there");
  shards[2].connect().run("ALTER TABLE part ALTER at TYPE timestamptz USING at::timestamptz");
  session.run("RESET rinse.memory_limit");
}

void ThreeShards::expect_work_at_once_and_no_partial_answer() {
  std::vector<Gate> gates;
  for (const Server& shard : shards) {
    gates.emplace_back(shard.connect());
    shard.connect().run(
        "ALTER TABLE part RENAME TO stored; CREATE VIEW part AS SELECT * FROM stored WHERE (SELECT "
        "pause())");
  }
  // Version 14 runs the arms of a UNION ALL in turn.
  if (PQserverVersion(session.connection()) >= 150000) {
    for (const char* query : queries) {
      for (Gate& gate : gates) gate.close();
      session.send(fmt::format(fmt::runtime(query), "sharded"));
      for (Gate& gate : gates) gate.wait_for_arrival();
      for (Gate& gate : gates) gate.open();
      EXPECT_EQ(session.wait(), "");
    }
  }

  gates[1].close();
  session.send("SELECT * FROM rinse.validate('sharded')");
  gates[1].wait_for_arrival();
  shards[1].stop();
  EXPECT_NE(session.wait(), "");
  for (const char* query : queries) {
    EXPECT_EQ(session.error_code(fmt::format(fmt::runtime(query), "sharded")), "08001") << query;
  }
}

// One test, since making the servers takes longer than the rest.
TEST_F(ThreeShards, DoTheWork) {
  expect_one_tables_result_and_no_rows_moved();
  expect_duplicates_across_shards();
  expect_keys_from_the_shards();
  expect_the_same_where_keys_cannot_be_had();
  expect_work_at_once_and_no_partial_answer();
}

}  // namespace
}  // namespace rinse::test
