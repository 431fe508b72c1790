-- The rows are matched by an exact key, so that what is timed is the merging.
\if :{?rows}
\else
  SELECT bench.size(200000) AS rows \gset
\endif
\ir lib/names.sql
CREATE TABLE person AS
  SELECT id, id * 2 / 3 AS tax, CASE WHEN id % 5 = 0 THEN bench.typo(name) ELSE name END AS name,
         (id * 2 / 3 % 9000) || ' Oak Street' AS street, nullif('Town ' || id / 300, 'Town 7') AS city,
         date '1950-01-01' + id * 2 / 3 % 20000 AS born
  FROM generate_series(1, :rows) id
    JOIN (SELECT row_number() OVER () - 1 AS n, name FROM bench.names(bench.size(20000)) name) names
      ON n = id * 2 / 3 % bench.size(20000);
ALTER TABLE person ADD PRIMARY KEY (id);
CREATE TABLE sale AS SELECT id, id AS person FROM person;
ALTER TABLE sale ADD PRIMARY KEY (id), ADD FOREIGN KEY (person) REFERENCES person;
CREATE INDEX ON sale (person);
VACUUM (FREEZE, ANALYZE) person, sale;
CREATE FUNCTION by_tax() RETURNS jsonb
  RETURN '{"version": 1, "comparisons": [{"column": "tax", "method": "exact", "weight": 1}],
           "blocking": {"learned": false, "exact_keys": [["tax"]]}, "threshold": 1}'::jsonb;

SELECT bench.record('most_common', 'mode()',
  bench.seconds('SELECT count(v) FROM (SELECT most_common(name) v FROM person GROUP BY tax) g'),
  bench.seconds('SELECT count(v) FROM (SELECT mode() WITHIN GROUP (ORDER BY name) v FROM person GROUP BY tax) g'));

\set merge 'SELECT merge(''person'', ''golden'', model => by_tax())'
SELECT bench.seconds($$
  CREATE TABLE members AS SELECT key, cluster FROM dedupe('person', model => by_tax());
  CREATE TABLE voted AS
    SELECT cluster, min(id), min(tax) tax, mode() WITHIN GROUP (ORDER BY name) AS name,
           mode() WITHIN GROUP (ORDER BY street) street, mode() WITHIN GROUP (ORDER BY city) city,
           mode() WITHIN GROUP (ORDER BY born) born
    FROM person JOIN members ON id = key::int GROUP BY 1;
  ALTER TABLE voted ADD PRIMARY KEY (cluster);
  ALTER TABLE members ADD PRIMARY KEY (key);
  CREATE INDEX ON members (cluster)$$, runs => 1) AS by_hand \gset
SELECT bench.record('merge', 'dedupe, GROUP BY, mode()', bench.seconds(:'merge', runs => 1), :by_hand);
SELECT bench.record('merge again', 'the same', bench.seconds(:'merge', runs => 1), :by_hand);
SELECT bench.agree('entities', (SELECT count(*) FROM golden), count(*)) FROM voted;

BEGIN;
SELECT bench.seconds($$
  CREATE TABLE losers AS SELECT * FROM (
    SELECT key::int id, min(key::int) OVER (PARTITION BY cluster) survivor
    FROM dedupe('person', model => by_tax())) d WHERE id <> survivor;
  UPDATE sale SET person = survivor FROM losers l WHERE person = l.id;
  DELETE FROM person p USING losers l WHERE p.id = l.id$$, runs => 1) AS by_hand \gset
ROLLBACK;
VACUUM person, sale;
SELECT bench.record('purge', 'dedupe, UPDATE, DELETE; no log',
  bench.seconds($$SELECT purge('person', model => by_tax())$$, runs => 1), :by_hand);
SELECT bench.agree('rows', (SELECT count(*) FROM person), count(*)) FROM voted;
SELECT bench.record('undo', 'the same',
  bench.seconds('SELECT undo(max(run_id)) FROM runs', runs => 1), :by_hand);
SELECT bench.agree('sales restored', count(*), :rows) FROM sale WHERE id = person;
