\set VERBOSITY terse
-- Parallel workers read a table a few pages at a time, at this limit.
SET rinse.memory_limit = '8MB';
SET min_parallel_table_scan_size = 0;
SET max_parallel_workers_per_gather = 3;
SET client_min_messages = warning;

CREATE TABLE visit AS
  SELECT n AS id, repeat(md5(n::text), 6) AS token, nullif(n % 7, 0) AS day,
         CASE WHEN n % 10000 = 0 THEN repeat(md5(n::text), 2200) WHEN n % 3 = 0 THEN '' END AS note
  FROM generate_series(1, 20000) n;
DELETE FROM visit WHERE id BETWEEN 3000 AND 4000;
CREATE TABLE parted (LIKE visit) PARTITION BY LIST (day);
CREATE TABLE parted_none PARTITION OF parted FOR VALUES IN (0);
CREATE TABLE parted_few (note text, day int, token text, id int);
ALTER TABLE parted ATTACH PARTITION parted_few FOR VALUES IN (1, 2);
CREATE TABLE parted_rest PARTITION OF parted DEFAULT;
INSERT INTO parted TABLE visit;

CREATE FUNCTION reader() RETURNS int LANGUAGE internal STABLE PARALLEL SAFE AS 'pg_backend_pid';
CREATE FUNCTION read_by(source text, field text DEFAULT 'reader()') RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('CREATE TEMP VIEW readers AS SELECT %s AS pid FROM %s', field, source);
  SELECT CASE top_value WHEN pg_backend_pid()::text THEN 'the backend' ELSE 'workers' END
  FROM rinse.profile('readers') INTO source;
  DROP VIEW readers;
  RETURN source;
END $$;
SELECT read_by('visit'), read_by('parted'), read_by('visit', 'pg_backend_pid()') AS restricted;

-- A sketch's bytes depend on the order of the rows, and on where each group of them ends.
CREATE FUNCTION with_workers(count int, work text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  PERFORM set_config('max_parallel_workers_per_gather', count::text, true),
          set_config('rinse.threads', (count + 1)::text, true);
  EXECUTE format('SELECT md5(string_agg(q::text, '','')) FROM (%s) q', work) INTO work;
  RETURN work;
END $$;
SELECT bool_and(exact) FROM rinse.profile('visit');
SELECT query, count(DISTINCT with_workers(count, query)) AS results
FROM unnest(ARRAY[0, 1, 3]) count,
     unnest(ARRAY[$$SELECT * FROM rinse.summaries('visit')$$, $$SELECT * FROM rinse.summaries('parted')$$,
                  $$SELECT * FROM rinse.discover_keys('parted', '{id, day}')$$]) query
GROUP BY 1 ORDER BY 1;

-- They see what the transaction has written.
BEGIN;
DELETE FROM visit WHERE id > 10;
UPDATE visit SET id = -id;
SELECT distinct_values, min, max FROM rinse.profile('visit', '{id}');
ROLLBACK;

-- A worker's error, a cancel, and no worker to be had.
CREATE VIEW failing AS SELECT 1 / (id - 15000) AS ratio FROM visit;
SELECT * FROM rinse.profile('failing');
CREATE VIEW slow AS SELECT pg_sleep(1)::text FROM visit;
SET statement_timeout = 200;
SELECT * FROM rinse.profile('slow');
RESET statement_timeout;
SET max_parallel_workers = 0;
SELECT read_by('visit');
RESET max_parallel_workers;
ALTER TABLE parted_few SET (parallel_workers = 0);
SELECT read_by('parted');

CREATE TEMP TABLE own AS TABLE visit;
SELECT read_by('own'), max FROM rinse.profile('own', '{id}');

CREATE ROLE regress_workers;
GRANT USAGE ON SCHEMA rinse TO regress_workers;
GRANT EXECUTE ON FUNCTION rinse.profile TO regress_workers;
GRANT SELECT (id) ON visit TO regress_workers;
SET ROLE regress_workers;
SELECT max FROM rinse.profile('visit', '{id}');
SELECT max FROM rinse.profile('visit', '{token}');
RESET ROLE;
ALTER TABLE visit ENABLE ROW LEVEL SECURITY;
CREATE POLICY few ON visit USING (id < 8);
SET ROLE regress_workers;
SELECT max FROM rinse.profile('visit', '{id}');
RESET ROLE;

-- The commonest types are printed without their output functions, but just as those would.
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';
SELECT count(*) FILTER (WHERE rinse.stable_text(moment) <> moment::text
                           OR rinse.stable_text(moment::timestamp) <> moment::timestamp::text
                           OR rinse.stable_text(moment::date) <> moment::date::text) AS differ, count(*)
FROM (SELECT unnest('{-infinity, infinity, 4714-11-24 BC, 0001-12-31 23:59:59.5 BC, 0001-01-01,
                      294276-12-31 23:59:59.999999}'::timestamptz[])
      UNION ALL SELECT to_timestamp(n * 123456789.0123) FROM generate_series(-1000, 1000) n) t (moment);
SELECT rinse.stable_text(n) FROM unnest('{NaN, -Infinity, -0, 0.1, 1e15, -2.2250738585072014e-308}'::float8[]) n;
SELECT rinse.stable_text('-32768'::int2), rinse.stable_text('-2147483648'::int4),
       rinse.stable_text('-9223372036854775808'::int8), rinse.stable_text('5874897-12-31'::date);

DROP TABLE visit, parted CASCADE;
DROP FUNCTION reader, read_by, with_workers;
DROP OWNED BY regress_workers;
DROP ROLE regress_workers;
