// Matching tables that do not fit in rinse.memory_limit.

#include <fmt/core.h>

#include "server/server.h"

namespace rinse::test {
namespace {

// The model is given, since fitting one takes more than the least limit.
constexpr const char* people_and_model = R"sql(
      SET search_path = public, rinse; SET jit = off; SET work_mem = '64MB';
      CREATE FUNCTION word(n int) RETURNS text
        RETURN initcap(translate(left(md5(n::text), 9), '0123456789', 'ghiklmnors'));
      CREATE TABLE people AS
        SELECT id, 'k' || id AS code, word(who % 3000) AS given_name,
               word(-who / 2) || CASE WHEN id % 7 = 0 THEN 'e' ELSE '' END AS surname,
               CASE WHEN id % 11 > 0 THEN date '1950-01-01' + who * 7 % 20000 END AS born,
               who % 200 || ' ' || word(who % 4001) || ' Street' AS street
        FROM generate_series(1, 15000) id, LATERAL (SELECT id * 4 / 5) AS person (who)
        ORDER BY md5(id::text);
      ALTER TABLE people ADD PRIMARY KEY (id);
      CREATE TABLE model AS SELECT train('people', '{given_name, surname, born, street}');
      CREATE FUNCTION model() RETURNS jsonb RETURN (SELECT train FROM model))sql";

class Spilling : public testing::Test {
 protected:
  void SetUp() override { session.run(people_and_model); }

  std::string digest_within(std::string_view limit, std::string_view call) {
    return session.run(
        fmt::format("SET rinse.memory_limit = '{}'; "
                    "SELECT count(*), md5(string_agg(r::text, '' ORDER BY r::text)) FROM {} r",
                    limit, call));
  }
  std::string temporary_files() const {
    return fmt::format("(SELECT count(*) FROM pg_ls_tmpdir() WHERE name LIKE 'pgsql_tmp{}.%')",
                       session.backend_pid());
  }

  const Database database;
  Session session = database.connect();
};

TEST_F(Spilling, GivesTheAnswersOfMemory) {
  session.run(R"(CREATE VIEW odd AS SELECT * FROM people WHERE id % 2 = 1;
                 CREATE VIEW even AS SELECT * FROM people WHERE id % 2 = 0;
                 SELECT decide('people', 'k5', 'k6', false, key => 'code'), decide('people', 'k20', 'k900', true),
                        decide('odd', '15', '16', false, 'id', 'even', 'id'))");
  for (const char* call :
       {"dedupe('people', model => model())", "match_pairs('people', model => model())",
        "link('odd', 'even', key => 'id', other_key => 'id', model => model())",
        "explain_match('people', '5', '6', model => model())",
        "review('people', model => model())"}) {
    session.run("SET temp_file_limit = 0");
    EXPECT_EQ(session.error_code(fmt::format("SET rinse.memory_limit = '4MB'; SELECT {}", call)),
              "53400");
    session.run("RESET temp_file_limit");
    EXPECT_EQ(digest_within("4MB", call), digest_within("1GB", call)) << call;
  }
  EXPECT_EQ(session.error_code(
                "SET rinse.memory_limit = '4MB'; SELECT dedupe('people', key => 'surname')"),
            "22023");
}

TEST_F(Spilling, LeavesNothingBehind) {
  session.run(fmt::format(R"(
    SET rinse.memory_limit = '4MB';
    CREATE FUNCTION files_after_failing() RETURNS bigint LANGUAGE plpgsql AS $$ BEGIN
      PERFORM dedupe('people', model => model());
      RETURN NULL;
    EXCEPTION WHEN configuration_limit_exceeded THEN RETURN {};
    END $$)",
                          temporary_files()));
  for (const int kilobytes : {200, 1500, 3000}) {
    EXPECT_EQ(session.run(
                  fmt::format("SET temp_file_limit = {}; SELECT files_after_failing()", kilobytes)),
              "0");
  }
  session.run("RESET temp_file_limit");

