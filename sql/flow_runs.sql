-- Running a flow again and again.
\pset footer off
CREATE ROLE regress_flow_runs_owner;
CREATE ROLE regress_flow_runs_member IN ROLE regress_flow_runs_owner;
CREATE ROLE regress_flow_runs_other;
SELECT format('GRANT CREATE ON DATABASE %I TO regress_flow_runs_owner, regress_flow_runs_other',
              current_database()) AS grant \gset
:grant;
SET ROLE regress_flow_runs_owner;
CREATE SCHEMA flow_runs;
SET search_path TO flow_runs, rinse;
CREATE FUNCTION run(flow text) RETURNS text LANGUAGE sql AS
  $$ SELECT string_agg(format('%s %s (%s)', step, status, rows_out), ', ') FROM run_flow(flow) $$;

CREATE TABLE raw (code text PRIMARY KEY, name text, age text);
INSERT INTO raw VALUES ('m', ' ann ', '30'), ('p', 'Ann', '31'), ('r', 'bob', 'old'), ('t', 'Cy', '7');
CREATE TABLE kept (name text PRIMARY KEY, age int CHECK (age > 10));
CREATE FUNCTION neat(name text) RETURNS text IMMUTABLE RETURN initcap(tidy(name));
SELECT define_flow('f_night', $$
  CREATE MAPPING typed FROM raw SELECT neat(name) AS name, age::int;
  CREATE CLUSTERING groups FROM typed BY same(name);
  CREATE MERGING persons FROM groups SELECT min(name) AS name, max(age) AS age;
  CREATE QUERY who AS SELECT current_user::text, count(*) FROM persons;
  PUBLISH persons AS raw_clean;
  LOAD persons INTO kept IN FULL;
$$);

-- A sample has its own schema, and hands nothing on.
SELECT step, rows_out + exceptions AS rows, status FROM run_flow('f_night', sample => 2) WHERE step !~ 'groups|persons';
SELECT to_regclass('f_night_sample.persons'), to_regclass('f_night.persons'), to_regclass('raw_clean');

-- Steps are skipped while their text, functions and inputs stay the same.
SELECT run('f_night');
CREATE VIEW adults AS SELECT name, age FROM f_night.persons WHERE age >= 18;
SELECT run('f_night');
UPDATE raw SET name = 'cy' WHERE code = 't';
SELECT run('f_night');
CREATE OR REPLACE FUNCTION neat(name text) RETURNS text IMMUTABLE RETURN upper(tidy(name));
SELECT run('f_night');
SELECT DISTINCT status FROM run_flow('f_night', rerun => true);
TABLE adults;
TABLE kept;

-- Corrections outlast new rows, also those that sort first or join the cluster.
SELECT correct('raw_clean', row_id, 'age', '32') FROM raw_clean WHERE name = 'ANN';
SELECT correct('f_night.typed', row_id, 'age', NULL) FROM f_night.typed WHERE name = 'CY';
SELECT correct('f_night.typed_exceptions', row_id, 'age', '80') FROM f_night.typed_exceptions;
SELECT * FROM f_night.persons ORDER BY 1;
INSERT INTO raw VALUES ('a', 'Al', '50'), ('b', 'ANN', '31');
DELETE FROM raw WHERE code = 'p';
SELECT run('f_night');
SELECT * FROM raw_clean ORDER BY 1;
SELECT depth, step, key, record FROM trace('raw_clean', 1);
SELECT depth, step, key FROM impact('raw', 'r');
SELECT correct('f_night.persons', 1, 'name', 'Withdrawn');
DELETE FROM f_night.rinse_corrections WHERE value = 'Withdrawn';
SELECT run('f_night');
SELECT name FROM f_night.persons WHERE row_id = 1;
SELECT correct('f_night.typed', 1, 'age', 'young');
SELECT correct('f_night.typed', 99, 'age', '1');
SELECT correct('f_night.typed', 1, 'row_id', '2');
SELECT * FROM trace('raw', 'a');

-- Backflow.
SELECT * FROM backflow('f_night', 'raw');
SELECT * FROM backflow('f_night', 'raw', step => 'typed', columns => '{age}');
UPDATE raw SET age = '51' WHERE code = 'a';
SELECT * FROM backflow('f_night', 'raw', dry_run => false);
SELECT run('f_night');
SELECT max(run_id) AS run FROM backflow('f_night', 'raw', dry_run => false) \gset
SELECT * FROM raw ORDER BY 1;
SELECT count(*) FROM backflow('f_night', 'raw', dry_run => false);
SELECT cells_restored FROM undo(:run);
SELECT * FROM raw ORDER BY 1;

