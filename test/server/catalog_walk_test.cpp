// Calls every function of the extension, as the catalog lists them, with one awkward argument at a
// time. Only a result or a proper error may come back.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>
#include <sstream>

#include "server/database.h"

namespace rinse::test {
namespace {

using Texts = std::vector<std::string>;

struct Argument {
  std::string name;
  std::string type;
  bool optional;
  bool variadic;
};

struct Function {
  std::string name;
  std::string kind;
  std::vector<Argument> arguments;
};

constexpr const char* tables = R"sql(
  CREATE TABLE plain (id int PRIMARY KEY, name text, born text);
  INSERT INTO plain SELECT n, (ARRAY['Ann Lee', 'Anne Lee', 'N/A', NULL])[1 + n % 4], '2001-02-' || n
  FROM generate_series(1, 30) AS n;
  CREATE TABLE other (LIKE plain INCLUDING ALL);
  INSERT INTO other TABLE plain LIMIT 10;
  CREATE TABLE empty (LIKE plain INCLUDING ALL);
  CREATE TABLE nulls AS SELECT NULL::int AS id, NULL AS name FROM generate_series(1, 3);
  CREATE TABLE no_columns ();
  INSERT INTO no_columns DEFAULT VALUES;
  CREATE TABLE "it's ""odd"" {}%s é" (gone int, id int, "a ""b"" {0}; --" text, name json, at point,
                                      list text[], raw bytea, f float8, d date, PRIMARY KEY (id, raw));
  INSERT INTO "it's ""odd"" {}%s é" VALUES
    (1, 1, 'it''s', '{}', '(1,2)', '{NULL}', '\x00', 'NaN', 'infinity'),
    (1, 2, '', '[1]', NULL, '{{a},{b}}', '', '-Infinity', '4713-01-01 BC');
  ALTER TABLE "it's ""odd"" {}%s é" DROP gone;
  CREATE TABLE parted (LIKE plain INCLUDING ALL) PARTITION BY RANGE (id);
  CREATE TABLE part PARTITION OF parted FOR VALUES FROM (0) TO (100);
  INSERT INTO parted TABLE plain;
  CREATE VIEW seen AS TABLE plain;
  CREATE MATERIALIZED VIEW unfilled AS TABLE plain WITH NO DATA;
  CREATE TEMP TABLE brief AS TABLE plain;
  CREATE TABLE zips AS SELECT '97301' AS zip, 'Salem' AS city, 'OR' AS state;
  CREATE SEQUENCE counter;

