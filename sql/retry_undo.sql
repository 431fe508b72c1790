-- Taking back a retry on a table with a guard or triggers.
SET search_path = public, rinse;
SET client_min_messages = warning;
\set VERBOSITY terse
\pset tuples_only on
\pset format unaligned
CREATE FUNCTION retry_and_take_back(target regclass) RETURNS text
  RETURN (SELECT format('%s resolved, %s reopened', resolved, (take_back(target, run_id)).changed) FROM retry(target));

-- The rows get back the faults that they had, though a trigger updates them once more.
CREATE TABLE part (id int PRIMARY KEY, code text, units int, twice int);
CREATE FUNCTION double() RETURNS trigger LANGUAGE plpgsql
  AS 'BEGIN UPDATE part SET twice = 2 * units WHERE id = NEW.id; RETURN NULL; END';
CREATE TRIGGER double AFTER INSERT OR UPDATE OF units ON part FOR EACH ROW EXECUTE FUNCTION double();
INSERT INTO part VALUES (1, 'a', -1), (2, 'b', 2);
SELECT FROM add_rule('part', 'some', 'units > 0') a, add_rule('part', 'own', 'UNIQUE (code)');
SELECT FROM guard('part'), start_review('part');
UPDATE part SET units = -5 WHERE id = 1;
UPDATE part_exceptions SET units = 5;
SELECT retry_and_take_back('part');
SELECT * FROM part ORDER BY id;
SELECT rinse_status, id, units FROM part_exceptions;

-- The log knows of an undo.
SELECT run_id AS retrying FROM retry('part') \gset
SELECT exceptions FROM undo(:retrying);
SELECT can_take_back, taken_back_by = current_user FROM review_log('part') WHERE run_id = :retrying;

-- A conflict that is new is not let in.
UPDATE part SET code = 'a' WHERE id = 2;
UPDATE part_exceptions SET code = 'c' WHERE id = '2';
SELECT run_id AS retrying, resolved FROM retry('part') \gset
INSERT INTO part VALUES (3, 'b', 3);
\set VERBOSITY sqlstate
SELECT take_back('part', :retrying);
\set VERBOSITY terse
SELECT :resolved, string_agg(code, '' ORDER BY id) FROM part;

-- A flagged row is not flagged twice.
CREATE TABLE tag (id int PRIMARY KEY, code text, units int);
SELECT FROM add_rule('tag', 'some', 'units > 0', on_fail => 'flag') a,
            add_rule('tag', 'own', 'UNIQUE (code)', on_fail => 'flag');
SELECT FROM guard('tag'), start_review('tag');
INSERT INTO tag VALUES (1, 'a', 1), (2, 'a', 2), (3, 'c', -3), (4, 'd', -4);
UPDATE tag_exceptions SET code = translate(code, 'a', 'b'), units = translate(units, '4-', '5');
UPDATE tag_exceptions SET units = -6 WHERE id = '3';
SELECT retry_and_take_back('tag');
SELECT * FROM tag ORDER BY id;
SELECT rinse_status, id, code, units FROM tag_exceptions ORDER BY id;

-- Taking back moves a row's stamp, and the exception still finds that row and not its twin.
CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql
  AS $$ BEGIN NEW.updated_at = '2020-01-01'::timestamptz + nextval('tick') * interval '1 hour'; RETURN NEW; END $$;
CREATE SEQUENCE tick;
CREATE TABLE loose (name text, units int, updated_at timestamptz);
CREATE TABLE keyed (LIKE loose, PRIMARY KEY (name));
CREATE TRIGGER stamp BEFORE INSERT OR UPDATE ON loose FOR EACH ROW EXECUTE FUNCTION stamp();
CREATE TRIGGER stamp BEFORE INSERT OR UPDATE ON keyed FOR EACH ROW EXECUTE FUNCTION stamp();
INSERT INTO loose VALUES ('a', 1), ('a', 1);
INSERT INTO keyed VALUES ('a', 1);
SELECT FROM unnest('{loose,keyed}'::regclass[]) t, add_rule(t, 'some', 'units > 0');
SELECT FROM unnest('{loose,keyed}'::regclass[]) t, guard(t), start_review(t);
UPDATE loose SET units = -1 WHERE updated_at = '2020-01-01 01:00';
UPDATE keyed SET units = -1;
UPDATE loose_exceptions SET units = 4;
UPDATE keyed_exceptions SET units = 4;
SELECT retry_and_take_back('loose'), retry_and_take_back('keyed');
SELECT retry_and_take_back('loose'), retry_and_take_back('keyed');
SELECT l.resolved, k.resolved FROM retry('loose') l, retry('keyed') k;
SELECT units, updated_at = '2020-01-01 02:00' AS untouched FROM loose ORDER BY 1;

-- Nor does a counter stand in the way.
CREATE TABLE counted (id int PRIMARY KEY, units int, sold boolean, version int);
CREATE FUNCTION count_up() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.version = OLD.version + 1; RETURN NEW; END';
CREATE TRIGGER count_up BEFORE UPDATE ON counted FOR EACH ROW EXECUTE FUNCTION count_up();
INSERT INTO counted VALUES (1, 1, false, 0);
SELECT FROM add_rule('counted', 'some', 'units > 0'), guard('counted'), start_review('counted');
UPDATE counted SET units = -1, sold = true;
UPDATE counted_exceptions SET units = 4;
SELECT retry_and_take_back('counted');
TABLE counted;
SELECT resolved FROM retry('counted');
TABLE counted;

DROP TABLE counted, counted_exceptions;
DROP TABLE part, tag, loose, keyed, part_exceptions, tag_exceptions, loose_exceptions, keyed_exceptions;
DROP FUNCTION retry_and_take_back, double, stamp, count_up;
DROP SEQUENCE tick;
SELECT tablename AS left_behind FROM pg_tables WHERE schemaname = 'public';
