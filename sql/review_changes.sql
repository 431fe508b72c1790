-- A review of a table that changes meanwhile, and decisions that are taken back out of order.
SET search_path = public, rinse;
SET client_min_messages = warning;
\set VERBOSITY terse
CREATE ROLE regress_rc_clerk;

CREATE TABLE shop (id int PRIMARY KEY, zip text, city varchar(10), kind text,
                   sign text GENERATED ALWAYS AS (upper(kind)) STORED);
INSERT INTO shop
SELECT i, 10001 + i % 5 * 1111, (ARRAY['Boston', 'Denver', 'Austin', 'Seattle', 'Chicago'])[i % 5 + 1],
       CASE WHEN i < 100 THEN 'deli' ELSE 'bakery' END
FROM generate_series(1, 200) i;
UPDATE shop SET city = 'Denver' WHERE id = 5;
UPDATE shop SET city = 'Chicago' WHERE id = 11;
UPDATE shop SET kind = ' deli' WHERE id IN (7, 8);
CREATE VIEW cell AS
  SELECT key::int, column_name, suggestion_id AS id, suggestion, status FROM repair_cells('shop') ORDER BY 1, 2;
-- A generated column gets no suggestions, since none could be written.
SELECT found FROM find_repairs('shop');
SELECT key, column_name, suggestion FROM cell;
SELECT correct_repair('shop', id, 'Boston, Massachusetts') FROM cell WHERE (key, column_name) = (5, 'city');

-- Once the city is mended the zip is right, whether its change was accepted before or not.
SELECT cells FROM decide_repairs('shop', true, suggestion_ids => ARRAY(SELECT id FROM cell WHERE column_name = 'zip' AND key = 5));
UPDATE shop SET city = 'Boston' WHERE id = 5;
UPDATE shop SET city = 'Denver' WHERE id = 11;
SELECT key, status FROM cell WHERE column_name = 'zip';
SELECT decide_repairs('shop', true, suggestion_ids => ARRAY(SELECT id FROM cell WHERE column_name = 'zip' AND key = 11));
SELECT replaced, stale FROM apply_repairs('shop');
SELECT id, zip, city FROM shop WHERE id IN (5, 11) ORDER BY id;

-- Without the right to update, a reviewer replaces only what is marked as wrong.
GRANT SELECT ON shop TO regress_rc_clerk;
SELECT grant_review('shop', 'regress_rc_clerk');
SET ROLE regress_rc_clerk;
SELECT changed FROM set_replacement('shop', 'kind', 'deli', 'bakery');
SELECT run_id AS mark FROM mark_format('shop', 'kind', 'aaaa', 'violates') \gset
SELECT run_id AS replacing FROM set_replacement('shop', 'kind', 'deli', 'bakery') \gset
SELECT changed FROM take_back('shop', :mark);
SELECT changed FROM take_back('shop', :replacing);
RESET ROLE;
GRANT UPDATE (city) ON shop TO regress_rc_clerk;
SET ROLE regress_rc_clerk;
SELECT run_id AS replacing FROM set_replacement('shop', 'city', 'Gotham', 'Boston') \gset
RESET ROLE;

-- A row that has become hidden is not written.
ALTER TABLE shop ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON shop USING (true);
SET ROLE regress_rc_clerk;
SELECT found FROM find_repairs('shop');
SELECT cells FROM decide_repairs('shop', true, (SELECT group_id FROM repair_groups('shop') WHERE column_name = 'kind'));
RESET ROLE;
ALTER POLICY own ON shop USING (id <> 7);
SET ROLE regress_rc_clerk;
SELECT replaced FROM apply_repairs('shop');
RESET ROLE;
SELECT id, quote_literal(kind) AS kind FROM shop WHERE id IN (7, 8) ORDER BY id;

-- A verdict that take_out has reversed is not taken back from under it.
SELECT FROM find_pairs('shop', columns => '{zip, city}');
SELECT run_id AS verdict FROM decide_pair('shop', '10', '9', true) \gset
SELECT run_id AS removal FROM take_out('shop', '10') \gset
SET regress.run = :verdict;
DO $$ BEGIN
  PERFORM take_back('shop', current_setting('regress.run')::int8);
EXCEPTION WHEN object_in_use THEN RAISE WARNING 'refused';
END $$;
SELECT changed > 0 AS changed FROM take_back('shop', :removal);
SELECT changed FROM take_back('shop', :verdict);

-- What rested on a dropped column says so.
ALTER TABLE shop DROP city;
SELECT column_name, can_take_back FROM review_log('shop') WHERE run_id = :replacing;
\set VERBOSITY sqlstate
SELECT take_back('shop', :replacing);
SELECT * FROM pair_weights('shop', '1', '6');
\set VERBOSITY terse

-- Columns with the names that our own statements use.
CREATE TABLE pixel (id int PRIMARY KEY, r int, e text, l text, name text, value text, reason text);
CREATE TABLE scanned AS SELECT '1' AS id, 'red' AS r;
SELECT rejected FROM load('scanned', 'pixel');
GRANT SELECT (id, r) ON pixel TO regress_rc_clerk;
SELECT grant_review('pixel', 'regress_rc_clerk');
SET ROLE regress_rc_clerk;
SELECT start_review('pixel');
SELECT column_names, count FROM exception_reasons('pixel') UNION ALL SELECT column_names, count FROM exception_reasons('pixel', 5);
SELECT record, editable FROM open_exceptions('pixel', (SELECT reason_id FROM exception_reasons('pixel')));
-- The third edit stands, though it gives the value of the first.
SELECT run_id AS first FROM edit_exception('pixel', 1, '{"r": "5"}') \gset
SELECT changed FROM edit_exceptions('pixel', 'r', '5', '6');
SELECT changed FROM edit_exception('pixel', 1, '{"r": "5"}');
SELECT changed FROM take_back('pixel', :first);
SELECT resolved FROM retry('pixel');
RESET ROLE;
SELECT id, r FROM pixel;

DROP OWNED BY regress_rc_clerk;
DROP ROLE regress_rc_clerk;
