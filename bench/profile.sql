\ir lib/names.sql
-- Four columns in which most values are distinct, three of some thousands, and three of a few.
CREATE TABLE t AS
  SELECT 'K' || to_char(n, 'FM0000000') AS id, initcap(name) AS name,
         replace(lower(name), ' ', '.') || n % 100 || '@example.org' AS email,
         to_char(random() * 1e10, 'FM(000) 000-0000') AS phone,
         to_char(date '1950-01-01' + (random() * 20000)::int, 'DD/MM/YYYY') AS born,
         to_char(random() * 40000, 'FM00000') AS zip,
         round((random() * 500)::numeric, 2)::text AS paid,
         (ARRAY['open', 'closed', 'N/A', NULL])[1 + n % 4] AS status,
         chr(65 + (random() * 25)::int) AS grade, (random() < 0.3)::text AS member
  FROM bench.names(bench.size(1000000)) WITH ORDINALITY AS names (name, n);
VACUUM (FREEZE, ANALYZE) t;

CREATE FUNCTION each_column(expression text) RETURNS text
  RETURN (SELECT 'SELECT ' || string_agg(format(expression, attname), ', ') || ' FROM t'
          FROM pg_attribute WHERE attrelid = 't'::regclass AND attnum > 0);

SELECT bench.agree('distinct names', distinct_values, (SELECT count(DISTINCT name COLLATE "C") FROM t))
FROM profile('t', '{name}');
SELECT bench.record('exact profile, 1M x 10', peer, ours, bench.seconds(each_column(expression), runs => runs))
FROM bench.seconds($$SELECT * FROM profile('t')$$) AS ours,
     (VALUES ('a plain scan', 'count(%I)', 3),
             ('count(DISTINCT) alone', 'count(DISTINCT %I COLLATE "C")', 1)) AS peers (peer, expression, runs);
SELECT bench.record('describe, 1M x 10', 'profile', bench.seconds($$SELECT * FROM describe('t')$$),
  bench.seconds($$SELECT * FROM profile('t')$$));
SET rinse.memory_limit = '32MB';
SELECT bench.record('describe within 32 MB, 1M x 10', 'profile', bench.seconds($$SELECT * FROM describe('t')$$),
  bench.seconds($$SELECT * FROM profile('t')$$));
RESET rinse.memory_limit;
SELECT bench.record('summarize into a sketch, 1M', 'count(DISTINCT)',
  bench.seconds('SELECT summarize(phone) FROM t'),
  bench.seconds('SELECT count(DISTINCT phone COLLATE "C") FROM t'));
SELECT bench.record_threads('exact profile, 1M x 10', $$SELECT * FROM profile('t')$$);

CREATE TABLE typed AS
  SELECT n AS id, (random() * 40000)::int AS customer, (random() * 9)::int2 AS quantity,
         date '2020-01-01' + (random() * 1500)::int AS ordered,
         timestamptz '2020-01-01Z' + (random() * 1e8)::int * interval '1s' AS paid,
         round((random() * 500)::numeric, 2) AS price, round(random() * 1e4) / 100 AS weight
  FROM generate_series(1, bench.size(1000000)) AS n;
VACUUM (FREEZE, ANALYZE) typed;
SELECT bench.record('exact profile, 1M x 7 typed', 'a plain scan',
  bench.seconds($$SELECT * FROM profile('typed')$$),
  bench.seconds($$SELECT count(id), count(customer), count(quantity), count(ordered), count(paid),
                         count(price), count(weight) FROM typed$$));
SELECT bench.record_threads('exact profile, 1M x 7 typed', $$SELECT * FROM profile('typed')$$);
