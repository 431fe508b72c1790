-- Self-joins in bulk, beside the same join through the index. The index answers for a sample of
-- the names, and its time is scaled up to all of them.
\ir lib/names.sql
CREATE TABLE million AS
  SELECT name FROM (SELECT DISTINCT name FROM bench.names(bench.size(1500000)) AS name) AS t
  ORDER BY md5(name) LIMIT bench.size(1000000);
SELECT bench.agree('distinct names', count(*), bench.size(1000000)) FROM million;
CREATE TABLE quarter AS TABLE million LIMIT bench.size(250000);
CREATE TABLE twentieth AS TABLE quarter LIMIT bench.size(50000);
CREATE TABLE probes AS TABLE twentieth LIMIT 500;
CREATE INDEX ON million USING gist (name fuzzy_ops);
CREATE INDEX ON quarter USING gist (name fuzzy_ops);
CREATE INDEX ON twentieth USING gist (name fuzzy_ops);
VACUUM (FREEZE, ANALYZE) million, quarter, twentieth, probes;

CREATE FUNCTION race(work text, source regclass, arguments text, condition text)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  probing text := format('SELECT count(*) FROM probes p, %s t WHERE %s AND t.name <> p.name',
                         source, condition);
  bulk float8 := bench.seconds(
    format('CREATE UNLOGGED TABLE pairs AS SELECT * FROM fuzzy_join(%L, %L, %s)',
           source, 'name', arguments), 'DROP TABLE IF EXISTS pairs', 2);
  probed bigint;
BEGIN
  EXECUTE probing INTO probed;
  PERFORM bench.agree(work, count(*), probed)
  FROM pairs, unnest(ARRAY[value, other_value]) AS name JOIN probes USING (name);
  PERFORM bench.record(work, 'fuzzy_ops', bulk, bench.seconds(probing) * reltuples / (SELECT count(*) FROM probes))
  FROM pg_class WHERE oid = source;
END $$;

SELECT race('2 edits, 250,000 names', 'quarter', 'edits => 2', 'within(t.name, p.name, 2)');
SELECT race('jaro_winkler 0.95, 50,000 names', 'twentieth', 'at_least => 0.95',
            'alike(t.name, p.name, 0.95)');

-- With no temporary file allowed, the values must fit the limit at once.
SET rinse.memory_limit = '1GB';
SET temp_file_limit = 0;
SELECT race('1 edit, 1,000,000 names, within 1 GB', 'million', 'edits => 1',
            'within(t.name, p.name, 1)');
RESET temp_file_limit;
SET rinse.memory_limit = '64MB';
SELECT race('1 edit, 1,000,000 names, within 64 MB', 'million', 'edits => 1',
            'within(t.name, p.name, 1)');
RESET rinse.memory_limit;
SELECT bench.record_threads('2 edits, 250,000 names',
                            $$SELECT count(*) FROM fuzzy_join('quarter', 'name', edits => 2)$$);
