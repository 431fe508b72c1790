-- What holds between roles. Ann owns the tables, and Bob may use some of them.
CREATE ROLE regress_roles_ann;
CREATE ROLE regress_roles_bob;
CREATE ROLE regress_roles_boss SUPERUSER;
CREATE SCHEMA ann AUTHORIZATION regress_roles_ann;
GRANT USAGE, CREATE ON SCHEMA ann TO regress_roles_bob;
SELECT current_database() AS db, datdba::regrole AS db_owner FROM pg_database
WHERE datname = current_database() \gset
GRANT CREATE ON DATABASE :"db" TO regress_roles_ann;
SET search_path = ann;
SET client_min_messages = warning;

SET ROLE regress_roles_ann;
CREATE TABLE staff (id int PRIMARY KEY, name text, pay text);
INSERT INTO staff VALUES (1, 'Anna Lindqvist', 'secret'), (2, 'Anna Lindqvist', 'secret'),
                         (3, 'Omar Haddad', 'secret too'), (4, 'Mei Chen', 'secret too');
ALTER TABLE staff ENABLE ROW LEVEL SECURITY;
CREATE POLICY last_two ON staff USING (id > 2);
GRANT SELECT (id, name), INSERT ON staff TO regress_roles_bob;
SELECT FROM rinse.add_rule('staff', 'name', $$name ~ '^O'$$) a, rinse.snapshot('staff', 'first') b,
  rinse.set_replacement('staff', 'pay', 'secret', '1') c, rinse.merge('staff', 'golden') d,
  rinse.sweep('staff') e, rinse.add_words('regress_roles', $$VALUES ('secret')$$) f,
  rinse.decide('staff', '1', '2', true) g;
SELECT run_id AS purged FROM rinse.purge('staff') \gset

