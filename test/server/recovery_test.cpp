// What the write-ahead log must carry: through a crash, and to a standby.

#include <fmt/core.h>

#include "server/server.h"

namespace rinse::test {
namespace {

// Every tenth row has a bad date, and each person comes twice.
constexpr const char* set_up = R"(
  CREATE EXTENSION pg_rinse;
  CREATE FUNCTION people(first int, last int) RETURNS TABLE (id int, name text, email text, born text)
  BEGIN ATOMIC
    SELECT i, translate(left(md5('' || i / 2), 9), '0123456789', 'ghiklmnors'),
           md5('e' || i / 2) || '@example.com',
           CASE WHEN i % 10 = 0 THEN 'never' ELSE to_char(date '1950-01-01' + i / 2, 'YYYY-MM-DD') END
    FROM generate_series(first, last) i;
  END;
  CREATE TABLE raw AS SELECT * FROM people(0, 999);
  ALTER TABLE raw ADD PRIMARY KEY (id);
  CREATE TABLE indexed (id int, name text) WITH (autovacuum_enabled = false);
  CREATE INDEX ON indexed USING gist (name rinse.fuzzy_ops);
  INSERT INTO indexed SELECT id, name FROM people(0, 2999))";

void expect_index_to_equal_scan(Session& session) {
  const std::string probes = R"(
    SELECT p.id, ARRAY(SELECT id FROM indexed WHERE rinse.within(name, 'x' || p.name, 2) ORDER BY id)
    FROM people(0, 8999) p WHERE p.id % 300 = 0)";
  session.run("SET jit = off; SET enable_seqscan = off; SET enable_bitmapscan = off");
  EXPECT_NE(session.run("EXPLAIN " + probes).find("indexed_name_idx"), std::string::npos);
  const std::string by_index = session.run(probes);
  session.run("RESET enable_seqscan; SET enable_indexscan = off");
  EXPECT_EQ(by_index, session.run(probes));
  EXPECT_TRUE(by_index.starts_with("0|{0,1}\n300|{300,301}")) << by_index;
  session.run("RESET ALL");
}

class Crash : public testing::Test {
 protected:
  void SetUp() override {
    run(set_up);
    const Gate creates_pause(server.connect());
    run(R"(CREATE FUNCTION pause_row() RETURNS trigger LANGUAGE plpgsql
           AS $$ BEGIN PERFORM public.pause(); RETURN NEW; END $$)");
  }

  std::string run(const std::string& sql) { return server.connect().run(sql); }

  // Kills the statement's backend when it comes to pause(). `contents` must not change.
  void crash_during(const std::string& statement, const std::string& contents) {
    const std::string before = run(contents);
    Gate gate(server.connect());
    gate.close();
    Session victim = server.connect();
    victim.send(statement);
    gate.wait_for_arrival();
    server.crash(victim);
    EXPECT_EQ(run(contents), before) << statement;
  }

  void during_load();
  void during_mirror_and_undo();
  void during_merge();
  void during_changes_in_place();
  void during_clean();
  void during_spilling();
  void during_flow();
  void during_index_inserts();

  Server server;
};

void Crash::during_load() {
  const std::string load = "SELECT rinse.load('raw', 'customer', upsert_on => '{id}')";
  const std::string rows = R"(
    SELECT count(*), count(DISTINCT id), count(*) FILTER (WHERE set_aside),
           (SELECT count(*) FROM rinse.runs WHERE verb = 'load')
    FROM (SELECT id, false AS set_aside FROM customer
          UNION ALL SELECT id::int, true FROM customer_exceptions) all_rows)";
  run(R"(CREATE TABLE customer (id int PRIMARY KEY, name text, email text, born date);
         CREATE TRIGGER pause AFTER INSERT ON customer
           FOR EACH ROW WHEN (NEW.id = 2901) EXECUTE FUNCTION pause_row())");
  run(load);
  run("INSERT INTO raw SELECT * FROM people(1000, 2999)");
  crash_during(load, rows);
  run(load);
  EXPECT_EQ(run(rows), "3000|3000|300|2");
}

// The rows, the log of changes and the record of deliveries stand or fall together.
void Crash::during_mirror_and_undo() {
  const std::string mirror = "SELECT rinse.load('most', 'customer', '{id}', missing => 'delete')";
  const std::string undo = "SELECT rinse.undo(max(run_id)) FROM rinse.deliveries('customer')";
  const std::string rows = R"(
    SELECT count(*), (SELECT count(DISTINCT run_id) FROM customer_changes),
           (SELECT string_agg(status, ' ') FROM rinse.deliveries('customer')) FROM customer)";
  run(R"(CREATE VIEW most AS SELECT * FROM raw WHERE id < 2900;
         CREATE TRIGGER pause_deletion AFTER DELETE ON customer EXECUTE FUNCTION pause_row())");
  crash_during(mirror, rows);
  run(mirror);
  EXPECT_EQ(run(rows), "2610|3|loaded loaded loaded");
  crash_during(undo, rows);
  run(undo);
  EXPECT_EQ(run(rows), "2700|2|loaded loaded undone");
}

