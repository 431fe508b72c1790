\ir lib/names.sql
-- Each text column has a fault of its own in about one row of a hundred.
CREATE TABLE t AS
  SELECT n AS id,
         CASE WHEN random() < 0.01 THEN name || ' ' ELSE name END AS name,
         CASE WHEN random() < 0.01 THEN 'N/A' ELSE lower(replace(name, ' ', '.')) || n % 97 || '@example.com' END AS email,
         zip::text,
         CASE WHEN random() < 0.01 THEN overlay(city PLACING 'q' FROM 3) ELSE city END AS city,
         CASE WHEN random() > 0.01 THEN 'S' || zip / 800 END AS state,
         to_char(day, CASE WHEN random() < 0.01 THEN 'DD Mon YYYY' ELSE 'YYYY-MM-DD' END) AS ordered,
         quantity, price, quantity * price + (random() < 0.01)::int AS total
  FROM (SELECT row_number() OVER ()::int AS n, name, 10000 + (random() * 20000)::int AS zip,
               1 + (random() * 8)::int AS quantity, round((random() * 90)::numeric, 2) AS price,
               date '2020-01-01' + (random() * 1500)::int AS day
        FROM bench.names(bench.size(1000000)) AS name) drawn,
    LATERAL (SELECT initcap(translate(left(md5((zip / 40)::text), 9), '0123456789', 'ghiklmnopr'))) c (city);
ALTER TABLE t ADD PRIMARY KEY (id);
VACUUM (FREEZE, ANALYZE) t;

SELECT bench.record('problems, 1,000,000 x 10', 'profile',
  bench.seconds($$CREATE TABLE found AS SELECT * FROM problems('t')$$, runs => 1),
  bench.seconds($$SELECT count(*) FROM profile('t')$$, runs => 2));
SELECT bench.agree('stand-ins', (SELECT count FROM found WHERE problem = 'stand-ins for NULL'),
                   (SELECT count(*) FROM t WHERE email = 'N/A'));
SELECT bench.agree('stale totals', (SELECT count FROM found WHERE column_name = 'total' AND fix LIKE '%formula%'),
                   (SELECT count(*) FROM t WHERE total <> quantity * price));
SELECT bench.record_threads('problems, 1,000,000 x 10', $$SELECT count(*) FROM problems('t')$$, runs => 1);
