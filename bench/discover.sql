\ir lib/names.sql
CREATE TABLE t AS
  SELECT n AS id, name, zip, zip / 40 AS city, zip / 800 AS state, quantity, price,
         quantity * price AS total, day AS ordered, day + n % 9 AS shipped
  FROM (SELECT row_number() OVER ()::int AS n, name, 10000 + (random() * 20000)::int AS zip,
               1 + (random() * 8)::int AS quantity, round((random() * 90)::numeric, 2) AS price,
               date '2020-01-01' + (random() * 1500)::int AS day
        FROM bench.names(bench.size(200000)) AS name) drawn;
CREATE TABLE zips AS SELECT generate_series(10000, 30000) AS zip;
VACUUM (FREEZE, ANALYZE) t, zips;

-- The peer tests only the determinants of one column, with a GROUP BY for each.
CREATE FUNCTION by_grouping() RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  columns name[] := ARRAY(SELECT attname FROM pg_attribute WHERE attrelid = 't'::regclass AND attnum > 0);
  determinant name;
  holding bigint;
  total bigint := 0;
BEGIN
  FOREACH determinant IN ARRAY columns LOOP
    EXECUTE (SELECT format('SELECT %s FROM (SELECT %s FROM t GROUP BY %I) g',
                           string_agg(format('bool_and(%I)::int', c), ' + '),
                           string_agg(format('min(%1$I) = max(%1$I) AS %1$I', c), ', '), determinant)
             FROM unnest(columns) c WHERE c <> determinant) INTO holding;
    total := total + holding;
  END LOOP;
  RETURN total;
END $$;
SELECT bench.agree('dependencies', count(*), by_grouping()) FROM discover_dependencies('t', max_size => 1);
SELECT bench.seconds('SELECT by_grouping()', runs => 1) AS grouping \gset

SELECT bench.record('discover_dependencies, 200,000 x 10', 'GROUP BY each column',
  bench.seconds($$SELECT count(*) FROM discover_dependencies('t')$$), :grouping);
SELECT bench.record('the same, max_error 0.01', 'GROUP BY each column',
  bench.seconds($$SELECT count(*) FROM discover_dependencies('t', max_error => 0.01)$$, runs => 1), :grouping);
SELECT bench.record('suggest_rules', 'GROUP BY each column',
  bench.seconds($$SELECT count(*) FROM suggest_rules('t')$$), :grouping);
SELECT bench.record('discover_foreign_keys', 'an anti-join for each integer column',
  bench.seconds($$SELECT count(*) FROM discover_foreign_keys('{t,zips}')$$),
  (SELECT sum(bench.seconds(format('SELECT count(*) FROM t c WHERE NOT EXISTS (SELECT FROM %s = c.%I)', key, child)))
   FROM unnest('{zip,city,state,quantity}'::text[]) child, unnest('{"t p WHERE p.id","zips p WHERE p.zip"}'::text[]) key));
SELECT bench.record_threads('discover_dependencies, max_error 0.01',
                            $$SELECT count(*) FROM discover_dependencies('t', max_error => 0.01)$$);