void Crash::during_merge() {
  const std::string merge = "SELECT rinse.merge('raw', 'golden', columns => '{name, email}')";
  const std::string rows =
      R"(SELECT count(*), count(DISTINCT entity_id), (SELECT count(*) FROM golden)
                              FROM golden_members)";
  run(merge);
  run(R"(INSERT INTO raw SELECT * FROM people(3000, 3999);
         CREATE TRIGGER pause AFTER INSERT ON golden_members EXECUTE FUNCTION pause_row())");
  crash_during(merge, rows);
  run(merge);
  EXPECT_EQ(run(rows), "4000|2000|2000");
  // The index of blocking keys has come through too.
  EXPECT_EQ(run(R"(SELECT count(*) FROM raw r, rinse.lookup('golden', to_jsonb(r), 1) l
                   WHERE id IN (1, 3999) AND l.key::int / 2 = id / 2)"),
            "2");
}

void Crash::during_changes_in_place() {
  run(R"(CREATE TABLE copy AS SELECT id, name, email, CASE id WHEN 7 THEN ' Ames ' ELSE 'Ames' END AS city
                              FROM people(0, 299);
         ALTER TABLE copy ADD PRIMARY KEY (id);
         CREATE TRIGGER pause AFTER UPDATE OR DELETE ON copy EXECUTE FUNCTION pause_row())");
  const std::string rows = R"(
    SELECT count(*), count(DISTINCT city), (SELECT count(*) FROM rinse.runs WHERE verb IN ('repair', 'purge'))
    FROM copy)";
  for (const char* change : {"SELECT rinse.repair('copy')", "SELECT rinse.purge('copy')"}) {
    crash_during(change, rows);
    run(change);
  }
  EXPECT_EQ(run(rows), "150|1|2");
}

void Crash::during_clean() {
  run(R"(CREATE FUNCTION pause_command() RETURNS event_trigger LANGUAGE plpgsql
           AS $$ BEGIN PERFORM public.pause(); END $$;
         CREATE EVENT TRIGGER pause ON ddl_command_end WHEN TAG IN ('CREATE TABLE AS')
           EXECUTE FUNCTION pause_command())");
  crash_during("SELECT rinse.clean('copy')",
               "SELECT count(*), (SELECT count(*) FROM rinse.flows) FROM pg_class");
  run("DROP EVENT TRIGGER pause; SELECT rinse.clean('copy')");
}

// It waits at its last row, when the others are in a file.
void Crash::during_spilling() {
  run("CREATE VIEW many AS SELECT * FROM people(0, 19999) WHERE id < 19999 OR pause()");
  Gate gate(server.connect());
  gate.close();
  Session victim = server.connect();
  victim.send("SET rinse.memory_limit = '4MB'; SELECT rinse.dedupe('many')");
  gate.wait_for_arrival();
  const std::string has_files = "SELECT count(*) > 0 FROM pg_ls_tmpdir()";
  EXPECT_EQ(run(has_files), "t");
  server.crash(victim);
  EXPECT_EQ(run(has_files), "f");
}

void Crash::during_flow() {
  const std::string rows = R"(
    SELECT (SELECT count(*) FROM crm.typed), (SELECT count(*) FROM crm.typed_exceptions),
           count(*), sum(members) FROM crm.persons)";
  run(R"(SELECT rinse.define_flow('crm', $$
           CREATE MAPPING typed FROM raw SELECT email, born::date;
           CREATE CLUSTERING groups FROM typed BY same(email);
           CREATE MERGING persons FROM groups SELECT sole(email) AS email, count(*) AS members;
           CREATE QUERY paused AS SELECT pause();
         $$);
         SELECT rinse.run_flow('crm');
         INSERT INTO raw SELECT * FROM people(4000, 4999))");
  crash_during("SELECT rinse.run_flow('crm')", rows);
  // This one has committed the steps before the pause, but published none.
  crash_during("CALL rinse.run_flow_stepwise('crm')", rows);
  run("CALL rinse.run_flow_stepwise('crm')");
  EXPECT_EQ(run(rows), "4500|500|2500|4500");
}

void Crash::during_index_inserts() {
  Session writer = server.connect();
  writer.send("INSERT INTO indexed SELECT id, name FROM people(3000, 5999)");
  run("DELETE FROM indexed WHERE id BETWEEN 1000 AND 1999");
  run("VACUUM indexed");
  ASSERT_EQ(writer.wait(), "");
  crash_during(
      "INSERT INTO indexed SELECT id, name FROM people(6000, 8999) WHERE id < 8900 OR pause()",
      "SELECT count(*) FROM indexed");
  Session session = server.connect();
  expect_index_to_equal_scan(session);
  session.run("VACUUM indexed");
  session.run("INSERT INTO indexed SELECT id, name FROM people(6000, 8999)");
  expect_index_to_equal_scan(session);
}

