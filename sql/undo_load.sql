-- Taking a load back.
\pset format unaligned
\pset footer off
SET client_min_messages = warning;
CREATE SCHEMA undo_load;
SET search_path = undo_load;
CREATE FUNCTION undo(run bigint) RETURNS TABLE (cells bigint, restored bigint, deleted bigint, exceptions bigint, left_alone bigint)
  LANGUAGE sql AS 'SELECT cells_restored, rows_restored, rows_deleted, exceptions, left_alone FROM rinse.undo(run)';

CREATE TABLE item (id int PRIMARY KEY, name text UNIQUE, price numeric(6, 2), note text,
                   added timestamptz DEFAULT clock_timestamp());
CREATE TABLE feed (id, name, price) AS
  SELECT n::text, 'item ' || n, CASE n WHEN 9 THEN 'x' ELSE n::text END FROM generate_series(1, 9) n;
SELECT run_id AS first FROM rinse.load('feed', 'item', '{id}') \gset
CREATE TABLE before AS TABLE item;

-- An insert that takes a deleted row's name, an update, a new exception and a mended one.
UPDATE feed SET id = '10' WHERE id = '1';
UPDATE feed SET price = '2000' WHERE id IN ('2', '9');
UPDATE feed SET price = 'y' WHERE id = '3';
SELECT run_id AS run FROM rinse.load('feed', 'item', '{id}', missing => 'delete', on_drift => 'ignore') \gset
SELECT key, column_name, split_part(old_value, ',', 2) AS old, split_part(new_value, ',', 2) AS new
FROM rinse.changes(:run);
VACUUM FULL item;
SELECT * FROM undo(:run);
(TABLE item EXCEPT TABLE before) UNION ALL (TABLE before EXCEPT TABLE item);
SELECT value, status FROM rinse.exceptions('item');
SELECT * FROM undo(:run);

-- What has changed since stays, also in a column that was not loaded.
SELECT run_id AS run FROM rinse.load('feed', 'item', '{id}', missing => 'delete', on_drift => 'ignore') \gset
UPDATE item SET note = 'checked' WHERE id = 9;
UPDATE item SET price = 3 WHERE id = 2;
CREATE TABLE line (item int REFERENCES item ON DELETE CASCADE);
INSERT INTO line VALUES (10);
UPDATE item_exceptions SET price = '3' WHERE id = '3';
SELECT * FROM undo(:run);
SELECT regexp_replace(key, ' \d+', '') AS key, column_name, why_left FROM rinse.changes(:run);
DROP TABLE line;
SELECT * FROM undo(:run);
SELECT id, price, note FROM item WHERE id IN (1, 2, 9, 10) ORDER BY id;

-- Without a key, as many equal rows go as came, and those of a later load stay.
CREATE TYPE mood AS ENUM ('low', 'high');
CREATE TABLE log (gone int, n int, mood mood, tags text[], twice int GENERATED ALWAYS AS (n * 2) STORED);
ALTER TABLE log DROP gone;
INSERT INTO log VALUES (1, 'low', '{a}');
CREATE VIEW lines (n, mood, tags) AS VALUES ('1', 'low', '{a}'), ('1', 'low', '{a}'), ('2', NULL, NULL);
SELECT run_id AS first FROM rinse.load('lines', 'log') \gset
SELECT run_id AS run FROM rinse.load('lines', 'log', on_drift => 'ignore') \gset
DELETE FROM log WHERE ctid = (SELECT min(ctid) FROM log WHERE n = 2);
ALTER TABLE log RENAME tags TO labels;
ALTER TABLE log ADD checked boolean DEFAULT false;
SELECT * FROM undo(:first);
UPDATE log SET checked = true WHERE n = 2;
SELECT * FROM undo(:run);
SELECT * FROM log ORDER BY n;

-- A deleted row does not come back beside a later one with its key.
CREATE TABLE rate (code text, part char(2), rate int);
INSERT INTO rate VALUES ('a', NULL, 1), ('b', NULL, 2), ('c', 'x', 3), ('d', 'x', 4);
CREATE VIEW rates (code, part, rate) AS VALUES ('a', NULL, 5), ('c', 'x', 6);
SELECT run_id AS run FROM rinse.load('rates', 'rate', '{code, part}', missing => 'delete') \gset
INSERT INTO rate VALUES ('b', NULL, 7);
SELECT * FROM undo(:run);
SELECT key, why_left FROM rinse.changes(:run);
SELECT * FROM rate ORDER BY 1;

