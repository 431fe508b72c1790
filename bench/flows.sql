\ir lib/names.sql
CREATE TABLE raw AS
  SELECT row_number() OVER () AS id, initcap(name) AS name,
         to_char(date '1950-01-01' + (random() * 20000)::int, 'DD-Mon-YYYY') AS born,
         to_char(random() * 1e5, '99,999.00') AS amount
  FROM bench.names(bench.size(300000)) AS name;
ALTER TABLE raw ADD PRIMARY KEY (id);
CREATE TABLE coded AS SELECT 'C' || id AS code, name, born, amount FROM raw;
ALTER TABLE coded ADD PRIMARY KEY (code);
CREATE TABLE dirty AS
  SELECT id, name, CASE WHEN random() < 0.01 THEN 'soon' ELSE born END AS born, amount FROM raw;
ALTER TABLE dirty ADD PRIMARY KEY (id);
CREATE TABLE people AS SELECT id, name FROM raw WHERE id <= bench.size(20000);
ALTER TABLE people ADD PRIMARY KEY (id);
VACUUM (FREEZE, ANALYZE) raw, coded, dirty, people;

\set columns '(n).given, (n).family, read_date(born, strict => true) AS born, read_number(amount) AS amount'
SELECT bench.seconds(format('CREATE TABLE plain AS SELECT id, %s FROM raw, parse_name(name) AS n', :'columns'),
                     'DROP TABLE IF EXISTS plain') AS with_lateral,
       bench.seconds(format('CREATE TABLE plain AS SELECT id, %s
                             FROM (SELECT *, parse_name(name) AS n FROM raw OFFSET 0) AS r', :'columns'),
                     'DROP TABLE IF EXISTS plain') AS with_subquery \gset
SELECT least(:with_lateral, :with_subquery) AS plain \gset

CREATE FUNCTION define_anew(program text) RETURNS void LANGUAGE sql AS $$
  SELECT drop_flow(name) FROM flows;
  SELECT define_flow('f', program);
$$;
CREATE FUNCTION first_run(program text) RETURNS float8
  RETURN bench.seconds($$SELECT count(*) FROM run_flow('f')$$, format('SELECT define_anew(%L)', program));
SELECT 'CREATE MAPPING typed FROM %s LET n = parse_name(name) SELECT ' || :'columns' AS mapping \gset

SELECT bench.record('MAPPING of 300,000 rows', 'CREATE TABLE AS', first_run(format(:'mapping', 'raw')), :plain);
SELECT bench.agree('rows', (SELECT sum(hashtext(t::text)) FROM f.typed t), (SELECT sum(hashtext(t::text)) FROM plain t));
SELECT bench.record('  again, with one row changed', 'CREATE TABLE AS',
  bench.seconds($$SELECT count(*) FROM run_flow('f')$$, 'UPDATE raw SET amount = floor(random() * 1e6) WHERE id = 1'), :plain);
SELECT bench.record('  again, skipped', 'CREATE TABLE AS', bench.seconds($$SELECT count(*) FROM run_flow('f')$$), :plain);
SELECT bench.record('  with a text key', 'CREATE TABLE AS', first_run(format(:'mapping', 'coded')), :plain);
SELECT bench.record('  with 1% bad rows', 'CREATE TABLE AS', first_run(format(:'mapping', 'dirty')), :plain);

-- The cross product of a tenth of the rows has a hundredth of the pairs, each as dear to test.
SELECT first_run('CREATE MATCHING pairs FROM people WHERE within(a.name, b.name, 2)') AS planned \gset
CREATE TABLE planned AS SELECT * FROM f.pairs WHERE other_key <= bench.size(2000);
DELETE FROM people WHERE id > bench.size(2000);
VACUUM FULL people;
SELECT bench.record('fuzzy MATCHING of 20,000 rows', 'cross product of 2,000, times 100', :planned,
  100 * first_run('CREATE MATCHING pairs FROM people BY cross_product WHERE within(a.name, b.name, 2)'));
SELECT bench.agree('pairs', (SELECT array_agg((key, other_key) ORDER BY key, other_key)::text FROM planned),
                   (SELECT array_agg((key, other_key) ORDER BY key, other_key)::text FROM f.pairs));