// One test, since making the server takes longer than each part.
TEST_F(Crash, LosesAndDoublesNoRow) {
  during_load();
  during_mirror_and_undo();
  during_merge();
  during_changes_in_place();
  during_clean();
  during_spilling();
  during_flow();
  during_index_inserts();
}

const std::vector<std::string> verbs_that_look = {
    "profile('raw')",
    "summaries('raw')",
    "describe('raw')",
    "describe_table('raw')",
    "suggest_table('raw', 't')",
    "compare('raw', 'first', unchanged => true)",
    "compare_values('raw', 'city', 'town', 'name')",
    "formats('raw', 'phone')",
    "invalid_values('raw', 'phone')",
    "replacements('raw', 'phone')",
    "translate_words('Mö', 'towns')",
    "try_cast('x', NULL::date)",
    "fuzzy_join('raw', 'city', 'town', 'name', edits => 1)",
    "dedupe('raw')",
    "link('raw', 'customer')",
    "train('raw')",
    "explain_match('raw', '1', '2')",
    "review('raw')",
    "lineage('golden', 1)",
    "lookup('golden', (SELECT to_jsonb(r) FROM raw r WHERE id = 1))",
    "validate('customer')",
    "violations('customer')",
    "exceptions('customer')",
    "history('customer')",
    "assert_clean('customer', 1)",
    "discover_keys('raw')",
    "discover_dependencies('raw')",
    "discover_foreign_keys('{raw, town}')",
    "match_columns('raw', 'customer')",
    "suggest_rules('raw')",
    "trace('crm.persons', 1)",
    "impact('raw', 1)",
    "explain_flow('crm', 'mermaid')",
    "flows",
    "problems('raw')",
    "suggest_repairs('raw')",
    "suggest_flow('raw')",
    "report('raw')",
    "flow_report('crm')",
    "flow_runs",
    "score(rinse.train('raw'), '{\"name\": \"Ann\"}', '{\"name\": \"Anne\"}')",
    "evaluate('judged')",
    "recorded_verdicts",
    "lineage('suppliers', 1)",
    "checks",
    "check_history('outing')",
    "clean_changes('outing')",
    "clean_review('outing')",
    "drift('member', 'arrival')",
    "deliveries('harvest')",
    "drift_history('arrival')",
    "report('harvest')",
    "review_status('guest')",
    "review_columns('guest')",
    "review_log('guest')",
    "exception_reasons('customer')",
    "open_exceptions('customer')",
    "repair_groups('guest')",
    "repair_cells('guest')",
    "open_pairs('guest')",
    "pair_weights('guest', '2', '3')",
    "clusters('guest')",
    "cluster_of('guest', '2')",
    "golden_records('golden')",
    "golden_members('golden', 1)",
    "kept_formats('guest', 'email')",
    "kept_format_values('guest', 'name', 'exact', 'Aaaaa')",
    "flow_steps_of('raw')",
    "progress()",
    "changes((SELECT max(run_id) FROM rinse.deliveries('harvest')))",
};

TEST(Standby, RunsTheVerbsThatLook) {
  const Server primary;
  const Server standby(Server::StandbyOf{primary});
  Session writer = primary.connect();
  writer.run(set_up);
  primary.connect().run("CREATE DATABASE everything");
  primary.shell("psql -Xq -v ON_ERROR_STOP=1 -d everything -f test/dump/everything.sql");
  writer.run("DELETE FROM indexed WHERE id BETWEEN 1000 AND 1999");
  writer.run("VACUUM indexed");
  writer.run("INSERT INTO indexed SELECT id, name FROM people(3000, 5999)");
  Session reader = standby.connect();
  wait_until(reader, fmt::format("SELECT pg_last_wal_replay_lsn() >= '{}'",
                                 writer.run("SELECT pg_current_wal_lsn()")));
  expect_index_to_equal_scan(reader);

  Session there = standby.connect("everything");
  Session here = primary.connect("everything");
  for (const std::string& call : verbs_that_look) {
    const std::string query = fmt::format("SELECT * FROM rinse.{}", call);
    EXPECT_EQ(there.run(query), here.run(query)) << call;
  }
  EXPECT_EQ(there.run("SELECT status, run_id FROM rinse.run_checks('{outing}') WHERE name = 'few'"),
            "pass|");
  EXPECT_EQ(there.error_code("SELECT rinse.load('raw', 'customer')"), "25006");
}

}  // namespace
}  // namespace rinse::test