-- A row that one load wrote several times.
CREATE TABLE account (id int PRIMARY KEY, version int) PARTITION BY HASH (id);
CREATE TABLE all_accounts PARTITION OF account FOR VALUES WITH (MODULUS 1, REMAINDER 0);
CREATE VIEW events (id, version) AS VALUES (1, 1), (1, 2), (1, 3);
SELECT run_id AS run FROM rinse.load('events', 'account', '{id}', newer_by => 'version') \gset
SELECT * FROM undo(:run);

-- A row that stays keeps its ancestors, and the others go although they refer to each other.
CREATE TABLE tree (id int PRIMARY KEY, up int REFERENCES tree ON DELETE CASCADE);
CREATE VIEW chain (id, up) AS SELECT n, nullif(n + 1, 501) FROM generate_series(1, 500) n;
SELECT run_id AS run FROM rinse.load('chain', 'tree') \gset
INSERT INTO tree VALUES (0, 301);
SELECT * FROM undo(:run);
SELECT why_left, count(*) FROM rinse.changes(:run) GROUP BY 1;

-- Stamps do not stand in the way. That of a row's making comes back with it.
CREATE TABLE post (id int PRIMARY KEY, body text, created_at timestamptz, updated_at timestamptz);
CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'INSERT' THEN NEW.created_at := clock_timestamp(); END IF;
  NEW.updated_at := clock_timestamp();
  RETURN NEW;
END $$;
CREATE TRIGGER stamp BEFORE INSERT OR UPDATE ON post FOR EACH ROW EXECUTE FUNCTION stamp();
CREATE TABLE posts (id, body, updated_at) AS SELECT n, 'draft', '2020-01-01' FROM generate_series(1, 4) n;
SELECT run_id AS first FROM rinse.load('posts', 'post', '{id}') \gset
CREATE TABLE drafts AS TABLE post;
DELETE FROM posts WHERE id = 1;
UPDATE posts SET body = 'final' WHERE id = 2;
SELECT run_id AS run FROM rinse.load('posts', 'post', '{id}', missing => 'delete', on_drift => 'ignore') \gset
UPDATE post SET body = body;
SELECT * FROM undo(:run);
SELECT id, p.body, p.created_at = d.created_at AS kept, p.updated_at > d.updated_at AS moved
FROM post p JOIN drafts d USING (id) ORDER BY id;
UPDATE post SET body = 'edited' WHERE id = 3;
UPDATE post SET created_at = '2020-01-01' WHERE id = 4;
SELECT * FROM undo(:first);
SELECT id FROM post ORDER BY id;

-- A later upsert relies on the rows that it found in place, even if it changed nothing.
CREATE TABLE state (id int PRIMARY KEY);
CREATE VIEW states (id) AS VALUES (1), (2);
SELECT run_id AS first FROM rinse.load('states', 'state', '{id}') \gset
SELECT run_id AS run FROM rinse.load('states', 'state', '{id}') \gset
\set VERBOSITY sqlstate
SELECT * FROM undo(:first);
SELECT * FROM undo(:run);
SELECT * FROM undo(:first);
SELECT status FROM rinse.deliveries('state');

-- Without its record, a load cannot pass for undone.
SELECT run_id AS run FROM rinse.load('events', 'account', '{id}', keep_history => false, on_drift => 'ignore') \gset
SELECT * FROM undo(:run);
SELECT run_id AS run FROM rinse.load('lines', 'log', on_drift => 'ignore') \gset
SELECT rinse.prune_changes('log', '0');
SELECT * FROM undo(:run);
SELECT run_id AS first FROM rinse.load('lines', 'log', on_drift => 'ignore') \gset
UPDATE rinse.run_store SET started_at = now() - interval '40 days' WHERE run_id = :first;
SELECT run_id AS run FROM rinse.load('lines', 'log', on_drift => 'ignore') \gset
SELECT * FROM undo(:first);
SELECT inserted FROM rinse.load('lines', 'log', on_drift => 'ignore', undo_for => '0');
SELECT count(DISTINCT run_id) FROM log_changes;

-- Dropping a column hides what it held.
ALTER TABLE log DROP mood;
SELECT * FROM undo(:run);
SELECT DISTINCT why_left FROM rinse.changes(:run);

DROP SCHEMA undo_load CASCADE;
