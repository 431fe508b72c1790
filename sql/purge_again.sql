-- A later purge does not join the rows that an earlier one left apart.
\pset footer off
SET client_min_messages = warning;
CREATE SCHEMA regress_purge_again;
SET search_path = regress_purge_again;
-- Rows match if three of their five values are equal. Rows 1 and 3 do, but their duplicates show
-- that they are two things.
CREATE FUNCTION rule(threshold float8 DEFAULT 0.6) RETURNS jsonb RETURN (
  SELECT jsonb_build_object('version', 1, 'threshold', threshold,
                            'blocking', '{"blocking_keys": ["c"]}'::jsonb, 'comparisons',
                            jsonb_agg(jsonb_build_object('column', c, 'method', 'exact', 'weight', 1)))
  FROM unnest('{a,b,c,d,e}'::text[]) c);
CREATE TABLE thing (id int PRIMARY KEY, a text, b text, c text, d text, e text, note text);
INSERT INTO thing VALUES (1, 'ant', 'bee', 'cat', 'dog', 'eel'), (2, 'ape', 'bee', 'cat', 'dog', 'eel'),
                         (3, 'ant', 'bee', 'cat', 'doe', 'elk'), (4, 'ant', 'boa', 'cat', 'doe', 'elk');
CREATE TABLE keyless AS TABLE thing;
CREATE FUNCTION after(statement text, source regclass DEFAULT 'thing', keep text DEFAULT 'first',
                      relearn boolean DEFAULT false) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  ids text;
BEGIN
  EXECUTE statement;
  PERFORM rinse.purge(source, model => rule(), keep => keep, relearn => relearn);
  EXECUTE format('SELECT array_agg(id ORDER BY id) FROM %s', source) INTO ids;
  RETURN ids;
END $$;
SELECT after('');
SELECT key, cluster FROM rinse.dedupe('thing', model => rule());
INSERT INTO thing VALUES (5, 'auk', 'bat', 'cod', 'daw', 'emu');
SET client_min_messages = notice;
SELECT deleted FROM rinse.purge('thing', model => rule());
SET client_min_messages = warning;

-- They stay apart through relearning, new columns, other purges, and edits that bring them no closer.
SELECT after('', relearn => true);
SELECT after($$UPDATE thing SET note = 'seen'; ALTER TABLE thing ADD extra int$$);
SELECT after($$SELECT rinse.purge('thing', model => rule(1)); DELETE FROM thing WHERE id = 5$$);
SELECT after($$UPDATE thing SET e = 'ewe' WHERE id = 3$$);

-- A new row goes with the survivor that it matches best, and may take its place.
SELECT after($$INSERT INTO thing SELECT id + 10, a, b, c, d, e FROM thing$$);
SELECT after($$INSERT INTO thing SELECT 6, a, b, c, d, e FROM thing WHERE id = 3$$, keep => 'last');
SELECT rows_restored FROM rinse.undo((SELECT max(run_id) FROM rinse.runs));
SELECT after('');

-- An edit that makes them equal in one more column joins them, as do a verdict and other arguments.
BEGIN;
SELECT after($$UPDATE thing SET d = 'dog' WHERE id = 3$$);
ROLLBACK;
BEGIN;
SELECT after($$SELECT rinse.decide('thing', '1', '3', true)$$);
ROLLBACK;
SELECT deleted FROM rinse.purge('thing', model => rule(), threshold => 0.59);

-- Without a key, a row is known by its values, wherever it moves.
SELECT after('', 'keyless');
SELECT after($$UPDATE keyless SET note = 'moved'$$, 'keyless');
SELECT after($$INSERT INTO keyless SELECT id + 10, a, b, c, d, e FROM keyless$$, 'keyless');
DROP SCHEMA regress_purge_again CASCADE;