-- Bob sees two columns of two rows, whatever he calls.
SET ROLE regress_roles_bob;
CREATE FUNCTION seen(call text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  result text;
BEGIN
  EXECUTE format('SELECT string_agg(r::text, '' '') FROM rinse.%s r', call) INTO result;
  RETURN CASE WHEN result ~ 'secret|Anna' THEN result WHEN result IS NULL THEN 'nothing' ELSE 'only his own' END;
EXCEPTION WHEN insufficient_privilege OR undefined_object THEN
  RETURN SQLERRM;
END $$;
SELECT call, seen(call) FROM unnest(ARRAY[
  $$profile('staff')$$, $$profile('staff', '{name}')$$, $$compare('staff', 'first')$$,
  $$formats('staff', 'pay')$$, $$formats('staff', 'name')$$, $$replacements('staff', 'pay')$$,
  $$invalid_values('staff', 'pay')$$, $$validate('staff')$$, $$violations('staff')$$,
  $$exceptions('staff')$$, $$exception_counts('staff')$$, $$train('staff')$$,
  $$train('staff', '{name}')$$, $$review('staff', columns => '{name}')$$, $$problems('staff')$$,
  $$suggest_flow('staff')$$, $$report('staff')$$, $$lineage('golden', 1)$$,
  $$contradictions('golden')$$, $$translate_words('a', 'regress_roles')$$, 'recorded_verdicts',
  'runs']) call;
SELECT seen('changes(' || :purged || ')');

-- Nor through what is kept of deliveries, checks, pins, decisions and cleanings.
SET ROLE regress_roles_ann;
CREATE TABLE wage (id int PRIMARY KEY, name text, pay text);
INSERT INTO wage SELECT n, 'Anna ' || n, CASE n WHEN 1 THEN ' secret' ELSE 'secret' END FROM generate_series(1, 40) n;
CREATE TABLE paid (LIKE wage INCLUDING ALL);
GRANT SELECT (id), INSERT ON wage, paid TO regress_roles_bob;
CREATE VIEW offer AS SELECT 1 AS id, 'Ola' AS name, 'open' AS pay;
GRANT SELECT ON offer TO regress_roles_bob;
SELECT run_id AS loaded FROM rinse.load('wage', 'paid', file => 'secret.csv') \gset
SELECT FROM rinse.stop_delivery('offer', 'paid', 'secret.csv', reason => 'secret') a,
  rinse.add_check('paid', 'top', $$max(pay) = 'x'$$) b, rinse.run_checks('{paid}') c,
  rinse.pin('golden', 1, 'pay', 'secret pin'::text) d, rinse.accept_repairs('wage') e,
  rinse.set_column('wage', 'pay', missing => '{secret gap}') f, (SELECT count(*) FROM rinse.clean('wage')) g;
SET ROLE regress_roles_bob;
SELECT call, seen(call) FROM unnest(ARRAY[
  $$describe('wage')$$, $$describe_table('wage')$$, $$suggest_repairs('wage')$$, $$clean_changes('wage')$$,
  $$clean_review('wage')$$, $$lookup('golden', '{"name": "Anna Lindqvist"}')$$, $$evaluate('staff')$$,
  $$verdicts_of('staff')$$, $$deliveries('paid')$$, $$drift('offer', 'paid')$$, $$drift_history('paid')$$,
  $$run_checks('{paid}')$$, $$check_history('paid')$$, $$checks_of('paid')$$, 'checks', 'runs']) call;
SELECT seen('changes(' || :loaded || ')') AS changes, seen('undo(' || :loaded || ')') AS undo;
-- And he changes none of it.
SELECT call, seen(call) FROM unnest(ARRAY[
  $$set_column('wage', 'id', 'code')$$, $$set_table('wage', 'events')$$, $$accept_repairs('wage')$$,
  $$reject_repairs('wage')$$, $$pin('golden', 1, 'pay', 'x'::text)$$, $$unpin('golden', 1, 'pay')$$,
  $$drop_check('paid', 'top')$$, $$accept_drift('paid')$$, $$set_drift('paid', mute => true)$$,
  $$load('offer', 'paid', '{id}', missing => 'delete', max_deleted_share => 1)$$]) call;
-- The repository, which the database's owner can read, holds none of those values.
RESET ROLE;
SELECT relname FROM pg_class
WHERE relnamespace = 'rinse'::regnamespace AND relkind = 'r' AND relname !~ '^dictionary'
  AND table_to_xml(oid, true, true, '')::text ~ 'secret|Anna';
SET ROLE regress_roles_ann;
SELECT FROM rinse.cleaned('wage'), rinse.drop_flow(flow);

-- A constraint on the exception table does not show him the row either.
SET ROLE regress_roles_ann;
ALTER TABLE staff ALTER pay SET DEFAULT 'secret';
SELECT rinse.guard('staff');
ALTER TABLE staff_exceptions ADD CHECK (id <> '9');
SET ROLE regress_roles_bob;
INSERT INTO staff (id, name) VALUES (9, 'x');

-- A rule runs as its table's owner, whatever a superuser does.
SET ROLE regress_roles_ann;
CREATE FUNCTION is_ann(int) RETURNS boolean IMMUTABLE LANGUAGE plpgsql AS $$
BEGIN
  ASSERT current_user = 'regress_roles_ann', 'runs as ' || current_user;
  RETURN $1 > 0;
END $$;
CREATE TABLE ledger (n int, dirty boolean) PARTITION BY LIST (n);
CREATE TABLE ledger_rest PARTITION OF ledger DEFAULT;
SELECT rinse.add_rule('ledger', 'ann', 'is_ann(1) AND is_ann(n)'), rinse.guard('ledger');
SET ROLE regress_roles_boss;
CREATE VIEW entries AS SELECT unnest('{2, 0}'::int[]) AS n;
INSERT INTO ledger VALUES (1), (0);
SELECT inserted, rejected FROM rinse.load('entries', 'ledger');
SELECT retried FROM rinse.retry('ledger', all_rows => true);
SELECT rows_read FROM rinse.sweep('ledger', 'dirty');
SELECT rule, failed FROM rinse.validate('ledger');

-- Ann's code does not come to run as another role with a copy, a partition or a gift.
CREATE TABLE copied (LIKE ledger INCLUDING ALL);
CREATE TABLE ledger_seven PARTITION OF ledger FOR VALUES IN (7);
SET ROLE regress_roles_ann;
SELECT * FROM rinse.validate('copied');
INSERT INTO ledger VALUES (7);
CREATE TRIGGER mine BEFORE UPDATE ON ledger_exceptions
  FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
SET ROLE regress_roles_boss;
SELECT * FROM rinse.validate('copied');
SELECT * FROM rinse.validate('ledger_seven');
RESET client_min_messages;
ALTER TABLE ledger OWNER TO regress_roles_bob;
INSERT INTO ledger VALUES (3);
GRANT regress_roles_bob TO regress_roles_ann;
SELECT failed FROM rinse.validate('ledger');
REVOKE regress_roles_bob FROM regress_roles_ann;

-- So a rule itself only computes, and uses no other role's domain.
SET ROLE regress_roles_bob;
CREATE DOMAIN bobs AS int CHECK (VALUE > 0);
SET ROLE regress_roles_ann;
SELECT rinse.add_rule('staff', 'r', $$query_to_xml(name, true, true, '') IS NOT NULL$$);
SELECT rinse.add_rule('staff', 'r', 'id::bobs > 0');
SELECT rinse.add_rule('staff', 'r', $$rinse.try_cast(pay, NULL::date) < clock_timestamp() AND to_char(now(), 'Y') > ''$$);
SET client_min_messages = warning;

-- Runs follow their role and their table, and a table's owner sees those of others.
SET ROLE regress_roles_bob;
CREATE TEMP TABLE hired AS SELECT 5 AS id, 'Ola Roy' AS name;
SELECT inserted FROM rinse.load('hired', 'staff');
RESET ROLE;
ALTER ROLE regress_roles_bob RENAME TO regress_roles_rob;
CREATE ROLE regress_roles_bob;
ALTER TABLE staff RENAME TO people;
SET ROLE regress_roles_bob;
SELECT count(*) FROM rinse.runs;
SET ROLE regress_roles_rob;
SELECT verb, target, target_table, run_by FROM rinse.runs WHERE target = 'ann.staff';
SET ROLE regress_roles_ann;
SELECT measure, after FROM rinse.compare('people', 'first') WHERE measure = 'load_rows';

-- A flow's error may quote a value, so the database's owner does not get it with the run.
SELECT rinse.define_flow('regress_roles', $$
  CREATE QUERY q AS SELECT pay::int FROM people WHERE id = 3;$$);
CALL rinse.run_flow_stepwise('regress_roles');
SELECT DISTINCT error ~ 'secret' AS quotes_value FROM rinse.flow_runs WHERE flow = 'regress_roles';
RESET ROLE;
ALTER DATABASE :"db" OWNER TO regress_roles_bob;
SET ROLE regress_roles_bob;
SELECT run_status, error FROM rinse.flow_runs WHERE flow = 'regress_roles';
SELECT count(*) FROM rinse.run_store s WHERE s::text ~ 'secret';
TABLE rinse.run_errors;
RESET ROLE;
ALTER DATABASE :"db" OWNER TO :db_owner;

-- A publication of all tables hinders neither DROP TABLE nor a side table.
SET client_min_messages = error;
CREATE PUBLICATION regress_roles FOR ALL TABLES;
SELECT changed FROM rinse.mark_format('people', 'name', 'a', 'violates');
SELECT row_count FROM rinse.snapshot('people', 'first');
DROP TABLE people;
DROP PUBLICATION regress_roles;

SELECT removed FROM rinse.drop_dictionary('regress_roles');
RESET search_path;
DROP SCHEMA ann, regress_roles CASCADE;
DROP OWNED BY regress_roles_ann, regress_roles_rob, regress_roles_boss CASCADE;
DROP ROLE regress_roles_ann, regress_roles_bob, regress_roles_rob, regress_roles_boss;
