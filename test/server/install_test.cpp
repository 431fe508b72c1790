// The extension among others: owners who are no superusers, contrib, and a transaction pooler.

#include <fmt/core.h>

#include "server/server.h"

namespace rinse::test {
namespace {

// A database without the extension, and a session of its owner, who is no superuser.
class OwnedDatabase : public testing::Test {
 protected:
  void SetUp() override {
    admin.run(
        fmt::format("CREATE ROLE {0}; ALTER DATABASE {1} OWNER TO {0}", role, database.name()));
    owner.run("SET SESSION AUTHORIZATION " + role);
  }
  void TearDown() override {
    admin.run(fmt::format("REASSIGN OWNED BY {0} TO CURRENT_USER; DROP OWNED BY {0}; DROP ROLE {0}",
                          role));
  }

  const Database database{{.with_extension = false}};
  const std::string role = "regress_install_" + database.name();
  Session admin = database.connect();
  Session owner = database.connect();
};

TEST_F(OwnedDatabase, RefusesASchemaMadeBeforehand) {
  owner.run("CREATE SCHEMA rinse");
  EXPECT_EQ(owner.error_code("CREATE EXTENSION pg_rinse"), "42P06");
  EXPECT_EQ(admin.error_code("CREATE EXTENSION pg_rinse"), "42P06");
  EXPECT_EQ(owner.error_code("DROP SCHEMA rinse; CREATE EXTENSION pg_rinse"), "");
}

TEST_F(OwnedDatabase, GivesItsOwnerNoHoldOnTheSchema) {
  admin.run("ALTER DEFAULT PRIVILEGES GRANT ALL ON SCHEMAS TO PUBLIC, " + role);
  owner.run("CREATE EXTENSION pg_rinse");
  for (const char* statement : {"CREATE FUNCTION rinse.stable_text(int) RETURNS text RETURN 'x'",
                                "ALTER SCHEMA rinse RENAME TO other", "DROP FUNCTION rinse.tidy",
                                "ALTER EXTENSION pg_rinse DROP SCHEMA rinse"}) {
    EXPECT_EQ(owner.error_code(statement), "42501") << statement;
  }
  owner.run("DROP EXTENSION pg_rinse");
  EXPECT_EQ(owner.run("SELECT to_regnamespace('rinse')"), "");
  EXPECT_EQ(owner.run("CREATE EXTENSION pg_rinse; SELECT rinse.fold('É')"), "e");
}

TEST_F(OwnedDatabase, GivesNoRightsOnTheRepositoryByDefault) {
  admin.run("ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO PUBLIC, " + role);
  owner.run("CREATE EXTENSION pg_rinse");
  EXPECT_EQ(admin.run(R"(SELECT DISTINCT relkind, privilege_type FROM pg_class, aclexplode(relacl)
                         WHERE relnamespace = 'rinse'::regnamespace
                           AND grantee NOT IN (relowner, 'pg_database_owner'::regrole))"),
            "v|SELECT");
}

TEST_F(OwnedDatabase, KeepsOtherDdlWorkingWhenTheSchemaIsRenamed) {
  owner.run("CREATE EXTENSION pg_rinse");
  admin.run("ALTER SCHEMA rinse RENAME TO other");
  owner.run(R"(CREATE SCHEMA rinse;
               CREATE FUNCTION rinse.forget_references() RETURNS oid[] RETURN ARRAY[1 / 0])");
  EXPECT_EQ(admin.error_code("CREATE TABLE t (); ALTER TABLE t ADD n int; DROP TABLE t"), "");
}

TEST_F(OwnedDatabase, HoldsContribToo) {
  owner.run(R"(CREATE EXTENSION pg_trgm; CREATE EXTENSION pg_rinse; CREATE EXTENSION fuzzystrmatch;
               CREATE TABLE t (name text);
               CREATE INDEX ON t USING gist (name rinse.fuzzy_ops, name gist_trgm_ops);
               INSERT INTO t VALUES ('Lindqvist'), ('Haddad');
               SET enable_seqscan = off)");
  for (const char* path : {"public, rinse", "rinse, public"}) {
    owner.run(fmt::format("SET search_path TO {}", path));
    EXPECT_EQ(owner.run(R"(SELECT name, soundex(name), levenshtein(name, 'Lindkvist'),
                                  similarity(name, name), similarity(name, name, 'jaro')
                           FROM t WHERE name %~ 'Lindkvist' AND name % 'Lindkvist'
                           ORDER BY name <~> 'x', name <-> 'x')"),
              "Lindqvist|L532|1|1|1")
        << path;
  }
}

// A pooler hands the session to another client after each transaction.
TEST(Pooling, FindsNothingLeftInTheSession) {
  const Database database({.with_extension = false});
  const std::string state = R"(
    SELECT (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()),
           (SELECT count(*) FROM pg_class WHERE relpersistence = 't'),
           (SELECT count(*) FROM pg_prepared_statements), (SELECT count(*) FROM pg_cursors),
           (SELECT count(*) FROM pg_listening_channels()), current_user,
           ARRAY(SELECT name FROM pg_settings WHERE source = 'session'))";
  Session session = database.connect();
  const std::string before = session.run(state);
  const std::string everything = contents_of("test/dump/everything.sql");
  session.run(everything.substr(0, everything.find("\\ir ")) +
              contents_of("test/dump/since-0.1.0.sql"));
  session.run("CALL rinse.run_flow_stepwise('crm', rerun => true)");
  EXPECT_EQ(session.run(state), before);

  // The next transaction may come to another session, and this one to yet another after it.
  Session other = database.connect();
  const std::string insert =
      "INSERT INTO customer (id, born) VALUES ({}, '2050-01-01') RETURNING id";
  EXPECT_EQ(session.run(fmt::format(fmt::runtime(insert), 10)), "");
  other.run("SELECT rinse.drop_rule('customer', 'born')");
  EXPECT_EQ(session.run(fmt::format(fmt::runtime(insert), 11)), "11");
}

}  // namespace
}  // namespace rinse::test
