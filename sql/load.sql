\set VERBOSITY terse
\set counts 'SELECT rows_read, inserted, updated, unchanged, rejected, flagged FROM'
\set retry 'SELECT retried, resolved, still_open, untouched FROM'

-- Conversion, with the conventions of each column.
CREATE TYPE size AS ENUM ('S', 'L');
CREATE DOMAIN positive AS int CHECK (VALUE > 0);
CREATE TABLE typed (
  id int GENERATED ALWAYS AS IDENTITY, small smallint, price numeric(6, 2), born date,
  at timestamp(0), ok boolean, code varchar(3), size size, rank positive, note text DEFAULT 'none'
);
CREATE TABLE raw (no text, "Small" text, "PRICE " text, "b.o.r.n" text, at text, ok text,
                  code text, size text, rank text, extra text);
INSERT INTO raw VALUES
  ('9', ' 7 ', '1.234,50', '25/12/2020', '2020-01-02 03:04:05', 'yes', 'abc', ' S', '1'),
  ('9', '7.0', '2.000', '03/04/2020', '', 'N', '', '', ' '),
  ('9', '7.5', '1,239', '29/02/1975', '2020-01-02 03:04:05.6', 'perhaps', 'abcd', 'M', '0'),
  ('9', '40000', '12345,00', '2020-01-02 10:00', 'N/A', NULL, NULL, NULL, NULL),
  ('9', '-1', '0,5', '12345-01-01', '-infinity', NULL, NULL, NULL, NULL);
:counts rinse.load('raw', 'typed');
SET datestyle = iso;
TABLE typed;
SELECT exception_id AS id, column_name, value, reason FROM rinse.exceptions('typed');

-- A correction is read as its load was.
UPDATE typed_exceptions SET small = '4', price = '1.000', born = '01/02/2020', at = NULL
WHERE small = '40000';
:retry rinse.retry('typed');
:retry rinse.retry('typed', all_rows => true);
SELECT price, born, note FROM typed WHERE small = 4;

-- What a column leaves open is an error, unless it is a stray.
CREATE TABLE open_question AS SELECT '03/04/2020' AS born, '1,234' AS price;
SET client_min_messages = warning;
\set VERBOSITY default
:counts rinse.load('open_question', 'typed', date_order => 'mdy');
:counts rinse.load('open_question', 'typed', mapping => '{"price": null}');
\set VERBOSITY terse
:counts rinse.load('open_question', 'typed', locale => 'en-GB');
SELECT price, born FROM typed WHERE small IS NULL;
INSERT INTO open_question SELECT '2020-01-01', '1' FROM generate_series(1, 50);
:counts rinse.load('open_question', 'typed');

RESET client_min_messages;

-- Every reason that a table can have.
CREATE TABLE team (id int PRIMARY KEY);
INSERT INTO team VALUES (1);
CREATE TABLE staff (
  id int PRIMARY KEY, name text NOT NULL, age int CHECK (age > 0),
  team int REFERENCES team DEFERRABLE INITIALLY DEFERRED, boss int REFERENCES staff,
  shift int4range, EXCLUDE USING gist (shift WITH &&)
);
SELECT rinse.add_rule('staff', 'young', 'age < 100'), rinse.add_rule('staff', 'adult', 'age >= 18', 'flag'),
       rinse.add_rule('staff', 'name', 'UNIQUE (name)');
CREATE TABLE hires (id text, name text, age text, team text, boss text, shift text);
INSERT INTO hires VALUES
  (1, 'boss comes later', 30, 1, 9, '[1,5)'),
  (2, NULL, 'x', 1, NULL, NULL), (3, 'unborn', -1, 1, NULL, NULL), (4, 'no team', 30, 2, NULL, NULL),
  (5, 'no boss', 30, 1, 77, NULL), (6, 'ancient', 200, 1, NULL, NULL), (7, 'child', 12, 1, NULL, NULL),
  (8, 'child', 30, 1, NULL, NULL), (9, 'boss', 60, 1, 9, '[7,9)'), (10, 'overlap', 30, 1, NULL, '[8,9)'),
  (9, 'same id', 30, 1, NULL, NULL);
BEGIN;
:counts rinse.load('hires', 'staff');
-- The constraint is deferred again.
INSERT INTO staff VALUES (11, 'early', 30, 3);
INSERT INTO team VALUES (3);
COMMIT;
SELECT id, name FROM staff ORDER BY id;
SELECT column_name, value, rule, kind FROM rinse.exceptions('staff') ORDER BY kind, rule, value;
:counts rinse.load('hires', 'staff', max_rejects => 1);

-- Partitions and triggers, with a guard. Only the row's own errors set it aside.
CREATE TABLE log (year int, text text NOT NULL) PARTITION BY LIST (year);
CREATE TABLE log_2020 PARTITION OF log FOR VALUES IN (2020);
CREATE FUNCTION mend() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NEW.text = 'skip' THEN RETURN NULL; END IF;
  IF NEW.text = 'raise' THEN RAISE 'not this one'; END IF;
  IF NEW.text = 'disk' THEN RAISE disk_full; END IF;
  NEW.text := lower(coalesce(NEW.text, 'mended'));
  RETURN NEW;
END $$;
CREATE TRIGGER mend BEFORE INSERT ON log FOR EACH ROW EXECUTE FUNCTION mend();
SELECT rinse.add_rule('log', 'word', $$text ~ '^[a-z]+$'$$), rinse.guard('log');
CREATE TABLE lines (year int, text text);
INSERT INTO lines VALUES (2020, NULL), (1999, 'a'), (2020, 'skip'), (2020, 'UP'), (2020, 'raise'),
                         (2020, '4'), (2020, '4');
