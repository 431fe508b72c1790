-- Cases in which a careless load would change a value, lose a row or log one twice.
SET client_min_messages TO warning;
SET datestyle TO iso;
SET lc_monetary TO 'C';
\set counts 'SELECT inserted, unchanged, rejected FROM'

-- Money is read as any other number.
CREATE TABLE bill (amount text);
INSERT INTO bill VALUES ('12,5'), ('1.200,50'), ('3,25'), ('1,239'), ('-$1,234.50'), ('much');
CREATE TABLE paid (amount money);
:counts rinse.load('bill', 'paid', locale => 'de');
TABLE paid;
SELECT value, reason FROM rinse.exceptions('paid');

-- Some types do not call a bad value a data error.
CREATE TABLE typed_in (words text, path text, relation text, numbers text);
INSERT INTO typed_in VALUES ('a b', '$.a', 'pg_class', '{1}'), ('''', '$.', 'nowhere', '{{{{{{{1}}}}}}}');
CREATE TABLE odd (words tsvector, path jsonpath, relation regclass, numbers int[]);
:counts rinse.load('typed_in', 'odd');
SELECT column_name, kind FROM rinse.exceptions('odd');

-- An instant's date is that of the session's clock.
SET timezone TO 'America/New_York';
CREATE TABLE instant (day timestamptz);
INSERT INTO instant VALUES ('2020-01-01 00:00'), ('2020-01-05 19:00');
CREATE TABLE calendar (day date);
:counts rinse.load('instant', 'calendar');
TABLE calendar;
SELECT value, reason FROM rinse.exceptions('calendar');

-- A correction that went with TRUNCATE is asked for again.
CREATE TABLE feed (id text, n text);
INSERT INTO feed VALUES ('1', '1'), ('2', 'two');
CREATE TABLE tally (id int PRIMARY KEY, n int);
:counts rinse.load('feed', 'tally', upsert_on => '{id}');
UPDATE tally_exceptions SET n = '2';
SELECT resolved FROM rinse.retry('tally');
:counts rinse.load('feed', 'tally', upsert_on => '{id}');
SELECT value, status FROM rinse.exceptions('tally');
TRUNCATE tally;
:counts rinse.load('feed', 'tally', upsert_on => '{id}');
SELECT value, status FROM rinse.exceptions('tally');

-- So is one that went with DELETE, whose key is looked for as it was corrected and converted.
CREATE TABLE daily_feed (day text, n text, note text);
INSERT INTO daily_feed VALUES ('24.12.2020', '1', 'a'), ('32.12.2020', '2', 'b');
CREATE TABLE daily (day date PRIMARY KEY, n int, note text);
\set load_daily :counts ' rinse.load(''daily_feed'', ''daily'', upsert_on => ''{day}'');'
:load_daily
UPDATE daily_exceptions SET day = '31.12.2020';
SELECT resolved FROM rinse.retry('daily');
:load_daily
SELECT value, status FROM rinse.exceptions('daily');
DELETE FROM daily WHERE day = '2020-12-31';
:load_daily
:load_daily
SELECT value, status FROM rinse.exceptions('daily');

-- A later load resolves the exceptions of the rows that it inserts (25) or updates (24). A retry
-- overwrites a row that later loads left alone (26), or for which they brought the bad row again (27).
TRUNCATE daily_feed, daily_exceptions;
INSERT INTO daily VALUES ('2020-12-26', 0, 'first'), ('2020-12-27', 0, 'first');
INSERT INTO daily_feed SELECT d || '.12.2020', 'x', 'old' FROM generate_series(24, 27) d;
:load_daily
DELETE FROM daily_feed WHERE day LIKE '26%';
UPDATE daily_feed SET n = '7', note = 'new' WHERE day NOT LIKE '27%';
UPDATE daily SET note = 'edited' WHERE day = '2020-12-27';
:load_daily
UPDATE daily_exceptions SET n = '5';
SELECT resolved, still_open FROM rinse.retry('daily');
SELECT * FROM daily ORDER BY 1;
SELECT day, rinse_status FROM daily_exceptions ORDER BY 1;

-- A row is a repeat after its table has lost or renamed a column, but not with its values swapped.
CREATE TABLE pair_feed (gone text, a text, b text);
INSERT INTO pair_feed VALUES ('here', '1', 'x');
CREATE TABLE pair (unused text, gone text, a int, b int);
:counts rinse.load('pair_feed', 'pair');
ALTER TABLE pair DROP unused, DROP gone;
ALTER TABLE pair RENAME a TO c;
ALTER TABLE pair_feed RENAME a TO c;
INSERT INTO pair_feed VALUES ('here', 'x', '1');
:counts rinse.load('pair_feed', 'pair');
SELECT c, b FROM pair_exceptions ORDER BY rinse_id;

-- A resolved exception stands in for its row only until another load overwrites the correction.
CREATE TABLE level (id int PRIMARY KEY, n numeric(4, 1));
CREATE TABLE level_feed AS VALUES ('1', 'x'), ('2', 'x');
\set tonight ':counts rinse.load(''level_feed'', ''level'', ''{id}'', ''{"id": "column1", "n": "column2"}'')'
:tonight;
UPDATE level_exceptions SET n = '9';
SELECT resolved FROM rinse.retry('level');
UPDATE level_feed SET column2 = CASE column1 WHEN '1' THEN '8' ELSE '9' END;
:tonight;
UPDATE level_feed SET column2 = 'x';
:tonight;
:tonight;
SELECT id, n, rinse_status FROM level_exceptions ORDER BY rinse_id;
DROP TABLE level_feed, level, level_exceptions, level_history;

-- An id that a spreadsheet has cut short is not padded with zeros.
CREATE TABLE barcode (id bigint, code numeric(20), mass numeric);
CREATE TABLE barcode_feed (id, code, mass) AS
  SELECT v, v, v FROM unnest('{1.23457E+15, 1.5E+3, 1e+15, 1.23456789012E+11}'::text[]) v;
:counts rinse.load('barcode_feed', 'barcode');
SELECT column_name, value, reason FROM rinse.exceptions('barcode');
DROP TABLE barcode_feed, barcode, barcode_exceptions;

-- A guard's reasons follow a renamed label.
CREATE TYPE mood AS ENUM ('good', 'bad');
CREATE TABLE diary (m mood);
SELECT rinse.add_rule('diary', 'cheerful', 'm <> ''bad'''), rinse.guard('diary');
INSERT INTO diary VALUES ('bad');
INSERT INTO diary VALUES ('bad');
ALTER TYPE mood RENAME VALUE 'bad' TO 'poor';
INSERT INTO diary VALUES ('poor');
SELECT m, rinse_comment FROM diary_exceptions ORDER BY rinse_id;
DROP TABLE daily_feed, daily, daily_exceptions, daily_history, pair_feed, pair, pair_exceptions,
  diary, diary_exceptions;
