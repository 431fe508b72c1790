-- Exceptions name their source row, close by themselves, and do not pile up.
\pset format unaligned
\pset footer off
SET client_min_messages = warning;
CREATE SCHEMA closing;
SET search_path = closing;
CREATE FUNCTION load(target regclass, key text[] DEFAULT '{id}', missing text DEFAULT 'keep') RETURNS bigint
  LANGUAGE sql AS $$SELECT rejected FROM rinse.load('feed'::text::regclass, target, key, missing => missing, on_drift => 'ignore')$$;

CREATE TABLE feed (ref text PRIMARY KEY, id text, n text);
INSERT INTO feed VALUES ('a', '1', 'x'), ('b', '2', 'x'), ('c', '3', 'x'), ('d', '4?', '4');
CREATE TABLE t (id int PRIMARY KEY, n int);
SELECT load('t');
-- 1 is bad in another way, 2 is mended, and 3 is too late for the edit.
UPDATE t_exceptions SET n = '3' WHERE id = '3';
UPDATE feed SET n = CASE id WHEN '2' THEN '2' ELSE 'y' END WHERE ref < 'd';
SELECT load('t');
SELECT value, status, source_row, run_id = (SELECT max(run_id) FROM rinse.runs) AS is_last FROM rinse.exceptions('t');
-- A whole source says that a bad row is gone.
DELETE FROM feed WHERE ref IN ('a', 'd');
SELECT load('t', missing => 'delete');
SELECT value, status, source_row FROM rinse.exceptions('t');

-- An append mends by the primary key, but not a row that was a repeat of the key.
CREATE TABLE appended (id int PRIMARY KEY, n int);
INSERT INTO feed VALUES ('e', '2', 'z');
SELECT load('appended', NULL);
DELETE FROM feed WHERE id = '2';
UPDATE feed SET n = '3';
SELECT load('appended', NULL);
SELECT value, status FROM rinse.exceptions('appended');

-- Flags, with and without a primary key.
DROP TABLE feed;
CREATE TABLE feed (id, code, n) AS VALUES (1, '8001', 1), (2, '8003', 1), (3, '8005', 1), (4, '8007', 1);
CREATE TABLE site (id int PRIMARY KEY, code text, n int);
CREATE TABLE heap (LIKE site);
SELECT count(rinse.add_rule(t, 'five', 'length(code) = 5', on_fail => 'flag')) FROM unnest('{site, heap}'::regclass[]) t;
SELECT load('site'), load('heap');
UPDATE feed SET n = 2;
UPDATE feed SET code = '0' || code WHERE id = 1;
SELECT load('site'), load('heap');
SELECT id, n, rinse_status FROM site_exceptions ORDER BY rinse_id;
SELECT id, n FROM heap_exceptions WHERE rinse_status = 'open' ORDER BY id;

-- An edit shows at once, though only the next load or sweep can store it. 3 still fails.
UPDATE site SET code = CASE id WHEN 2 THEN '08003' ELSE '5' END WHERE id IN (2, 3);
DELETE FROM site WHERE id = 4;
UPDATE heap SET code = '08003' WHERE id = 2;
SELECT value FROM rinse.exceptions('site') WHERE status = 'open';
SELECT failed, good_rows FROM rinse.exception_counts('site');
SELECT failed, good_rows FROM rinse.exception_counts('heap');
SELECT failed, logged FROM rinse.sweep('site');
SELECT id, code FROM site_exceptions WHERE rinse_status = 'open';

-- A guard stores it at once.
SELECT rinse.guard('site') IS NOT NULL AS guarded;
UPDATE site SET n = n + 1;
UPDATE site SET n = n + 1;
SELECT id, n FROM site_exceptions WHERE rinse_status = 'open';
UPDATE site SET code = '08005' WHERE id = 3;
SELECT count(*) FROM site_exceptions WHERE rinse_status = 'open';

-- No retry overwrites what was written by hand after the load, under the same key or a corrected one.
DROP TABLE feed;
CREATE TABLE feed (id, n) AS VALUES ('1', 'x'), ('2', 'x'), ('3?', '3'), ('4?', '4'), ('5?', '5'), ('6?', '6');
CREATE TABLE manual (id int PRIMARY KEY, n int);
INSERT INTO manual VALUES (2, 0), (4, 0), (5, 0);
SELECT load('manual');
INSERT INTO manual VALUES (1, 100), (3, 100), (6, 6);
UPDATE manual SET n = 100 WHERE id IN (2, 4);
VACUUM (FULL, FREEZE) manual;
UPDATE manual_exceptions SET id = left(id, 1), n = left(id, 1);
SELECT resolved, still_open FROM rinse.retry('manual');
SELECT resolved, still_open FROM rinse.retry('manual', all_rows => true);
SELECT m.*, rinse_comment FROM manual m
  LEFT JOIN manual_exceptions e ON e.id = m.id::text AND rinse_status = 'open' ORDER BY m.id;

DROP SCHEMA closing CASCADE;
