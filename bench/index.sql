\ir lib/names.sql
CREATE EXTENSION pg_trgm;
CREATE TABLE sorted AS SELECT name FROM bench.names(bench.size(1000000)) AS name;
CREATE TABLE probes AS SELECT bench.typo(name) AS name FROM (TABLE sorted LIMIT 200) AS t;
CREATE TABLE few AS TABLE probes LIMIT 10;
CREATE TABLE gin AS TABLE sorted;
CREATE TABLE gist AS TABLE sorted;
CREATE INDEX ON gist USING gist (name gist_trgm_ops);
CREATE TABLE grown (name text);
CREATE INDEX ON grown USING gist (name fuzzy_ops);
INSERT INTO grown TABLE sorted;
VACUUM ANALYZE;

SELECT bench.record('build on 1M names', 'pg_trgm GIN',
  bench.seconds('CREATE INDEX ON sorted USING gist (name fuzzy_ops)', runs => 1),
  bench.seconds('CREATE INDEX ON gin USING gin (name gin_trgm_ops)', runs => 1));

\set probe 'SELECT count(*) FROM probes p, %I t WHERE within(t.name, p.name, %s)'
\set nearest 'SELECT sum(d) FROM few p, LATERAL (SELECT t.name %s p.name AS d FROM %I t ORDER BY 1 LIMIT 10) n'
SELECT bench.agree('two edits',
  (SELECT count(*) FROM few p, sorted t WHERE within(t.name, p.name, 2)),
  (SELECT count(*) FROM few p, gin t WHERE within(t.name, p.name, 2)));

-- pg_trgm only finds its candidates, at its default threshold, and misses some of these rows.
SELECT bench.seconds('SELECT count(*) FROM probes p, gin t WHERE t.name % p.name',
                     'SET LOCAL enable_seqscan = off', 1) AS trigram \gset
SELECT bench.record(format('200 probes, edits <= %s', edits), 'pg_trgm GIN',
                    bench.seconds(format(:'probe', 'sorted', edits)), :trigram)
FROM generate_series(1, 2) AS edits;
SELECT bench.record('10 times the ten nearest', 'pg_trgm GiST',
  bench.seconds(format(:'nearest', '<~>', 'sorted')),
  bench.seconds(format(:'nearest', '<->', 'gist'), runs => 1));
SELECT bench.record('200 probes, filled by inserts', 'a sorted build',
  bench.seconds(format(:'probe', 'grown', 2)), bench.seconds(format(:'probe', 'sorted', 2)));