DROP TYPE mood;

-- A trigger stamps the row when its dirty bit is set.
CREATE TABLE stamped (n int, version int, note text, dirty boolean);
INSERT INTO stamped VALUES (-1, 1, 'old');
CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql
  AS 'BEGIN NEW.version := OLD.version + 1; RETURN NEW; END';
CREATE TRIGGER stamp BEFORE UPDATE ON stamped FOR EACH ROW EXECUTE FUNCTION stamp();
SELECT rinse.add_rule('stamped', 'positive', 'n > 0');
SELECT rows_read, failed, logged FROM rinse.sweep('stamped', 'dirty');
SELECT rows_read, failed, logged FROM rinse.sweep('stamped', 'dirty');

-- A new column has nothing to do with a dropped one of its name.
ALTER TABLE stamped DROP note;
ALTER TABLE stamped ADD note text DEFAULT 'new';
SELECT retried, untouched FROM rinse.retry('stamped');
UPDATE stamped_exceptions SET n = '1';
SELECT resolved FROM rinse.retry('stamped');
TABLE stamped;
SELECT rinse_original->>'note (dropped)' AS kept FROM stamped_exceptions;

-- A temporary target goes without a DROP, and its successor takes over the exceptions.
BEGIN;
CREATE TEMP TABLE brief (n int) ON COMMIT DROP;
:counts rinse.load('feed', 'brief');
COMMIT;
CREATE TEMP TABLE brief (n int);
SELECT rinse.guard('brief');

-- What cannot be done right is refused.
SELECT rinse.add_rule('tally', 'place', 'tableoid <> 0');
:counts rinse.load('feed', 'tally', mapping => '{"n": "tableoid::int"}');
CREATE RULE copied AS ON INSERT TO calendar DO ALSO INSERT INTO instant VALUES (NEW.day);
\set SHOW_CONTEXT never
:counts rinse.load('instant', 'calendar');

-- No object of the extension stands in the way of these names.
SET search_path TO public, rinse;
DROP TABLE IF EXISTS run_log, exception, exception_count, violation, rule_result, load_result;

DROP TABLE bill, paid, paid_exceptions, typed_in, odd, odd_exceptions, instant, calendar,
  calendar_exceptions, feed, tally, tally_exceptions, stamped, stamped_exceptions, brief,
  brief_exceptions;
DROP FUNCTION stamp;