  Session other = database.connect();
  session.send("DO $$ BEGIN LOOP PERFORM dedupe('people', model => model()); END LOOP; END $$");
  wait_until(other, "SELECT " + temporary_files() + " > 2");
  other.run(fmt::format("SELECT pg_cancel_backend({})", session.backend_pid()));
  EXPECT_EQ(session.wait(), "57014");
  EXPECT_EQ(other.run("SELECT " + temporary_files()), "0");
  // Memory that was still counted would be missing now.
  EXPECT_EQ(session.run("SELECT count(*) FROM dedupe('people', model => model())"), "15000");
}

// Only the size of the largest cluster cannot be known before the rows are matched.
TEST_F(Spilling, RefusesWithAFigureThatSuffices) {
  session.run(R"sql(
    CREATE TABLE wide AS SELECT id, id % 4 AS code, repeat(md5(id::text), 20000) AS body
      FROM generate_series(1, 8) id;
    CREATE TABLE crowd AS SELECT id, 1 AS code, md5(id::text) AS body FROM generate_series(1, 8000) id;
    CREATE FUNCTION rule(name text) RETURNS jsonb RETURN format('{"version": 1, "threshold": 1,
      "comparisons": [{"column": "%s", "method": "exact", "weight": 1}]}', name)::jsonb;
    CREATE FUNCTION refusals(call text) RETURNS int LANGUAGE plpgsql AS $$
    DECLARE
      detail text := '4 MB';
    BEGIN
      FOR refusals IN 0..3 LOOP
        PERFORM set_config('rinse.memory_limit', substring(detail FROM '\d+ MB'), true);
        BEGIN
          EXECUTE 'SELECT ' || call;
          RETURN refusals;
        EXCEPTION WHEN out_of_memory THEN
          GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;
          ASSERT detail ~ 'needs about \d+ MB';
        END;
      END LOOP;
    END $$)sql");
  for (const auto& [call, most] :
       {std::pair("dedupe('wide', key => 'id', model => rule('body'))", 1),
        {"merge('wide', 'golden', key => 'id', model => rule('code'))", 1},
        {"purge('people', '{surname, born}')", 1},
        {"clean('people')", 1},
        {"purge('crowd', model => rule('code'))", 2}}) {
    const int refusals = std::stoi(session.run(fmt::format("SELECT refusals($${}$$)", call)));
    EXPECT_GE(refusals, 1) << call;
    EXPECT_LE(refusals, most) << call;
  }
}

// Each runs with so little memory, or on so many bytes, that it needs temporary files.
TEST_F(Spilling, LeavesNoChangeHalfDoneOnAFullDiskOrACancel) {
  session.run(R"(
    SET work_mem = '64kB';
    CREATE TABLE notes AS SELECT id, surname, repeat(word(id % 9), 250) AS note FROM people LIMIT 3000;
    ALTER TABLE notes ADD PRIMARY KEY (id))");
  const std::string state = fmt::format(R"(
    SELECT (SELECT sum(hashtext(p::text)) FROM people p), (SELECT sum(hashtext(n::text)) FROM notes n),
           (SELECT count(*) FROM pg_class), (SELECT count(*) FROM rinse.runs), {})",
                                        temporary_files());
  Session other = database.connect();
  const std::string before = other.run(state);
  for (const auto& [limit, call] : {std::pair("8MB", "merge('people', 'golden', model => model())"),
                                    {"8MB", "purge('people', model => model())"},
                                    {"32MB", "repair('notes')"},
                                    {"32MB", "clean('notes')"}}) {
    session.run(fmt::format("SET rinse.memory_limit = '{}'", limit));
    for (const int kilobytes : {100, 1000, 3000}) {
      EXPECT_EQ(
          session.error_code(fmt::format("SET temp_file_limit = {}; SELECT {}", kilobytes, call)),
          "53400")
          << call << kilobytes;
      EXPECT_EQ(other.run(state), before) << call << kilobytes;
    }
    session.send(fmt::format(R"(DO $$ BEGIN LOOP
      BEGIN PERFORM {}; RAISE 'again'; EXCEPTION WHEN raise_exception THEN END;
    END LOOP; END $$)",
                             call));
    wait_until(other, "SELECT " + temporary_files() + " > 0");
    other.run(fmt::format("SELECT pg_cancel_backend({})", session.backend_pid()));
    EXPECT_EQ(session.wait(), "57014") << call;
    EXPECT_EQ(other.run(state), before) << call;
  }
}