  -- These have a past, so that the verbs which read or change one have something to work on.
  CREATE TABLE fed (id int PRIMARY KEY, name text, born date);
  SELECT rinse.add_rule('fed', 'Ann Lee', 'id > 1'), rinse.add_check('fed', 'Ann Lee', 'count(*) > 0'),
         rinse.set_drift('fed', measure => 'rows', low => 50), rinse.run_checks('{fed}');
  SELECT set_config('test.run', run_id::text, false) FROM rinse.load('plain', 'fed', '{id}');
  CREATE TABLE cleaned (LIKE plain INCLUDING ALL);
  INSERT INTO cleaned TABLE plain;
  SELECT rinse.clean('cleaned'), rinse.merge('cleaned', 'golden'), rinse.snapshot('cleaned', 'Ann Lee');
  SELECT rinse.pin('golden', 1, 'name', 'Ann'::text), rinse.add_words('Ann Lee', $$VALUES ('Ann')$$);
  SELECT rinse.define_flow('Ann Lee', 'CREATE MAPPING m FROM plain SELECT name, born::date'),
         rinse.run_flow('Ann Lee'), rinse.decide('other', '1', '2', true);
  SELECT rinse.start_review('plain'), rinse.find_repairs('plain'), rinse.find_pairs('plain'),
         rinse.find_formats('plain', 'name');
  SELECT set_config('test.verdict', run_id::text, false) FROM rinse.decide_pair('plain', '3', '4', true);
  SELECT set_config('test.suggestion', min(suggestion_id), false) FROM rinse.repair_cells('plain');
  SELECT set_config('test.model', rinse.train('plain')::text, false))sql";

// The first of each list is an ordinary value.
const std::map<std::string, Texts> values_by_type = {
    {"text",
     {"'Ann Lee'", "''", "' '", "'name'", "'\"''; {0} %s \\'", "'a.b.c.d'", "'-1e999999'",
      R"(U&'\0301\200D\FEFF\202E\+10FFFF\FDFA\0130')", "repeat('9', 20000)",
      "repeat('é (a, ', 3000)"}},
    {"text[]",
     {"'{name}'", "'{}'", "'{NULL}'", "'{{name},{id}}'", "'{name,name}'", "'{\"\"}'",
      "'[5:5]={name}'"}},
    {"integer", {"2", "0", "-1", "2147483647", "-2147483648"}},
    {"smallint", {"2", "0", "-1", "32767"}},
    {"bigint", {"2", "0", "-1", "9223372036854775807", "-9223372036854775808"}},
    {"bigint[]", {"'{1}'", "'{}'", "'{NULL}'", "'{{1},{-1}}'"}},
    {"double precision", {"0.5", "0", "1", "-1", "1e308", "5e-324", "'NaN'", "'Infinity'"}},
    {"numeric", {"0.5", "0", "-1", "1e1000", "1e-1000", "'NaN'", "'Infinity'"}},
    {"boolean", {"false", "true"}},
    {"bytea", {"'x'", "''"}},
    {"interval", {"'1 day'", "'-178000000 years'"}},
    {"timestamp with time zone", {"now()", "'-infinity'"}},
    {"jsonb", {"'{}'", "'[]'", "'null'", "'1e400'", R"('{"version": 1, "name": [null], "": {}}')"}},
    {"regclass",
     {"'plain'", "'other'", "'empty'", "'nulls'", "'no_columns'", R"('"it''s ""odd"" {}%s é"')",
      "'parted'", "'part'", "'seen'", "'unfilled'", "'brief'", "'counter'", "'plain_pkey'",
      "'pg_authid'", "'golden'", "0", "2000000000"}},
    {"regclass[]",
     {"'{plain,other}'", "'{}'", "'{NULL}'", "'{{plain},{plain}}'", "'{empty,no_columns,0}'"}},
    {"rinse.summary",
     {"(SELECT rinse.summarize(born) FROM plain)", "(SELECT rinse.summarize(name) FROM empty)",
      "(SELECT rinse.summarize(name) FROM nulls)",
      "(SELECT rinse.summarize(f) FROM unnest('{NaN,1e308,-1e308}'::float8[]) AS f)"}},
    {"rinse.reference", {"'public.plain.name'", "'public.gone'"}},
    {"rinse.role_reference", {"current_user::text", "'gone'"}},
    {"rinse.fuzzy_query", {"rinse.near('a', 1)", "ROW('a', -1, 7, 'x')"}},
    {"any",
     {"'Ann'::text", "1", "'{}'::json", "'{{1},{NULL}}'::int[]", "ROW(1, NULL::text)",
      "(SELECT p FROM plain p LIMIT 1)", "'NaN'::numeric", "'(1,2)'::point"}},
};

// Ordinary values that let a call get past its first checks: for the argument of one function, of
// one type, or of any.
const std::map<std::string, std::string> values_by_name = {
    {"column_name", "'name'"},
    {"other_column", "'name'"},
    {"name_column", "'born'"},
    {"value_column", "'name'"},
    {"other", "'other'"},
    {"key", "'id'"},
    {"key bigint", "1"},
    {"key_a", "'1'"},
    {"key_b", "'2'"},
    {"entity_id", "1"},
    {"kind", "'email'"},
    {"language", "'english'"},
    {"format", "'Aaa Aaa'"},
    {"kept_format_values.style", "'exact'"},
    {"definition", "'id > 3'"},
    {"measure", "'edits'"},
    {"status", "'violates'"},
    {"query", "'SELECT id::text, name FROM plain'"},
    {"target text", "'made'"},
    {"target regclass", "'fed'"},
    {"run_id", "current_setting('test.run')"},
    {"model", "current_setting('test.model')"},
    {"step_table", R"('"Ann Lee".m')"},
    {"program", "'CREATE MAPPING m FROM plain SELECT name'"},
    {"convention", "'DMY'"},
    {"from_unit", "'kg'"},
    {"to_unit", "'g'"},
    {"zips", "'zips'"},
    {"part text", "'given_name'"},
    {"parts text[]", "'{given_name,family_name}'"},
    {"record", R"('{"name": "Ann Lee"}')"},
    {"cells record", "ROW(1, 'a'::text)"},
    {"row", "(SELECT p FROM plain p LIMIT 1)"},
    {"clean_changes.source", "'cleaned'"},
    {"clean_review.source", "'cleaned'"},
    {"clean_changes.target", "'cleaned_clean'"},
    {"clean_review.target", "'cleaned_clean'"},
    {"compare.source", "'cleaned'"},
    {"evaluate.source", "'other'"},
    {"evaluate.other", "'plain'"},
    {"contradictions.target", "'golden'"},
    {"lineage.target", "'golden'"},
    {"lookup.target", "'golden'"},
    {"pin.target", "'golden'"},
    {"unpin.target", "'golden'"},
    {"correct.key", "'1'"},
    {"impact.key", "'1'"},
    {"trace.key", "'1'"},
    {"read_as.value", "'12'"},
    {"read_as.type", "NULL::int"},
    {"set_drift.measure", "'filled'"},
    {"standardize.kind", "'country'"},
    {"role", "current_user"},
    {"take_back.run_id", "current_setting('test.verdict')"},
    {"suggestion_id", "current_setting('test.suggestion')"},
    {"exception_id", "1"},
    {"exceptions_table", R"('"Ann Lee".m_exceptions')"},
    {"row_id", "30"},
    {"match_keys.model", "rinse.train('plain', '{name}')"},
    {"group_id", "1"},
    {"cluster_of.key", "'1'"},
    {"take_out.key", "'3'"},
    {"golden_members.target", "'golden'"},
    {"golden_records.target", "'golden'"},
    {"whole.value", "1"}};

// No call of these succeeds here. All others must get as far as a result at least once.
const std::set<std::string> refusing = {"add_arguments", "admit", "fail", "keep_references",
                                        "run_flow_stepwise"};

Texts values_for(const Function& function, const Argument& argument) {
  const bool polymorphic =
      argument.type.starts_with("any") || argument.type == "\"any\"" || argument.type == "record";
  const auto known = values_by_type.find(polymorphic ? "any" : argument.type);
  Texts values = known != values_by_type.end() ? known->second : Texts();
  for (const std::string& key :
       {function.name + '.' + argument.name, argument.name + ' ' + argument.type, argument.name}) {
    if (!values_by_name.contains(key)) continue;
    values.insert(values.begin(), values_by_name.at(key));
    break;
  }
  values.emplace_back(polymorphic ? "NULL::text" : "NULL");
  if (polymorphic) return values;
  for (std::string& value : values) value = fmt::format("({})::{}", value, argument.type);
  return values;
}

std::vector<Function> functions_of(Session& session, int part, int parts) {
  std::istringstream rows(session.run(fmt::format(R"(
    SELECT oid, proname, prokind, coalesce(proargnames[place], ''), format_type(type, NULL),
           place > pronargs - pronargdefaults, place = pronargs AND provariadic <> 0
    FROM pg_proc, unnest(proargtypes::oid[]) WITH ORDINALITY AS a (type, place)
    WHERE pronamespace = 'rinse'::regnamespace AND abs(hashtext(proname)) % {} = {}
      AND NOT proargtypes::regtype[] && '{{internal,cstring}}'
    ORDER BY proname, oid, place)",
                                                  parts, part)));
  std::vector<Function> functions;
  std::string last_oid;
  for (std::string row; std::getline(rows, row);) {
    std::istringstream line(row);
    Texts fields(7);
    for (std::string& field : fields) std::getline(line, field, '|');
    if (std::exchange(last_oid, fields[0]) != fields[0])
      functions.push_back({fields[1], fields[2], {}});
    functions.back().arguments.push_back(
        {fields[3], fields[4], fields[5] == "t", fields[6] == "t"});
  }
  return functions;
}

