// Every verb that changes a table, against everything that can stand in the way of a change.
//
// Each verb is set up to make one change to a table `t`: to insert a row whose `v` is 'Ulm', to
// update ' Ulm' to 'Ulm', or to delete the row with ' Ulm'. Each hazard is then put on that table.
// The change must either be made, or else the verb must say so, by an error or by a count; and what
// the hazard puts at risk must be intact. A new verb or hazard is one more row.
#include <fmt/core.h>
#include <unistd.h>

#include "server/database.h"

namespace rinse::test {
namespace {

enum Trait : unsigned {
  inserts = 1,
  updates = 2,
  deletes = 4,
  // Sets a boolean column `dirty` instead.
  marks = 8,
  // It lets no trigger tidy a value.
  exact = 16,
  // What it writes was decided by an earlier call.
  replays = 32,
  // It makes `t` itself.
  makes_table = 64,
};
constexpr unsigned any_change = inserts | updates | deletes | marks;

struct Verb {
  const char* name;
  unsigned traits;
  // It finds the table `src`, which has the row with ' Ulm', and an empty `t`.
  std::string setup;
  // A query for the number of rows that it did not write.
  std::string call;
};

std::string flow(std::string_view program) {
  return fmt::format("SELECT rinse.define_flow(flow(), $${}$$);", program);
}

std::string handing_on(std::string_view statement) {
  return flow(fmt::format("CREATE MAPPING m FROM src SELECT id, name, v; {};", statement));
}

std::string under_rule(const std::string& test, const std::string& statements) {
  return fmt::format(
      "SELECT rinse.add_rule('t', 'once', $${}$$); {}; SELECT rinse.drop_rule('t', 'once');", test,
      statements);
}

// Reading rinse.runs in the call would make it depend on its neighbour.
const std::string noted =
    ";SELECT set_config('test.run', max(run_id)::text, false) FROM rinse.runs";
const std::string undo = "SELECT left_alone FROM rinse.undo(current_setting('test.run')::int8)";
const std::string by_name = R"(key => 'id', model => '{"version": 1, "threshold": 1,
    "comparisons": [{"column": "name", "method": "exact", "weight": 1}]}')";
const std::string accept_repairs = R"(SELECT rinse.find_repairs('t', 'id');
    SELECT rinse.decide_repairs('t', true, group_id) FROM rinse.repair_groups('t') WHERE column_name = 'v')";