TEST_F(Spilling, ClustersAGroupWhoseRowsDoNotFit) {
  session.run(
      R"(INSERT INTO people SELECT -id, '', 'Test', 'User', '1970-01-01', '1 Main Street ' || word(id)
                 FROM generate_series(1, 12000) id)");
  const char* call = "dedupe('people', model => model())";
  EXPECT_EQ(digest_within("4MB", call), digest_within("1GB", call));
  EXPECT_EQ(
      session.run(fmt::format(
          "SELECT count(*) > 10000 FROM {} GROUP BY cluster ORDER BY count(*) DESC LIMIT 1", call)),
      "t");
}

TEST_F(Spilling, MatchesColumnsByASample) {
  session.run(R"(CREATE VIEW staff AS SELECT surname AS last_name, born AS birthday FROM people;
                 SET rinse.memory_limit = '4MB')");
  EXPECT_EQ(session.run("SELECT column_name, other_column FROM match_columns('people', 'staff')"),
            "surname|last_name\nborn|birthday");
  EXPECT_NE(session.notices().back().find("a sample"), std::string::npos);
}

TEST_F(Spilling, SaysWhatMemoryWouldDo) {
  const char* call = "dedupe('people', '{given_name, surname, born, street}')";
  const std::string megabytes = session.run(fmt::format(R"(
    CREATE FUNCTION needed() RETURNS text LANGUAGE plpgsql AS $$ DECLARE detail text; BEGIN
      PERFORM {};
    EXCEPTION WHEN out_of_memory THEN
      GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;
      RETURN substring(detail FROM '\d+ MB');
    END $$;
    SET rinse.memory_limit = '4MB';
    SELECT needed())",
                                                        call));
  EXPECT_EQ(digest_within(megabytes, call), digest_within("1GB", call));

  // It says so long before the last row, which would raise another error.
  session.run(
      R"(CREATE VIEW endless AS SELECT md5((n + 1 / (200000 - n))::text) FROM generate_series(1, 200000) n;
                 SET rinse.memory_limit = '4MB')");
  EXPECT_EQ(session.error_code("SELECT dedupe('endless')"), "53200");
}

TEST(TemporaryFiles, GoToTheirTablespaceAlsoOnAStandby) {
  const Server primary;
  const Server standby(Server::StandbyOf{primary});
  Session writer = primary.connect();
  writer.run("CREATE EXTENSION pg_rinse; SET allow_in_place_tablespaces = on");
  writer.run("CREATE TABLESPACE spare LOCATION ''");
  writer.run(people_and_model);
  Session reader = standby.connect();
  wait_until(reader, fmt::format("SELECT pg_last_wal_replay_lsn() >= '{}'",
                                 writer.run("SELECT pg_current_wal_lsn()")));
  const char* settings = R"(SET search_path = public, rinse; SET jit = off; SET work_mem = '64MB';
                            SET temp_tablespaces = spare; SET log_temp_files = 0)";
  writer.run(settings);
  reader.run(settings);
  // The server's log names each file.
  const auto run_spilling = [](const Server& server, Session& session, const std::string& query) {
    const size_t before = server.log().size();
    std::string result = session.run(query);
    const std::string log = server.log().substr(before);
    EXPECT_NE(log.find("path \"pg_tblspc/"), std::string::npos) << query;
    EXPECT_EQ(log.find("path \"base/"), std::string::npos) << query;
    return result;
  };
  reader.run("SET rinse.memory_limit = '4MB'");
  for (const char* call :
       {"dedupe('people', model => model())", "fuzzy_join('people', 'street', edits => 1)"}) {
    const std::string query =
        fmt::format("SELECT md5(string_agg(r::text, '' ORDER BY r::text)) FROM {} r", call);
    EXPECT_EQ(run_spilling(standby, reader, query), writer.run(query)) << call;
  }
  writer.run("SET rinse.memory_limit = '8MB'");
  run_spilling(primary, writer, "SELECT merge('people', 'golden', model => model())");
}

}  // namespace
}  // namespace rinse::test
