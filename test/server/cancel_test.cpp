// Cancels each long verb at places all through its work. Wherever that falls, nothing may be left.

#include <fmt/core.h>

#include <chrono>

#include "server/server.h"

namespace rinse::test {
namespace {

constexpr const char* tables = R"sql(
  SET search_path = public, rinse; SET jit = off; SET rinse.threads = 3;
  CREATE TABLE people AS
    SELECT id, initcap(translate(left(md5(who::text), 12), '0123456789', 'ghiklmnors')) AS name,
           CASE WHEN id % 50 = 0 THEN 'N/A' ELSE (date '1950-01-01' + who * 7)::text END AS born,
           'Town ' || who % 20 AS city
    FROM generate_series(1, 1000) id, LATERAL (SELECT id * 4 / 5) AS person (who);
  ALTER TABLE people ADD PRIMARY KEY (id);
  CREATE TABLE other AS SELECT * FROM people WHERE id % 2 = 0;
  SELECT add_rule('other', 'one_name', 'UNIQUE (name)'), add_rule('other', 'early', 'id < 900');
  CREATE TABLE typed (id int PRIMARY KEY, name text, born date, city text);
  SELECT add_rule('typed', 'early', 'id < 500'), load('other', 'typed');
  CREATE TABLE purged (LIKE people INCLUDING ALL);
  INSERT INTO purged TABLE people;
  SELECT set_config('test.purge', run_id::text, false) FROM purge('purged');
  SELECT define_flow('f', 'CREATE MAPPING dated FROM people SELECT name, born::date;
                           CREATE CLUSTERING groups FROM dated BY same(name)');
  CREATE TABLE mirrored (id int PRIMARY KEY, name text, born date, city text);
  SELECT set_config('test.load', run_id::text, false) FROM load('people', 'mirrored', '{id}');
  SELECT add_check('mirrored', 'known', 'EXISTS (SELECT FROM people p WHERE p.name = mirrored.name)');
  CREATE TABLE merged (LIKE people INCLUDING ALL);
  INSERT INTO merged TABLE people;
  SELECT merge('merged', 'entities'), clean('merged'), clean('purged');
  UPDATE merged SET city = 'Town 0' WHERE id % 20 = 0;
  CREATE VIEW wide_values AS SELECT repeat('x', 1000) || n AS v FROM generate_series(1000, 5999) n)sql";

const std::vector<std::string> verbs = {
    "SELECT profile('people')",
    "SELECT formats('people', 'name')",
    "SELECT summarize(name) FROM people GROUP BY city",
    "SELECT fuzzy_join('people', 'name', at_least => 0.9)",
    "SELECT similar_values('people', 'name')",
    "CREATE INDEX ON people USING gist (name fuzzy_ops)",
    "SELECT validate('other')",
    "SELECT sweep('other')",
    "SELECT load('people', 'typed', upsert_on => '{id}')",
    "SELECT retry('typed', all_rows => true)",
    "SELECT dedupe('people')",
    "SELECT link('people', 'other')",
    "SELECT train('people')",
    "SELECT merge('people', 'golden')",
    "SELECT purge('people')",
    "SELECT undo(current_setting('test.purge')::bigint)",
    "SELECT discover_keys('people')",
    "SELECT discover_dependencies('people')",
    "SELECT discover_foreign_keys('{people, other}')",
    "SELECT suggest_rules('people')",
    "SELECT suggest_table('people')",
    "SELECT suggest_repairs('people')",
    "SELECT suggest_flow('people')",
    "SELECT problems('people')",
    "SELECT repair('people')",
    "SELECT find_repairs('people')",
    "SELECT find_pairs('people')",
    "SELECT find_formats('people', 'name')",
    "SELECT run_flow('f')",
    "SELECT clean('people')",
    "SELECT report('people')",
    "SELECT describe('people')",
    "SELECT accept_repairs('people')",
    "SELECT evaluate('people', 'SELECT id::text, (id + 1)::text, true FROM people LIMIT 99')",
    "SELECT match_columns('people', 'other')",
    "SELECT merge('merged', 'entities')",
    "SELECT lookup('entities', to_jsonb(p)) FROM people p WHERE id < 9",
    "SELECT run_checks('{other, mirrored}')",
    "SELECT drift('other', 'mirrored')",
    "SELECT load('other', 'mirrored', '{id}', missing => 'delete', max_deleted_share => 1)",
    "SELECT undo(current_setting('test.load')::bigint)",
    "SELECT run_flow(flow) FROM cleaned('merged')",
    "SELECT clean_changes('purged')",
    "SELECT clean_review('purged')",
};

// The SQLSTATE of a statement that is then rolled back. A timeout of 0 is none.
std::string attempt(Session& session, const std::string& statement, int64_t timeout_ms) {
  std::string code = session.error_code(
      fmt::format("BEGIN; SET LOCAL statement_timeout = {}; {}", timeout_ms, statement));
  // The timeout may strike this too.
  if (!session.error_code("ROLLBACK").empty()) session.run("ROLLBACK");
  return code;
}

// Whatever pg_rinse still counts as its own raises the limit that a call needs.
bool fits_in(Session& session, int kilobytes) {
  const std::string call = fmt::format(
      "SET LOCAL rinse.memory_limit = {}; SELECT format_values('wide_values', 'v', repeat('a', "
      "1000) || '9999')",
      kilobytes);
  return attempt(session, call, 0).empty();
}

int least_limit(Session& session) {
  int limit = 1 << 15;
  for (int step = limit / 2; step > 0; step /= 2) {
    if (fits_in(session, limit - step)) limit -= step;
  }
  return limit;
}

// PostgreSQL's caches are left out. They grow with each table that is made, and a burst of DDL in
// any database empties them. Statistics wait for their next report.
int64_t bytes_in_contexts(Session& session) {
  return std::stoll(session.run(R"(
    SELECT sum(used_bytes) FROM pg_backend_memory_contexts
    WHERE name NOT IN ('index info', 'relation rules', 'MdSmgr', 'smgr relation table', 'SPI Plan',
                       'LOCALLOCK hash', 'Sequence values')
      AND name !~* 'cache|^PgStat')"));
}

TEST(Cancel, NoVerbLeavesAThreadOrMemoryBehind) {
  const Database database;
  Session session = database.connect();
  session.run(tables);
  std::vector<int64_t> durations_ms;
  for (const std::string& verb : verbs) {
    const auto start = std::chrono::steady_clock::now();
    ASSERT_EQ(attempt(session, verb, 0), "") << PQerrorMessage(session.connection()) << verb;
    durations_ms.push_back((std::chrono::steady_clock::now() - start) /
                           std::chrono::milliseconds(1));
  }
  const int limit = least_limit(session);
  ASSERT_GT(limit, 4096);
  const int64_t bytes = bytes_in_contexts(session);

  constexpr int places = 5;
  int cancelled = 0;
  for (size_t i = 0; i < verbs.size(); ++i) {
    for (int place = 0; place < places; ++place) {
      const std::string code = attempt(session, verbs[i], 1 + durations_ms[i] * place / places);
      ASSERT_TRUE(code.empty() || code == "57014") << code << " from " << verbs[i];
      cancelled += code.empty() ? 0 : 1;
    }
    // A thread that has been joined may stay listed for a moment.
    wait_until(session, "SELECT count(*) = 1 FROM pg_ls_dir('/proc/self/task')");
  }
  EXPECT_GT(cancelled, 0);
  EXPECT_TRUE(fits_in(session, limit));
  EXPECT_LT(bytes_in_contexts(session), bytes + (64 << 10));
}

}  // namespace
}  // namespace rinse::test