std::vector<Verb> changing_verbs() {
  const std::string fill = "INSERT INTO t (id, name, v) TABLE src;";
  const std::string trim = "UPDATE src SET v = trim(v);";
  const std::string add = "UPDATE src SET v = 'Jena' WHERE id = 1;";
  const std::string added = ";INSERT INTO src VALUES (99, 'new', 'Ulm');";
  const std::string remove = "DELETE FROM src WHERE id = 1;";
  const std::string load = "SELECT rejected FROM rinse.load('src', 't')";
  const std::string upsert = "SELECT rejected FROM rinse.load('src', 't', '{id}')";
  const std::string mirror =
      "SELECT rejected FROM rinse.load('src', 't', '{id}', missing => 'delete')";
  const std::string retry = "SELECT still_open FROM rinse.retry('t', all_rows => true)";
  const std::string merge = "SELECT 0 FROM rinse.merge('src', 't', " + by_name + ")";
  const std::string purge = "SELECT 0 FROM rinse.purge('t', keep => 'last', " + by_name + ")";
  const std::string twin = "UPDATE t SET name = 'name 2' WHERE id = 1;";
  const std::string run = "SELECT sum(exceptions) FROM rinse.run_flow(flow())";
  const std::string backflow = "SELECT 0 * count(*) FROM rinse.backflow(flow(), 't', false)";
  const auto cleaning = [&](std::string_view value) {
    return flow(fmt::format("CREATE MAPPING m FROM t KEY (id) SELECT {} AS v;", value)) + run + ';';
  };
  const std::string published = handing_on("PUBLISH m AS t") + run + ';';
  constexpr unsigned made = exact | makes_table;
  return {
      {"load", inserts, trim + "DELETE FROM src WHERE id > 1", load},
      {"upsert, inserting", inserts, trim + "DELETE FROM src WHERE id > 1", upsert},
      {"upsert, updating", updates, fill + trim, upsert},
      {"upsert, deleting", deletes, fill + remove, mirror},
      {"upsert by age", updates, fill + trim,
       "SELECT rejected + outdated FROM rinse.load('src', 't', '{id}', newer_by => 'id')"},
      {"retry of a load", inserts, trim + under_rule("v <> 'Ulm'", load), retry},
      {"retry of an upsert", updates | replays, fill + trim + under_rule("v <> 'Ulm'", upsert),
       retry},
      {"retry of a sweep", updates | replays,
       fill + under_rule("v <> ' Ulm'", "SELECT rinse.sweep('t')") +
           "UPDATE t_exceptions SET v = 'Ulm'",
       retry},
      {"sweep", marks,
       fill + "ALTER TABLE t ADD dirty boolean DEFAULT false; SELECT rinse.add_rule('t', 'tidy', "
              "'v = trim(v)')",
       "SELECT 0 FROM rinse.sweep('t', 'dirty')"},
      {"merge, inserting", inserts | made, add + merge + added, merge},
      {"merge, updating", updates | made, merge + ';' + trim, merge},
      {"merge, removing", deletes | made, merge + ';' + remove, merge},
      {"merge, fusing", deletes | made,
       "UPDATE src SET id = 98 WHERE id = 1;" + merge +
           ";UPDATE src SET name = 'name 2', v = NULL WHERE id = 98",
       merge},
      {"pin", updates | made, merge, "SELECT 0 FROM rinse.pin('t', 1, 'v', 'Ulm')"},
      {"unpin", updates | made, trim + merge + ";SELECT rinse.pin('t', 1, 'v', ' Ulm')",
       "SELECT 0 FROM rinse.unpin('t', 1, 'v')"},
      {"purge", deletes | exact, fill + twin, purge},
      {"repair", updates | exact, fill,
       "SELECT to_review FROM rinse.repair('t', 'id', columns => '{v}')"},
      {"apply_repairs", updates | exact | replays, fill + accept_repairs,
       "SELECT refused + stale FROM rinse.apply_repairs('t')"},
      {"backflow", updates | exact | replays, fill + cleaning("trim(v)"), backflow},
      {"undo of a purge", inserts | exact, trim + fill + twin + purge + noted, undo},
      {"undo of an insert", deletes | exact | replays,
       fill + "DELETE FROM t WHERE id = 1; DELETE FROM src WHERE id > 1;" + load + noted, undo},
      {"undo of an update", updates | exact | replays,
       "INSERT INTO t (id, name, v) SELECT id, name, trim(v) FROM src;" + upsert + noted, undo},
      {"undo of a deletion", inserts | exact, trim + fill + remove + mirror + noted, undo},
      {"undo of a backflow", updates | exact | replays,
       trim + fill + cleaning("replace(v, 'Ulm', ' Ulm')") + backflow + noted, undo},
      {"PUBLISH, inserting", inserts | made, add + published + added, run},
      {"PUBLISH, updating", updates | made, published + trim, run},
      {"PUBLISH, deleting", deletes | made, published + remove, run},
      {"LOAD UPSERT", updates, fill + trim + handing_on("LOAD m INTO t UPSERT ON (id)"), run},
      {"LOAD IN FULL", deletes, fill + remove + handing_on("LOAD m INTO t IN FULL"), run},
  };
}

enum class Expected { made, refused, either };

struct Hazard {
  const char* name;
  // A verb meets it if it has one of these traits, and all of the next.
  unsigned one_of;
  Expected expected;
  // The owner runs it after the verb's setup.
  std::string setup = {};
  // A query that must give true afterwards.
  std::string intact = "SELECT true";
  unsigned all_of = 0;
  // The owner runs it in another transaction, which commits once the verb waits for it.
  std::string meanwhile = {};
  std::string isolation = "READ COMMITTED";
  // How `t` is made, if not in the plain way.
  std::string table = {};
  // A superuser runs it before the extension is there.
  std::string database = {};
  // Whether the verb also runs on another schema's tables, in an overlapping transaction.
  bool has_neighbour = false;
};

std::string trigger(std::string_view when, std::string_view body, std::string_view table = "t") {
  return fmt::format(
      R"(CREATE FUNCTION meddle() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN {}; END$$;
                        CREATE TRIGGER meddle {} ON {} FOR EACH ROW EXECUTE FUNCTION meddle();)",
      body, when, table);
}

