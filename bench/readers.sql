\ir lib/names.sql
CREATE TABLE t AS
  SELECT day::text AS iso, to_char(day, 'MM/DD/YYYY') AS us, to_char(day, 'FMDD Mon YYYY') AS worded,
         (day + random() * interval '1 day')::timestamptz::text AS instant, amount::text AS amount,
         to_char(amount, 'FM999,999,990.00') AS grouped
  FROM (SELECT date '1950-01-01' + (random() * 25000)::int AS day,
               round((random() * 1e6)::numeric, 2) AS amount
        FROM generate_series(1, bench.size(500000))) AS clean;
VACUUM (FREEZE, ANALYZE) t;
SET DateStyle = 'ISO, MDY';

CREATE FUNCTION compare(work text, peer text, ours text, theirs text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  differences bigint;
BEGIN
  EXECUTE format('SELECT count(*) FROM (TABLE t LIMIT 20000) t WHERE %s IS DISTINCT FROM %s',
                 ours, theirs) INTO differences;
  PERFORM bench.agree(work, differences, 0);
  PERFORM bench.record(work, peer, bench.seconds(format('SELECT count(%s) FROM t', ours)),
                       bench.seconds(format('SELECT count(%s) FROM t', theirs)));
END $$;

SELECT compare('read_date, 500,000 ISO', '::date', 'read_date(iso)', 'iso::date');
SELECT compare('read_date, 04/23/2020', '::date', $$read_date(us, 'mdy')$$, 'us::date');
SELECT compare('read_date, 23 Apr 2020', '::date', 'read_date(worded)', 'worded::date');
SELECT compare('read_timestamp, ISO', '::timestamptz', 'read_timestamp(instant)', 'instant::timestamptz');
SELECT compare('read_number, 1234.56', '::numeric', 'read_number(amount)', 'amount::numeric');
SELECT compare('read_number, 1,234.56', 'replace, ::numeric', 'read_number(grouped)',
               $$replace(grouped, ',', '')::numeric$$);

-- Each statement loads the dictionary afresh, and that is timed too.
CREATE TABLE words AS
  SELECT DISTINCT lower(replace(name, ' ', '')) AS word FROM bench.names(bench.size(150000)) AS name LIMIT bench.size(100000);
SELECT add_words('words', 'SELECT word, upper(word) FROM words');
CREATE TABLE typed AS
  SELECT word, word || ' ' || lag(word, 1, word) OVER () AS pair, bench.typo(word) AS typo FROM words;
ALTER TABLE words ADD PRIMARY KEY (word);
ANALYZE words, typed;
SELECT bench.record('translate_words, 200,000 words of 100,000', 'split, join, string_agg',
  bench.seconds($$SELECT count(translate_words(pair, 'words')) FROM typed$$),
  bench.seconds($$SELECT count((SELECT string_agg(coalesce(upper(w.word), part), ' ' ORDER BY place)
                                FROM string_to_table(pair, ' ') WITH ORDINALITY AS p (part, place)
                                LEFT JOIN words w ON w.word = part)) FROM typed$$, runs => 1));

CREATE EXTENSION pg_trgm;
CREATE INDEX ON words USING gin (word gin_trgm_ops);
SELECT bench.record('correct_spelling, 1,000 typos in 100,000 words', 'pg_trgm, GIN',
  bench.seconds($$SELECT count(correct_spelling(typo, 'words')) FROM (TABLE typed LIMIT 1000) t$$),
  bench.seconds($$SELECT count((SELECT word FROM words WHERE word % typo ORDER BY word <-> typo LIMIT 1))
                  FROM (SELECT typo FROM typed LIMIT 1000) t$$, runs => 1));