-- It runs as its owner, for that role's members only.
SET ROLE regress_flow_runs_member;
SELECT count(*) FROM run_flow('f_night');
SELECT "current_user" FROM f_night.who;
GRANT USAGE ON SCHEMA f_night, flow_runs TO PUBLIC;
GRANT ALL ON ALL TABLES IN SCHEMA f_night TO regress_flow_runs_other;
SET ROLE regress_flow_runs_other;
SELECT run_flow('f_night');
SELECT define_flow('f_night', 'CREATE QUERY q AS SELECT 1');
SELECT drop_flow('f_night');
SELECT correct('f_night.persons', 1, 'age', '1');
SELECT count(*) FROM flows;
\set VERBOSITY sqlstate
UPDATE f_night.rinse_flow SET program_digest = '0';
\set VERBOSITY default
INSERT INTO f_night.rinse_tables VALUES ('flow_runs', 'kept', 'flow_runs.kept');
SELECT define_flow('f_theirs', 'CREATE QUERY q AS SELECT 1');
SET ROLE regress_flow_runs_owner;
SELECT define_flow('f_bad', 'CREATE FLOW f AS f_theirs');
SELECT define_flow('f_theirs_too', $$CREATE QUERY q AS SELECT set_config('role', 'none', false)$$);
SELECT run('f_theirs_too');

-- A new program changes the tables' columns, and drops the tables that it no longer makes.
SELECT define_flow('f_night', $$
  CREATE MAPPING persons FROM raw SELECT name, length(age) AS age, code;
$$);
SELECT run('f_night');
SELECT flow, step, kind, inputs, step_table, exceptions_table, rows_out FROM flow_steps WHERE flow = 'f_night';
SELECT to_regclass('f_night.groups'), to_regclass('raw_clean'), count(*) FROM adults;

-- Failures.
CREATE TABLE trouble (step text, error text);
CREATE FUNCTION tell(flow text, step text, error text) RETURNS void LANGUAGE sql AS
  'INSERT INTO trouble VALUES (step, error)';
CREATE TABLE divisor AS SELECT 1 AS n;
CREATE SEQUENCE tries;
SELECT define_flow('f_fail', $$
  CREATE QUERY slow AS SELECT random() AS r;
  CREATE QUERY flaky AS SELECT 1 / (nextval('tries') % 3 / 2) AS n ON FAILURE RETRY 2;
  CREATE QUERY optional AS SELECT 1 / n AS n FROM divisor ON FAILURE CONTINUE;
  CREATE MAPPING ages FROM raw SELECT age::int MAX EXCEPTIONS 20 PERCENT ON FAILURE CALL tell;
$$);
SELECT run('f_fail');
CREATE TABLE first_r AS TABLE f_fail.slow;
UPDATE divisor SET n = 0;
UPDATE raw SET age = '?' WHERE code = 't';
CALL run_flow_stepwise('f_fail');
SELECT count(*) AS still_published FROM f_fail.slow JOIN first_r USING (r);
SELECT step FROM trouble;
UPDATE raw SET age = '7' WHERE code = 't';
CALL run_flow_stepwise('f_fail');
SELECT count(*) AS still_published FROM f_fail.slow JOIN first_r USING (r);
SELECT dense_rank() OVER (ORDER BY run_id) AS run, run_status, step, status, rows_out, exceptions
FROM flow_runs WHERE flow = 'f_fail' ORDER BY run_id, started_at OFFSET 4;
BEGIN;
CALL run_flow_stepwise('f_fail');
ROLLBACK;
SELECT count(*) AS locks FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'object';
SELECT define_flow('f_fail', 'CREATE MAPPING m FROM raw KEY (age)');
UPDATE raw SET age = '7';
SELECT run('f_fail');

-- drop_flow drops only what the flow made.
CREATE TABLE f_night.mine (n int);
SELECT drop_flow('f_night');
SELECT drop_flow('f_night', cascade => true);
SELECT nspname, relname FROM pg_namespace n LEFT JOIN pg_class c ON relnamespace = n.oid
WHERE nspname ~ 'f_night|^rinse_';

RESET ROLE;
SET client_min_messages = warning;
DROP OWNED BY regress_flow_runs_owner, regress_flow_runs_member, regress_flow_runs_other CASCADE;
DROP ROLE regress_flow_runs_owner, regress_flow_runs_member, regress_flow_runs_other;