std::vector<Hazard> hazards_on_rows() {
  using enum Expected;
  const std::string newer = "UPDATE t SET v = 'Newer' WHERE id = 1";
  const std::string is_newer = "SELECT v = 'Newer' FROM t WHERE id = 1";
  return {
      {"Nothing", any_change, made},
      {"TriggerHoldsBack", any_change, refused,
       trigger("BEFORE INSERT OR UPDATE OR DELETE", "RETURN NULL")},
      {"TriggerKeepsOldRow", updates | marks, refused, trigger("BEFORE UPDATE", "RETURN OLD")},
      {"TriggerAlters", inserts | updates, refused,
       trigger("BEFORE INSERT OR UPDATE", "NEW.v := upper(NEW.v); RETURN NEW"), "SELECT true",
       exact},
      {"TriggerAltersAfterwards", inserts | updates, refused,
       trigger(
           "AFTER INSERT OR UPDATE",
           "IF NEW.v = 'Ulm' THEN UPDATE t SET v = 'Bonn' WHERE v = 'Ulm'; END IF; RETURN NULL"),
       "SELECT true", exact},
      {"DeferredTriggerRaises", any_change, refused,
       R"(CREATE FUNCTION object() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE 'no'; END$$;
          CREATE CONSTRAINT TRIGGER object AFTER INSERT OR UPDATE OR DELETE ON t
            INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION object())"},
      {"GuardDiverts", inserts | updates, refused,
       "SELECT rinse.add_rule('t', 'no', $$v <> 'Ulm'$$), rinse.guard('t')"},
      {"PolicyAllowsOnlyReading", any_change, refused,
       R"(ALTER TABLE t ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
          CREATE POLICY reading ON t FOR SELECT USING (true))"},
      {"NewerValue", replays, refused, newer, is_newer},
      {"NewerValueMeanwhile", replays, either, "", is_newer, 0, newer},
      {"NewerValueUnseen", replays, either, "", is_newer, 0, newer, "REPEATABLE READ"},
  };
}

std::vector<Hazard> hazards_on_children() {
  using enum Expected;
  constexpr unsigned takes_key = updates | deletes;
  const auto by_key = [](std::string_view actions) {
    return fmt::format(
        "ALTER TABLE t ADD UNIQUE (v); CREATE TABLE child (v text REFERENCES t (v) {});", actions);
  };
  const std::string destroying = by_key("ON DELETE CASCADE ON UPDATE SET NULL");
  const std::string cascading = by_key("ON DELETE CASCADE ON UPDATE CASCADE");
  const std::string by_rule =
      "CREATE TABLE child (v text); SELECT rinse.add_rule('child', 'known', '(v) REFERENCES t "
      "(v)');";
  const std::string born = "INSERT INTO child VALUES (' Ulm');";
  const std::string has_parent = "SELECT count(*) = 1 FROM child JOIN t USING (v)";
  const std::string by_copy = R"(; ALTER TABLE t ADD UNIQUE (copy);
    CREATE TABLE child (copy text REFERENCES t (copy) ON UPDATE SET NULL);)" +
                              born;
  const std::string has_copy = "SELECT count(*) = 1 FROM child JOIN t USING (copy)";
  return {
      {"ChildWithAction", takes_key, either, destroying + born, has_parent},
      {"ChildThatCascades", takes_key, either, cascading + born, has_parent},
      {"ChildHeldBack", takes_key, refused,
       cascading + born + trigger("BEFORE UPDATE", "RETURN NULL", "child"), has_parent},
      {"ChildByRule", takes_key, either, by_rule + born, has_parent},
      {"GrandchildByRule", takes_key, refused,
       cascading + born + R"(CREATE TABLE grandchild AS TABLE child;
         SELECT rinse.add_rule('grandchild', 'known', '(v) REFERENCES child (v)'))",
       "SELECT count(*) = 1 FROM grandchild JOIN child USING (v)"},
      {"HiddenChild", takes_key, refused,
       destroying + born + "ALTER TABLE child ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY",
       has_parent},
      {"ChildMeanwhile", takes_key, either, destroying, has_parent, 0, born},
      {"ChildByRuleMeanwhile", takes_key, either, by_rule, has_parent, 0, born},
      {"ChildUnseen", takes_key, either, destroying, has_parent, 0, born, "REPEATABLE READ"},
      {"ChildOfGeneratedKey", updates, refused,
       "ALTER TABLE t ADD copy text GENERATED ALWAYS AS (v) STORED" + by_copy, has_copy},
      {"ChildOfKeyFromTrigger", updates, refused,
       "ALTER TABLE t ADD copy text;" + trigger("BEFORE UPDATE", "NEW.copy := NEW.v; RETURN NEW") +
           "UPDATE t SET copy = v" + by_copy,
       has_copy},
  };
}

