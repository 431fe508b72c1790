-- Loads that mirror a source: missing => 'delete', newer_by, keys with a NULL part, and limits.
\pset format unaligned
\pset footer off
SET client_min_messages = warning;
CREATE SCHEMA mirror;
SET search_path = mirror;
CREATE FUNCTION mirror(source regclass, target regclass, key text[] DEFAULT '{id}', share float8 DEFAULT NULL)
  RETURNS TABLE (inserted bigint, updated bigint, rejected bigint, deleted bigint) LANGUAGE sql AS $$
  SELECT inserted, updated, rejected, deleted
  FROM rinse.load(source, target, key, missing => 'delete', max_deleted_share => share, on_drift => 'ignore') $$;

CREATE TABLE item (id int PRIMARY KEY, name text UNIQUE, qty int);
CREATE TABLE feed AS SELECT n::text AS id, 'item ' || n AS name, '1' AS qty FROM generate_series(1, 200) n;
SELECT * FROM rinse.load('feed', 'item', missing => 'delete');
SELECT * FROM mirror('feed', 'item');

-- 1 has gone. 2 is bad, and 3 has a bad key: both stay. 201 needs the name of 4, which goes.
DELETE FROM feed WHERE id = '1';
UPDATE feed SET qty = 'many' WHERE id = '2';
UPDATE feed SET id = '3x' WHERE id = '3';
UPDATE feed SET id = '201' WHERE id = '4';
SELECT * FROM mirror('feed', 'item');
SELECT * FROM item WHERE id NOT BETWEEN 5 AND 200 ORDER BY id;
SELECT * FROM mirror('feed', 'item');

-- Half a file and an empty one are refused, until they are asked for.
CREATE VIEW half AS SELECT * FROM feed WHERE name ~ '[02468]$';
CREATE VIEW nothing AS SELECT * FROM feed WHERE false;
SELECT * FROM rinse.load('half', 'item', '{id}', missing => 'delete', on_drift => 'ignore');
SELECT * FROM rinse.load('nothing', 'item', '{id}', missing => 'delete', on_drift => 'ignore');
BEGIN;
SELECT * FROM mirror('half', 'item', share => 0.5);
SELECT * FROM mirror('nothing', 'item', share => 1);
ROLLBACK;

-- What is usual is learned: after quiet nights, 15% is too much.
SELECT sum(m.deleted) FROM generate_series(1, 4) n, mirror('feed', 'item', share => n / 4.0) m;
CREATE VIEW most AS SELECT * FROM feed WHERE name !~ ' 1[0-2].$';
SELECT * FROM rinse.load('most', 'item', '{id}', missing => 'delete', on_drift => 'ignore');

-- A child is not cascaded away.
CREATE TABLE line (item int REFERENCES item ON DELETE CASCADE);
INSERT INTO line VALUES (5);
DELETE FROM feed WHERE id = '5';
SELECT * FROM rinse.load('feed', 'item', '{id}', missing => 'delete', on_drift => 'ignore');

-- A row that a trigger writes again is still the source's. A parent goes once its child has another.
CREATE TABLE staff (id int PRIMARY KEY, boss int REFERENCES staff, seen boolean);
CREATE FUNCTION see() RETURNS trigger LANGUAGE plpgsql AS
  $$BEGIN UPDATE staff SET seen = true WHERE id = NEW.id; RETURN NULL; END$$;
CREATE TRIGGER see AFTER INSERT ON staff FOR EACH ROW EXECUTE FUNCTION see();
INSERT INTO staff VALUES (1, NULL), (2, 1);
CREATE VIEW reorganised (id, boss) AS VALUES (2, 3), (3, NULL);
SELECT * FROM mirror('reorganised', 'staff');
SELECT * FROM staff ORDER BY id;

-- A misshapen row is set aside, and may be any record, so nothing is deleted.
CREATE TABLE person (name text, id int PRIMARY KEY, city text);
INSERT INTO person VALUES ('Ann', 1, 'Oslo'), ('Lee', 2, 'Rome'), ('Bo', 3, 'Bern');
CREATE TABLE file (row_id bigint PRIMARY KEY, name text, id text, city text, rinse_extra text);
INSERT INTO file VALUES (11, 'Ann', '1', 'Oslo', NULL), (12, 'Lee', '7', '2', 'Rome');
SELECT * FROM mirror('file', 'person', share => 1);
SELECT kind, reason, source_row FROM rinse.exceptions('person');
SELECT resolved, still_open FROM rinse.retry('person', all_rows => true);
UPDATE person_exceptions SET name = 'Lee, 7', id = '2', city = 'Rome';
SELECT resolved, still_open FROM rinse.retry('person');
SELECT * FROM person ORDER BY id;

