-- Shared by the benchmarks: one thread, and a way to time a statement beside its peer.
\set ON_ERROR_STOP on
\o /dev/null
CREATE EXTENSION pg_rinse;
SET search_path TO public, rinse;
SET client_min_messages = warning;
SET max_parallel_workers_per_gather = 0;
SET max_parallel_maintenance_workers = 0;
SET rinse.threads = 1;
SET jit = off;
SET work_mem = '256MB';
SET maintenance_work_mem = '512MB';
SELECT setseed(0.5);

CREATE SCHEMA bench;
CREATE TABLE bench.results (place serial, work text, peer text, ours float8, theirs float8);

-- With -v scale=0.003, a benchmark only shows that it still runs. Its labels name the full sizes.
\if :{?scale}
\else
  \set scale 1
\endif
CREATE FUNCTION bench.scale() RETURNS numeric IMMUTABLE RETURN :scale;
CREATE FUNCTION bench.size(rows int) RETURNS int IMMUTABLE RETURN ceil(rows * bench.scale());

-- The best of `runs`; `before` runs untimed each time.
CREATE FUNCTION bench.seconds(statement text, before text DEFAULT '', runs int DEFAULT 3)
RETURNS float8 LANGUAGE plpgsql AS $$
DECLARE
  started timestamptz;
  best interval;
BEGIN
  FOR run IN 1..CASE WHEN bench.scale() < 1 THEN 1 ELSE runs END LOOP
    EXECUTE before;
    started := clock_timestamp();
    EXECUTE statement;
    best := least(best, clock_timestamp() - started);
  END LOOP;
  RETURN extract(epoch FROM best);
END $$;

CREATE FUNCTION bench.record(work text, peer text, ours float8, theirs float8) RETURNS void
  LANGUAGE sql AS 'INSERT INTO bench.results (work, peer, ours, theirs) VALUES ($1, $2, $3, $4)';

-- Times a statement with two threads and a parallel worker, beside one thread alone.
CREATE FUNCTION bench.record_threads(work text, statement text, runs int DEFAULT 3)
RETURNS void LANGUAGE sql AS $$
  SELECT bench.record(work || ', two cores', 'one core',
    bench.seconds(statement, 'SET rinse.threads = 2; SET max_parallel_workers_per_gather = 1', runs),
    bench.seconds(statement, 'SET rinse.threads = 1; SET max_parallel_workers_per_gather = 0', runs))
$$;

-- Stops the benchmark when two ways to one answer differ.
CREATE FUNCTION bench.agree(what text, ours anycompatible, theirs anycompatible) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
  ASSERT ours IS NOT DISTINCT FROM theirs, format('%s: %s, but the peer has %s', what, ours, theirs);
END $$;