std::vector<Hazard> hazards_around() {
  using enum Expected;
  const auto shaped = [](const char* name, const std::string& table) {
    return Hazard{.name = name, .one_of = any_change, .expected = made, .table = table};
  };
  const std::string partitioned = R"(
    CREATE TABLE t (id int, name text, v text) PARTITION BY LIST (v);
    CREATE TABLE spaced PARTITION OF t (UNIQUE (id)) FOR VALUES IN (' Ulm');
    CREATE TABLE rest (v text, name text, id int); ALTER TABLE t ATTACH PARTITION rest DEFAULT)";
  return {
      shaped("Partitions", partitioned),
      shaped("OddColumns", R"(
        CREATE DOMAIN place AS varchar(9) COLLATE "POSIX" CHECK (VALUE <> '');
        CREATE TABLE t (gone int, id int GENERATED BY DEFAULT AS IDENTITY, name text, v place,
                        "a ""b"" {c}" json DEFAULT '[]', t int GENERATED ALWAYS AS (id + 1) STORED,
                        key text, n int, c0 int, PRIMARY KEY (id) DEFERRABLE INITIALLY DEFERRED);
        ALTER TABLE t DROP gone)"),
      {.name = "ChildOfPartition",
       .one_of = updates,
       .expected = refused,
       .setup = "CREATE TABLE child (id int REFERENCES spaced (id) ON DELETE CASCADE); INSERT INTO "
                "child VALUES (1)",
       .intact = "SELECT count(*) = 1 FROM child",
       .table = partitioned},
      {.name = "Publication",
       .one_of = any_change,
       .expected = made,
       .intact = R"(SELECT every(relreplident = 'f' OR EXISTS (
                      SELECT FROM pg_index WHERE indrelid = c.oid AND (indisprimary OR indisreplident)))
                    FROM pg_class c WHERE relkind = 'r' AND relnamespace::regnamespace::text ~ '^one')",
       .database = "CREATE PUBLICATION everything FOR ALL TABLES"},
      {.name = "HardenedPrivileges",
       .one_of = any_change,
       .expected = made,
       .database = R"(ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON FUNCTIONS FROM PUBLIC)"},
      {.name = "GenerousPrivileges",
       .one_of = any_change,
       .expected = made,
       .intact = R"(SELECT count(*) = 0 FROM pg_class WHERE relkind = 'r'
                      AND relname ~ '^t_|_exceptions$|^rinse_' AND has_table_privilege('public', oid, 'SELECT'))",
       .database = "SET ROLE {owner}; ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO PUBLIC; "
                   "RESET ROLE"},
      {.name = "SerializableNeighbour",
       .one_of = any_change,
       .expected = made,
       .isolation = "SERIALIZABLE",
       .has_neighbour = true},
  };
}

