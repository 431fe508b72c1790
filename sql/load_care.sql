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
