-- Orders with one rule of each kind, and a few rows that break it.
CREATE FUNCTION dice(n int, salt text, sides int) RETURNS int IMMUTABLE
  RETURN ('x' || left(md5(salt || n), 7))::bit(28)::int % sides;
CREATE TABLE sale AS
  SELECT n AS id, 'INV-' || lpad((1000 + 10 * n)::text, 6, '0') AS invoice,
         (ARRAY['open', 'paid', 'it''s lost'])[1 + dice(n, 'status', 3)] AS status,
         (10000 + 37 * dice(n, 'zip', 40))::text AS zip, 'Town ' || chr(65 + dice(n, 'zip', 40) % 23) AS "Town",
         1 + dice(n, 'quantity', 9) AS quantity, (5 + dice(n, 'price', 9000) / 100.0)::numeric(8, 2) AS price,
         NULL::numeric(10, 2) AS total, date '2023-01-01' + dice(n, 'day', 500) AS ordered, NULL::date AS paid_on,
         upper(left(md5(n::text), 8)) AS token
  FROM generate_series(1, 600) n WHERE n NOT IN (17, 40, 41, 42);
UPDATE sale SET total = quantity * price,
                paid_on = CASE status WHEN 'paid' THEN ordered + dice(id, 'wait', 30) END;
UPDATE sale SET status = 'piad' WHERE id = 100;
UPDATE sale SET "Town" = 'Elsewhere' WHERE id IN (110, 111);
UPDATE sale SET "Town" = NULL WHERE id = 112;
UPDATE sale SET zip = 'N/A' WHERE id = 120;
UPDATE sale SET quantity = 500 WHERE id = 130;
UPDATE sale SET price = -price, total = -total WHERE id = 131;
UPDATE sale SET paid_on = ordered - 3 WHERE id = (SELECT min(id) FROM sale WHERE status = 'paid');
UPDATE sale SET paid_on = NULL WHERE id = (SELECT max(id) FROM sale WHERE status = 'paid');
UPDATE sale SET ordered = '1900-01-01' WHERE id = 140;
UPDATE sale SET token = 'A1' WHERE id = 150;
UPDATE sale SET id = 599 WHERE id = 600;
SELECT kind, name, definition, failed, detail FROM rinse.suggest_rules('sale');

-- The same as a file would bring it, with decimal commas and the day first.
CREATE TABLE staged AS
  SELECT id::text, status, quantity::text, replace(price::text, '.', ',') AS price,
         replace(total::text, '.', ',') AS total, to_char(ordered, 'DD/MM/YYYY') AS ordered,
         to_char(paid_on, 'DD/MM/YYYY') AS paid_on, 'u' || id || '@example.org' AS email,
         to_char(ordered + time '08:00' + id * interval '1 min', 'YYYY-MM-DD HH24:MI') AS seen
  FROM sale;
UPDATE staged SET price = 'free' WHERE id = '200';
UPDATE staged SET quantity = ' 3 ', ordered = '31/02/2023', email = 'u201@' WHERE id = '201';
UPDATE staged SET total = '', seen = 'never', email = ' u202@example.org' WHERE id = '202';
SELECT kind, definition, failed FROM rinse.suggest_rules('staged', kinds => '{format,range,order,formula}');

-- Types whose text does not tell all.
CREATE TYPE pair AS (a int, b int);
CREATE TABLE odd AS
  SELECT CASE id WHEN 1 THEN 2.0 ELSE id::numeric END AS id, price::real AS price, quantity::smallint,
         price::real * quantity::float8 AS total, quantity * 200000000 AS big, (quantity + id % 3) * 100000000 AS bigger,
         quantity * 200000000::bigint + (quantity + id % 3) * 100000000 AS biggest,
         CASE id WHEN 5 THEN 'NaN' WHEN 6 THEN '-Infinity' ELSE price * 1.1 + id % 7 END::float8 AS rate,
         CASE id WHEN 7 THEN 'infinity' ELSE ordered::timestamptz END AS since,
         CASE id WHEN 8 THEN '0044-03-15 BC' ELSE ordered END AS day,
         (price::float8 + id * 0.1::float8)::text AS summed, (id * 0.1)::text AS tenth, price::text AS listed,
         status::char(12), paid_on IS NULL AS unpaid, ROW(1, NULL)::pair AS pair, to_json(status) AS document
  FROM sale WHERE quantity < 10;

-- Each suggestion is a rule, and fails as many rows as it said.
CREATE TABLE suggested AS
  SELECT DISTINCT ON (source, definition) source, s.*
  FROM unnest('{sale,staged,odd}'::regclass[]) source,
       (VALUES (NULL), ('{not_null,length,range,if_then}'::text[])) chosen (kinds),
       rinse.suggest_rules(source, kinds => kinds, min_confidence => 0.8) s;
UPDATE suggested SET name = md5(definition);
SELECT count(DISTINCT kind) AS kinds, count(*) FILTER (WHERE failed > 0) > 40 AS many_fail FROM suggested;
DO $$ BEGIN PERFORM rinse.add_rule(source, name, definition) FROM suggested; END $$;
SELECT s.source, definition, s.failed, v.failed AS validated
FROM suggested s
LEFT JOIN (SELECT source, v.* FROM unnest('{sale,staged,odd}'::regclass[]) source, rinse.validate(source) v) v
  ON (v.source, v.rule) = (s.source, s.name)
WHERE s.failed IS DISTINCT FROM v.failed;

-- The order of the rows has no say.
CREATE VIEW shuffled AS SELECT * FROM sale ORDER BY token;
SELECT * FROM rinse.suggest_rules('shuffled') EXCEPT SELECT * FROM rinse.suggest_rules('sale');

-- Unrelated columns have no rules between them, and what is declared is not suggested.
CREATE TABLE noise (id int PRIMARY KEY, a int NOT NULL, b int, c text, d text, e numeric);
INSERT INTO noise
  SELECT n, dice(n, 'a', 50), 100 + dice(n, 'b', 900), chr(97 + dice(n, 'c', 4)),
         CASE dice(n, 'd', 40) WHEN 0 THEN 'no' ELSE 'yes' END, dice(n, 'e', 5000) / 100.0
  FROM generate_series(1, 500) n;
SELECT kind, definition FROM rinse.suggest_rules('noise');

SELECT definition, confidence FROM rinse.suggest_rules('sale', '{status,token}', min_confidence => 1);
SELECT * FROM rinse.suggest_rules('sale', kinds => '{}');
SELECT * FROM rinse.suggest_rules('sale', kinds => '{uniq}');
SELECT * FROM rinse.suggest_rules('sale', min_confidence => 95);
TRUNCATE noise;
SELECT * FROM rinse.suggest_rules('noise');

DROP VIEW shuffled;
DROP TABLE sale, staged, odd, suggested, noise;
DROP TYPE pair;
DROP FUNCTION dice;