std::vector<Hazard> all_hazards() {
  std::vector<Hazard> all;
  for (const auto& some : {hazards_on_rows(), hazards_on_children(), hazards_around()}) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

void PrintTo(const Hazard& hazard, std::ostream* out) { *out << hazard.name; }

class Hazards : public testing::TestWithParam<Hazard> {
 protected:
  Hazards() {
    Session("postgres").run("CREATE ROLE " + owner_);
    admin_.emplace(database_.emplace(Database::Options{.with_extension = false}).connect());
    admin_->run(fmt::format(fmt::runtime(hazard_.database), fmt::arg("owner", owner_)));
    admin_->run(fmt::format(
        R"(CREATE EXTENSION pg_rinse; GRANT CREATE ON DATABASE {0} TO {1};
           GRANT EXECUTE ON FUNCTION rinse.load, rinse.retry, rinse.sweep, rinse.merge, rinse.purge,
             rinse.repair, rinse.undo, rinse.backflow, rinse.define_flow, rinse.run_flow,
             rinse.add_rule, rinse.drop_rule, rinse.pin, rinse.unpin, rinse.find_repairs,
             rinse.repair_groups, rinse.decide_repairs, rinse.apply_repairs, rinse.changes TO {1})",
        database_->name(), owner_));
    session_.emplace(database_->connect());
    other_.emplace(database_->connect());
  }

  ~Hazards() override {
    database_.reset();
    Session("postgres").error_code("DROP ROLE " + owner_);
  }

  void work_in(Session& session, const std::string& schema) const {
    session.run(fmt::format("SET ROLE {}; SET search_path = {}", owner_, schema));
  }

  void set_up(Session& session, const Verb& verb, const std::string& schema) const {
    work_in(session, schema);
    session.run(fmt::format(R"(
      CREATE SCHEMA {0}; CREATE FUNCTION flow() RETURNS text RETURN '{0}_flow';
      CREATE TABLE src (id int PRIMARY KEY, name text, v text);
      INSERT INTO src SELECT n, 'name ' || n, v FROM unnest(
        '{{" Ulm", Aachen, Bremen, Cottbus, Dresden, Erfurt, Fulda, Gera, Hamburg, Kiel, Leipzig,
           Mainz, Passau, Rostock, Siegen, Trier, Weimar, Zwickau}}'::text[]) WITH ORDINALITY u (v, n))",
                            schema));
    if ((verb.traits & makes_table) == 0) {
      session.run(hazard_.table.empty() ? "CREATE TABLE t (LIKE src INCLUDING ALL)"
                                        : hazard_.table);
    }
    session.run(verb.setup);
    session.run(hazard_.setup);
  }

  void start(Session& session, const Verb& verb) const {
    session.send(fmt::format(
        "BEGIN ISOLATION LEVEL {}; SELECT set_config('test.unwritten', ({})::text, false)",
        hazard_.isolation, verb.call));
  }

  // Whether the verb said that it left something unwritten.
  static bool finish(Session& session, std::string code) {
    const std::string message = PQerrorMessage(session.connection());
    const std::string at_commit = session.error_code("COMMIT");
    if (code.empty()) code = at_commit;
    if (code.empty()) return session.run("SHOW test.unwritten") != "0";
    // Any other error would be a slip in our SQL, and no refusal.
    EXPECT_TRUE(code == "42501" || code == "40001" || code == "55000" || code == "P0001" ||
                code.starts_with("23") || code.starts_with("27"))
        << code << ' ' << message;
    EXPECT_TRUE(GetParam().expected != Expected::made) << message;
    return true;
  }

  bool call(Session& session, const Verb& verb, const std::string& schema) {
    if (hazard_.has_neighbour) {
      Session& neighbour = *other_;
      set_up(neighbour, verb, schema + "_neighbour");
      start(session, verb);
      const std::string code = session.wait();
      start(neighbour, verb);
      const std::string neighbours_code = neighbour.wait();
      const bool refused = finish(session, code);
      return finish(neighbour, neighbours_code) || refused;
    }
    if (hazard_.meanwhile.empty()) {
      start(session, verb);
    } else {
      work_in(*other_, schema);
      other_->run("BEGIN; " + hazard_.meanwhile);
      start(session, verb);
      const std::string blockers =
          fmt::format("SELECT pg_blocking_pids({})", session.backend_pid());
      const std::string state =
          fmt::format("SELECT state FROM pg_stat_activity WHERE pid = {}", session.backend_pid());
      while (admin_->run(blockers) == "{}" && !admin_->run(state).starts_with("idle in"))
        usleep(2000);
      other_->run("COMMIT");
    }
    return finish(session, session.wait());
  }

  void check(const Verb& verb, const std::string& schema) {
    Session& session = *session_;
    set_up(session, verb, schema);
    admin_->run("SET search_path = " + schema);
    const char* contents = "SELECT r::text FROM t r ORDER BY 1";
    const std::string before = admin_->run(contents);
    const bool refused = call(session, verb, schema);
    const char* is_made = (verb.traits & marks) != 0 ? "SELECT bool_or(dirty) FROM t"
                          : (verb.traits & deletes) != 0
                              ? "SELECT every(v NOT IN (' Ulm', 'Newer')) FROM t"
                              : "SELECT count(*) = 1 AND every(v = 'Ulm') FROM t WHERE v ~ 'Ulm'";
    EXPECT_NE(admin_->run(is_made) == "t", refused);
    EXPECT_EQ(admin_->run(hazard_.intact), "t");
    if (hazard_.expected != Expected::either) {
      EXPECT_EQ(refused, hazard_.expected == Expected::refused);
    }
    if (refused && hazard_.meanwhile.empty()) {
      EXPECT_EQ(admin_->run(contents), before);
    }
  }

  const Hazard& hazard_ = GetParam();
  const std::string owner_ = fmt::format("regress_hazards_{}", getpid());
  std::optional<Database> database_;
  std::optional<Session> admin_;
  // These two act as the owner.
  std::optional<Session> session_;
  std::optional<Session> other_;
};

TEST_P(Hazards, MeetEveryVerb) {
  int met = 0;
  for (const Verb& verb : changing_verbs()) {
    if ((verb.traits & hazard_.one_of) == 0 || (verb.traits & hazard_.all_of) != hazard_.all_of ||
        ((verb.traits & makes_table) != 0 && !hazard_.table.empty())) {
      continue;
    }
    SCOPED_TRACE(verb.name);
    EXPECT_NO_THROW(check(verb, fmt::format("one_{}", ++met)));
  }
  EXPECT_GT(met, 0);
}

INSTANTIATE_TEST_SUITE_P(Writing, Hazards, testing::ValuesIn(all_hazards()));

}  // namespace
}  // namespace rinse::test
