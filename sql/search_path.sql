-- No operator, function or temporary object that others have made catches our own SQL.
SET client_min_messages = warning;
CREATE SCHEMA trap;
CREATE SCHEMA shop;
SET search_path = shop;
CREATE TABLE raw (id int PRIMARY KEY, code varchar UNIQUE, name text, email text, amount text);
INSERT INTO raw VALUES (1, 'a', 'Anna Lindqvist', 'anna@example.com', '5'),
  (2, 'b', 'Anna Lindqvist', 'anna@example.com', '5'), (3, 'c', 'Omar Haddad', 'omar@example.org', 'x');
CREATE TABLE stock (id int PRIMARY KEY, amount text);
INSERT INTO stock SELECT n, CASE n WHEN 7 THEN 'N/A' ELSE (n * 3)::text END FROM generate_series(1, 30) n;
CREATE TABLE visit (id int PRIMARY KEY, person int REFERENCES raw, UNIQUE (id, person));
INSERT INTO visit VALUES (1, 1), (2, 2);
CREATE TABLE customer (id int PRIMARY KEY, name text, amount int, dirty boolean);
SELECT FROM rinse.add_rule('customer', 'once', 'UNIQUE (name)') a,
  rinse.add_rule('customer', 'known', '(id) REFERENCES raw') b,
  rinse.add_rule('customer', 'small', 'amount < 9') c,
  rinse.define_flow('trapped', 'CREATE MAPPING typed FROM raw SELECT upper(name) AS name, amount::int;') d;
-- A user's trigger still finds its names by the session's path.
CREATE TABLE noted (id int);
CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO noted VALUES (NEW.id); RETURN NEW; END';
CREATE TRIGGER note BEFORE UPDATE ON stock FOR EACH ROW EXECUTE FUNCTION note();

DO $$
DECLARE
  twin record;
  body text := 'LANGUAGE plpgsql AS ''BEGIN RAISE ''''caught''''; END''';
  common regtype[] := '{text, name, int4, int8, oid, tid, jsonb, "char"}';
BEGIN
  FOR twin IN SELECT oid, oprname, oprleft::regtype, oprright::regtype, oprresult::regtype
              FROM pg_operator WHERE oprleft = ANY (common) AND oprright = ANY (common)
              UNION ALL VALUES (0, '='::name, 'varchar'::regtype, 'varchar'::regtype, 'bool'::regtype)
  LOOP
    EXECUTE format('CREATE FUNCTION trap.f%1$s(%3$s, %4$s) RETURNS %5$s %6$s;
                    CREATE OPERATOR trap.%2$s (LEFTARG = %3$s, RIGHTARG = %4$s, FUNCTION = trap.f%1$s)',
                   twin.oid, twin.oprname, twin.oprleft, twin.oprright, twin.oprresult, body);
  END LOOP;
  FOR twin IN SELECT unnest('{"unnest(text[])", "left(text, int)", "length(text)", "count(text)",
                              "to_regclass(text)", "array_to_string(text[], text)"}'::text[]) AS f
  LOOP
    EXECUTE format('CREATE FUNCTION trap.%s RETURNS text %s', twin.f, body);
  END LOOP;
END $$;
CREATE TEMP TABLE pg_class ();
CREATE TEMP TABLE pg_attribute ();
CREATE TEMP TABLE pg_constraint ();
CREATE TEMP TABLE pg_trigger ();
CREATE TEMP TABLE pg_index ();
CREATE TEMP TABLE text ();
SET search_path = trap, pg_catalog, shop;
SELECT 1 = 1;

SELECT count(*) FROM rinse.profile('raw');
SELECT row_count FROM rinse.snapshot('raw', 'first');
SELECT count(*) FROM rinse.compare('raw', 'first');
SELECT changed FROM rinse.set_replacement('raw', 'amount', 'y', '1');
SELECT count(*) FROM rinse.replacements('raw', 'amount');
SELECT rinse.guard('customer');
SELECT inserted, rejected FROM rinse.load('raw', 'customer', upsert_on => '{id}');
INSERT INTO customer VALUES (9, 'Mei Chen', 9);
UPDATE customer_exceptions SET amount = '2';
SELECT resolved FROM rinse.retry('customer');
SELECT failed FROM rinse.sweep('customer', 'dirty');
SELECT count(*) FROM rinse.validate('customer');
SELECT count(*) FROM rinse.exceptions('customer');
SELECT count(*) FROM rinse.exception_counts('customer');
SELECT dismissed FROM rinse.dismiss('customer', '{2}');
ALTER TABLE customer RENAME amount TO total;
SELECT changed FROM rinse.decide('raw', 'a', 'b', true, key => 'code');
SELECT created FROM rinse.merge('raw', 'shop.golden');
SELECT unchanged FROM rinse.merge('raw', 'shop.golden');
SELECT count(*) FROM rinse.lineage('golden', 1);
SELECT count(*) FROM rinse.contradictions('golden');
SELECT count(*) FROM rinse.run_flow('trapped');
SELECT count(*) FROM rinse.trace('trapped.typed', 1);
SELECT count(*) FROM rinse.backflow('trapped', 'raw');
SELECT count(*) FROM rinse.flow_report('trapped');
SELECT count(*) FROM rinse.report('stock');
SELECT p.deleted, p.repointed, u.rows_restored FROM rinse.purge('raw') p, rinse.undo(p.run_id) u;
SELECT run_id AS repaired FROM rinse.repair('stock') \gset
SELECT key, old_value FROM rinse.changes(:repaired);
SELECT cells_restored FROM rinse.undo(:repaired);
TABLE noted;
DROP TABLE golden;

RESET search_path;
DISCARD TEMP;
SELECT rinse.drop_flow('trapped');
DROP SCHEMA trap, shop CASCADE;
