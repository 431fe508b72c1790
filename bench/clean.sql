-- The peer is the same work on a tenth of the rows, so 1 means linear time.
\if :{?rows}
\else
  SELECT bench.size(100000) AS rows \gset
\endif
\ir lib/names.sql
SET rinse.memory_limit = '1GB';
SET work_mem = '4MB';

-- A tenth of the rows repeat a person, with a typo and another spelling of the date.
CREATE PROCEDURE make_people(n int) LANGUAGE sql AS $$
  DROP TABLE IF EXISTS people;
  CREATE TABLE people AS
    WITH person AS MATERIALIZED (
      SELECT row_number() OVER () AS who, initcap(name) AS name,
             date '1940-01-01' + (random() * 24000)::int AS born,
             (random() * 9000)::int + 1 || ' ' || initcap(road) || ' Street' AS street,
             initcap(town) || 'ville' AS city,
             to_char(2e9 + random() * 7e9, 'FM000-000-0000') AS phone
      FROM ROWS FROM (bench.names(n * 9 / 10), bench.draw('bench.family', n * 9 / 10),
                      bench.draw('bench.given', n * 9 / 10)) AS t (name, road, town))
    SELECT row_number() OVER (ORDER BY random()) AS id, * FROM (
      SELECT name, CASE WHEN random() < 0.001 THEN 'day ' || who ELSE born::text END AS born,
             street, city, CASE WHEN random() < 0.05 THEN 'N/A' ELSE phone END AS phone FROM person
      UNION ALL
      SELECT bench.typo(name), to_char(born, 'DD Mon YYYY'), street || ' ', city, phone
      FROM person WHERE who % 9 = 0) AS everyone;
  ALTER TABLE people ADD PRIMARY KEY (id);
  ANALYZE people;
$$;
\set clean 'bench.seconds($$SELECT count(*) FROM clean(''people'')$$, $$SELECT drop_flow(name) FROM flows$$, 1)'

CALL make_people(:rows / 10);
SELECT :clean AS tenth \gset
CALL make_people(:rows);
SELECT bench.record(format('clean on %s people', :rows), 'a tenth of them, times 10', :clean, 10 * :tenth);
-- A copy whose given name could be a twin's waits for a person.
SELECT bench.agree('most copies go, and little else', count(*) BETWEEN 0.895 * :rows AND 0.92 * :rows, true)
FROM people_clean;
