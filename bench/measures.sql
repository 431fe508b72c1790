\ir lib/names.sql
CREATE EXTENSION fuzzystrmatch;
CREATE TABLE names AS
  SELECT * FROM ROWS FROM (bench.names(bench.size(300000)), bench.names(bench.size(300000))) AS t (a, b);
CREATE TABLE texts AS
  SELECT left(string_agg(a, ' '), 250) AS a, left(string_agg(b, ' '), 250) AS b
  FROM (SELECT *, row_number() OVER () / 30 AS part FROM names) AS t GROUP BY part;
VACUUM (FREEZE, ANALYZE) names, texts;

CREATE FUNCTION race(work text, ours text, peer text, theirs text, source regclass)
RETURNS void LANGUAGE sql AS $$
  SELECT bench.record(work, peer, bench.seconds(format('SELECT count(%s) FROM %s', ours, source)),
                      bench.seconds(format('SELECT count(%s) FROM %s', theirs, source)))
$$;

SELECT bench.agree('levenshtein', rinse.levenshtein(a, b), public.levenshtein(a, b))
FROM ((TABLE names LIMIT 10000) UNION ALL (TABLE texts LIMIT 500)) AS t;
SELECT race('levenshtein, 300,000 pairs of names', 'rinse.levenshtein(a, b)',
            'fuzzystrmatch', 'public.levenshtein(a, b)', 'names');
SELECT race('levenshtein, 10,000 pairs of 250 characters', 'rinse.levenshtein(a, b)',
            'fuzzystrmatch', 'public.levenshtein(a, b)', 'texts');
SELECT race('jaro_winkler, 300,000 pairs of names', 'rinse.jaro_winkler(a, b)',
            'fuzzystrmatch levenshtein', 'public.levenshtein(a, b)', 'names');
SELECT race('soundex, 300,000 names', 'rinse.soundex(a)',
            'fuzzystrmatch', 'public.soundex(a)', 'names');
SELECT race('double_metaphone, 300,000 names', 'rinse.double_metaphone(a)',
            'fuzzystrmatch', 'public.dmetaphone(a)', 'names');