-- So may a row with a bad key and new values. A blank row is none.
UPDATE file SET id = '2x', city = 'Pisa', rinse_extra = NULL WHERE row_id = 12;
SELECT * FROM mirror('file', 'person', share => 1);
UPDATE file SET name = NULL, id = NULL, city = NULL WHERE row_id = 12;
SELECT * FROM mirror('file', 'person', share => 1);

-- A part of a key may be NULL.
CREATE TABLE cases (country text NOT NULL, region text, n int);
CREATE TABLE daily (country, region, n) AS
  VALUES ('ca', 'on', '1'), ('ca', NULL, '2'), ('fr', NULL, '3'), ('de', NULL, '4'), ('it', NULL, 'x');
SELECT * FROM mirror('daily', 'cases', '{country, region}');
UPDATE daily SET n = '9' WHERE country IN ('fr', 'it');
DELETE FROM daily WHERE n = '2';
INSERT INTO daily VALUES ('de', NULL, '5');
SELECT * FROM mirror('daily', 'cases', '{country, region}');
SELECT * FROM cases ORDER BY 1, 2;
SELECT value, kind, status FROM rinse.exceptions('cases');

-- The newest row of a key counts, wherever it stands.
CREATE TABLE account (id int PRIMARY KEY, balance int, at date);
INSERT INTO account VALUES (1, 10, '2020-01-05'), (2, 20, '2020-01-05'), (4, 40, '2020-01-05'), (5, 50, '2020-01-05');
CREATE TABLE events (id, balance, at) AS VALUES
  ('1', '11', '2020-01-04'), ('2', '21', '2020-01-06'), ('3', '31', '2020-01-01'), ('3', '33', '2020-01-03'),
  ('3', '32', '2020-01-02'), ('4', '41', NULL), ('5', 'x', '2020-01-01');
SELECT inserted, updated, unchanged, outdated, rejected FROM rinse.load('events', 'account', '{id}', newer_by => 'at');
SELECT inserted, updated, unchanged, outdated, rejected FROM rinse.load('events', 'account', '{id}', newer_by => 'at');
UPDATE account_exceptions SET balance = '51' WHERE id = '5';
SELECT resolved, still_open FROM rinse.retry('account');
SELECT id, balance FROM account ORDER BY id;
SELECT kind, reason FROM rinse.exceptions('account');

-- The limit is on this load's rows, however many the table has.
SELECT rejected FROM rinse.load('events', 'account', '{id}', newer_by => 'at', max_rejected_share => 0.25);
SELECT rejected FROM rinse.load('events', 'account', '{id}', newer_by => 'at', max_rejected_share => 0.3);

-- An older row, good or bad, does not close a newer one's exception.
CREATE TABLE stock (id int PRIMARY KEY, n int, at date);
CREATE TABLE counted (id text, n text, at text);
CREATE FUNCTION deliver(text, text) RETURNS text LANGUAGE sql AS $$
  DELETE FROM counted;
  INSERT INTO counted VALUES ('1', $1, $2);
  SELECT rinse.load('counted', 'stock', '{id}', missing => 'delete', newer_by => 'at', date_order => 'dmy',
                    on_drift => 'ignore');
  SELECT string_agg(value || ' ' || status, ', ' ORDER BY value) FROM rinse.exceptions('stock') $$;
SELECT deliver('b', '01.03.2020');
SELECT deliver('a', '05.02.2020');
SELECT deliver('1', '06.02.2020');
SELECT deliver('c', '01.03.2020');
SELECT deliver('2', '01.03.2020');

-- describe shows the mark that loads into a column of numbers will expect.
SELECT changed FROM rinse.set_column('stock', 'n', decimal_mark => ',');
SELECT convention FROM rinse.describe('stock') WHERE column_name = 'n';

-- A row that an AFTER trigger puts back has not been deleted.
CREATE TABLE weed (id int PRIMARY KEY);
INSERT INTO weed SELECT generate_series(1, 4);
CREATE FUNCTION regrow() RETURNS trigger LANGUAGE plpgsql AS
  $$BEGIN INSERT INTO weed SELECT OLD.id WHERE OLD.id = 3; RETURN NULL; END$$;
CREATE TRIGGER regrow AFTER DELETE ON weed FOR EACH ROW EXECUTE FUNCTION regrow();
CREATE TABLE weeds (id) AS VALUES (1), (2), (3);
SELECT * FROM mirror('weeds', 'weed');
DELETE FROM weeds WHERE id = 3;
SELECT * FROM mirror('weeds', 'weed');

DROP SCHEMA mirror CASCADE;