:counts rinse.load('lines', 'log');
:counts rinse.load('lines', 'log');
SELECT year, text, rinse_comment FROM log_exceptions ORDER BY rinse_id;
INSERT INTO lines VALUES (2020, 'disk');
:counts rinse.load('lines', 'log');

-- Upserts: the first row with a key counts, and a second run changes nothing.
CREATE TABLE stock (sku text, count int, seen date DEFAULT '2000-01-01');
CREATE TABLE counted (sku text, count text);
INSERT INTO counted VALUES ('a', 1), ('b', 2), ('a', 1), ('b', 3), ('c', 'x'), (NULL, 4);
:counts rinse.load('counted', 'stock', upsert_on => '{sku}');
:counts rinse.load('counted', 'stock', upsert_on => '{sku}');
SELECT sku, count, rinse_comment FROM stock_exceptions ORDER BY rinse_id;
UPDATE counted SET count = 9 WHERE sku = 'a';
INSERT INTO stock VALUES ('c', 0);
:counts rinse.load('counted', 'stock', upsert_on => '{sku}');
UPDATE stock_exceptions SET count = '5' WHERE sku = 'c';
:retry rinse.retry('stock');
UPDATE counted SET count = 10 WHERE sku = 'a';
:counts rinse.load('counted', 'stock', upsert_on => '{sku}', keep_history => false);
SELECT * FROM stock ORDER BY sku;
SELECT count(*) AS exceptions FROM stock_exceptions;
SELECT key, column_name, old_value, new_value FROM rinse.history('stock');
SELECT rinse.prune_history('stock', '1 day') AS old, rinse.prune_history('stock', '0') AS rest;

-- Mappings. What a failed expression read does not pass for its result.
CREATE TABLE contact (name text, born text, source text);
CREATE TABLE cards AS VALUES ('ann', '3 May 1990'), ('bob', '31 June 1990');
:counts rinse.load('cards', 'contact', mapping => $${"name": "column1", "source": "'cards'",
  "born": "rinse.read_date(column2, strict => true)"}$$);
:retry rinse.retry('contact', all_rows => true);
SELECT column_name, value, kind FROM rinse.exceptions('contact');
UPDATE contact_exceptions SET born = '1990-06-30';
:retry rinse.retry('contact');
TABLE contact;

-- Replacements and violating formats, of the source and of the target.
CREATE TABLE phone (number text);
CREATE TABLE dialled AS SELECT unnest('{555-1234, 5551234, 5559999, ask}'::text[]) AS number;
\o /dev/null
SELECT rinse.mark_format('phone', 'number', '9999999', 'violates'), rinse.guard('phone'),
       rinse.mark_format('dialled', 'number', 'aaa', 'violates'),
       rinse.set_replacement('dialled', 'number', '5551234', '555-1234');
\o
:counts rinse.load('dialled', 'phone');
INSERT INTO phone VALUES ('1234567');
SELECT value, reason FROM rinse.exceptions('phone');

-- A swept row without a key is corrected in place, and its dirty bit cleared.
CREATE TABLE keyless (n int, extra json, dirty boolean);
INSERT INTO keyless VALUES (0, '{}'), (0, '{}'), (1, '{}'), (-1, NULL);
SELECT rinse.add_rule('keyless', 'n', 'n > 0');
SELECT failed, logged FROM rinse.sweep('keyless', 'dirty');
UPDATE keyless_exceptions SET n = rinse_id + 10;
DELETE FROM keyless WHERE n = -1;
:retry rinse.retry('keyless');
SELECT * FROM keyless ORDER BY n;

-- Bad rows of three kinds through several chunks, against the same choice in SQL.
CREATE TABLE many AS
  SELECT i, (CASE WHEN i % 97 = 0 THEN i - 1 ELSE i END)::text AS id,
         CASE WHEN i % 89 = 0 THEN 'x' WHEN i % 83 = 0 THEN '2' ELSE '1' END AS team
  FROM generate_series(1, 10000) i;
CREATE TABLE kept (i int, id int UNIQUE, team int REFERENCES team);
:counts rinse.load('many', 'kept');
SELECT (SELECT array_agg(i ORDER BY i) FROM kept) = array_agg(i ORDER BY i) AS agrees,
       (SELECT count(*) FROM kept_exceptions) + count(*) AS all_rows
FROM (SELECT min(i) AS i FROM many WHERE team = '1' GROUP BY id) expected;

-- Wrong calls.
:counts rinse.load('cards', 'contact');
:counts rinse.load('cards', 'contact', mapping => '["name"]');
:counts rinse.load('cards', 'contact', mapping => '{"nothing": "column1"}');
:counts rinse.load('cards', 'contact', mapping => '{"name": "nothing"}');
ALTER TABLE typed ADD twice int GENERATED ALWAYS AS (2 * id) STORED;
:counts rinse.load('raw', 'typed', mapping => '{"twice": "no"}');
:counts rinse.load('counted', 'stock', upsert_on => '{seen}');
:counts rinse.load('counted', 'rinse.runs');
:counts rinse.load('counted', 'stock', max_rejects => -1);
SELECT rinse.admit(0);

SELECT format('DROP TABLE %s CASCADE', string_agg(oid::regclass::text, ', ')) AS statement
FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p') \gset
:statement;
DROP TYPE size;
DROP DOMAIN positive;
DROP FUNCTION mend;
