CREATE TABLE sale (id int PRIMARY KEY, sold date, city text, amount numeric);
CREATE TABLE night (row_id int, "ID" text, sold text, city text, amount text, secret text);
CREATE PROCEDURE deliver(day int, count int = 100) LANGUAGE sql AS $$
  TRUNCATE night;
  INSERT INTO night SELECT n, day * 1000 + n + 100000,
    to_char(date '2025-03-01' + day, 'YYYY-MM-DD'),
    (ARRAY['Denver', 'Austin', 'Boston'])[1 + n % 3], 10 + (n * 37 + day) % 90, 'hush'
  FROM generate_series(1, count + day % 3 * sign(count)::int) n $$;
CREATE VIEW news AS SELECT * FROM rinse.drift('night', 'sale');
CREATE VIEW latest AS SELECT source, rows_read, inserted, rejected, drift, status, accepted
  FROM rinse.deliveries('sale') ORDER BY run_id DESC LIMIT 1;
SET client_min_messages = warning;

-- Without history there is no news, and looking makes no table.
CALL deliver(0);
TABLE news;
TABLE latest;
SELECT to_regclass('sale_drift_log');
DO $$BEGIN
  FOR day IN 1..10 LOOP
    CALL deliver(day);
    PERFORM rinse.load('night', 'sale', on_drift => 'stop');
  END LOOP;
END$$;
TABLE latest;
-- Nothing is kept of a column that is not loaded.
SELECT bool_and(position('Denver' IN summary) > 0), bool_or(position('hush' IN summary) > 0)
FROM sale_drift_log;

-- The order of the rows, and their numbers from an import, do not hide a delivery.
UPDATE night SET row_id = -row_id WHERE city = 'Austin';
SELECT measure, severity FROM news;
CALL deliver(11);
TABLE news;
CALL deliver(11, 0);
TABLE news;
CALL deliver(-20, 40);
UPDATE night SET city = NULL, amount = amount || '000';
TABLE news;
SELECT rows_read FROM rinse.load('night', 'sale', on_drift => 'stop');
SELECT count(*) FROM rinse.deliveries('sale');

CALL deliver(11);
BEGIN;
UPDATE night SET city = amount, amount = city;
TABLE news;
ROLLBACK;
BEGIN;
ALTER TABLE night RENAME city TO town;
TABLE news;
ROLLBACK;

-- By default it only warns. What is accepted is the new normal.
UPDATE night SET amount = amount || '00';
SELECT inserted FROM rinse.load('night', 'sale');
TABLE latest;
SELECT rinse.accept_drift('sale') = max(run_id) FROM rinse.deliveries('sale');
CALL deliver(12);
SELECT column_name, why FROM news;
UPDATE night SET amount = amount || '00';
TABLE news;

-- A stopped delivery is no history until it is accepted.
UPDATE night SET amount = '£' || amount;
SELECT rinse.stop_delivery('night', 'sale', 'march.csv') > 0;
TABLE latest;
SELECT column_name, why FROM news;
SELECT rinse.accept_drift('sale') > 0;
SELECT inserted FROM rinse.load('night', 'sale', on_drift => 'stop');
SELECT rinse.accept_drift('sale', -1);

-- Muting and fixing.
CALL deliver(13, 30);
SELECT column_name, measure, expected FROM news;
SELECT rinse.set_drift('sale', 'amount', mute => true), rinse.set_drift('sale', measure => 'rows', low => 50);
SELECT column_name, measure, expected FROM news;
SELECT rinse.set_drift('sale', measure => 'rows', low => 31, high => 31), rinse.set_drift('sale', 'Amount');
SELECT column_name, measure, expected FROM news;
TABLE sale_drift_settings;
SELECT rinse.set_drift('sale', 'amuont', mute => true);
SELECT rinse.set_drift('sale', 'city', 'filled', low => 90);
SELECT rinse.set_drift('sale', 'city', 'format', low => 0);
SELECT rinse.set_drift('sale', 'city', 'rows', mute => true);
SELECT rinse.set_drift('sale', measure => 'rows');
SELECT low, high, got, severity FROM rinse.drift_history('sale') WHERE measure = 'rows'
ORDER BY run_id LIMIT 9;

-- Another role sees the figures of its own deliveries only, until it may read the log.
CREATE ROLE drift_clerk;
GRANT SELECT ON night, news, latest TO drift_clerk;
GRANT INSERT ON sale TO drift_clerk;
SET ROLE drift_clerk;
TABLE news;
SELECT inserted FROM rinse.load('night', 'sale', on_drift => 'stop');
SELECT count(*), count(source) AS own, count(rows_read) AS counted FROM rinse.deliveries('sale');
SELECT rinse.accept_drift('sale');
SELECT rinse.set_drift('sale', mute => true);
RESET ROLE;
GRANT SELECT ON sale_drift_log TO drift_clerk;
SET ROLE drift_clerk;
SELECT count(*) FROM rinse.deliveries('sale');
RESET ROLE;

-- A damaged summary is passed over.
UPDATE sale_drift_log SET summary = substr(summary, 1, 300);
TABLE news;

-- A table's first loads say nothing, values of any type are summarised, and old summaries go.
CREATE TABLE note (n int, at timestamptz, id uuid, tags text[]);
CREATE TABLE notes AS SELECT 1 AS n, now() AS at, gen_random_uuid() AS id, '{a}'::text[] AS tags;
SELECT inserted FROM rinse.load('notes', 'note');
SELECT inserted FROM rinse.load('notes', 'note');
SELECT count(rinse.load('notes', 'note', on_drift => 'ignore')) FROM generate_series(1, 60);
SELECT count(*), count(summary), count(DISTINCT digest) FROM note_drift_log;

DROP VIEW news, latest;
DROP TABLE sale, sale_exceptions, night, note, note_exceptions, notes;
SELECT to_regclass('sale_drift_log'), to_regclass('sale_drift_settings');
DROP PROCEDURE deliver;
DROP ROLE drift_clerk;
