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
               batch_size '1000', options '-c log_statement=all');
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

  void expect_one_tables_result_and_no_rows_moved();
  void expect_duplicates_across_shards();
  void expect_work_at_once_and_no_partial_answer();

  static constexpr std::array queries = {
      "SELECT * FROM rinse.profile('{}')",
      "SELECT column_name, rinse.stats(summary) FROM rinse.summaries('{}')",
      "SELECT * FROM rinse.validate('{}')"};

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
  const char* clusters = "rinse.dedupe('{}', key => 'id', model => (TABLE model))";
  const std::string query = fmt::format("SELECT * FROM {} ORDER BY 1", clusters);
  const std::string expected = over("whole", query);
  session.run("SET rinse.memory_limit = '4MB'");
  EXPECT_TRUE(over("sharded", query) == expected);
  session.run("RESET rinse.memory_limit");
  EXPECT_EQ(over("sharded", fmt::format(R"(
      SELECT count(*) > 1000 FROM (SELECT FROM {} JOIN sharded s ON id = key::int
                                   GROUP BY cluster HAVING count(DISTINCT s.tableoid) > 1) AS across)",
                                        clusters)),
            "t");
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
  expect_work_at_once_and_no_partial_answer();
}

}  // namespace
}  // namespace rinse::test