// The other required arguments are ordinary, and the other optional ones left out.
std::string call_with(const Function& function, const Argument& chosen, const std::string& value) {
  Texts arguments;
  for (const Argument& argument : function.arguments) {
    if (argument.optional && &argument != &chosen) continue;
    arguments.push_back(
        fmt::format("{}{}{}", argument.variadic && argument.type != "\"any\"" ? "VARIADIC " : "",
                    argument.optional ? fmt::format("\"{}\" => ", argument.name) : "",
                    &argument == &chosen ? value : values_for(function, argument).front()));
  }
  const std::string call = fmt::format("rinse.{}({})", function.name, fmt::join(arguments, ", "));
  if (function.kind == "p") return "CALL " + call;
  if (function.kind == "a") return fmt::format("SELECT {} FROM generate_series(1, 3)", call);
  return fmt::format("SELECT {} LIMIT 1000", call);
}

class CatalogWalk : public testing::TestWithParam<int> {};

TEST_P(CatalogWalk, NoCallCrashesOrFailsInternally) {
  const Database database;
  Session session = database.connect();
  const std::string role = "regress_" + database.name();
  session.run(
      fmt::format("CREATE ROLE {0}; GRANT CREATE ON SCHEMA public TO {0};"
                  "GRANT CREATE ON DATABASE {1} TO {0}; SET ROLE {0};"
                  "SET statement_timeout = '20s'; SET jit = off",
                  role, database.name()));
  session.run(tables);

  const std::vector<Function> functions = functions_of(session, GetParam(), 4);
  EXPECT_FALSE(functions.empty());
  for (const Function& function : functions) {
    bool succeeded = false;
    for (const Argument& argument : function.arguments) {
      for (const std::string& value : values_for(function, argument)) {
        const std::string call = call_with(function, argument, value);
        const std::string code = session.error_code("BEGIN; " + call);
        const std::string message = PQerrorMessage(session.connection());
        ASSERT_EQ(PQstatus(session.connection()), CONNECTION_OK) << call;
        // Nor may it hang, or find a fault in the SQL that it wrote itself.
        const bool own_syntax = code == "42601" && argument.type.starts_with("regclass");
        EXPECT_FALSE(code.starts_with("XX") || code == "57014" || own_syntax)
            << call << '\n'
            << message.substr(0, 500);
        session.run("ROLLBACK");
        succeeded |= code.empty() && !value.starts_with("(NULL)") && value != "NULL::text";
      }
    }
    EXPECT_TRUE(succeeded || refusing.contains(function.name))
        << function.name << " needs ordinary values in values_by_name";
  }
  session.run(fmt::format("RESET ROLE; DISCARD TEMP; DROP OWNED BY {0}; DROP ROLE {0}", role));
}

INSTANTIATE_TEST_SUITE_P(Quarter, CatalogWalk, testing::Range(0, 4));

}  // namespace
}  // namespace rinse::test
